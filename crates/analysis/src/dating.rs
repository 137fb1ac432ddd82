//! When a word changed, from the dates of its uses.
//!
//! Each unit is scored by how far it lies along the change. Those scores are regressed on every
//! step, ramp and pulse over the years, and the fits are averaged by their posterior weight.

use crate::findings::{Date, Shape};
use crate::posterior::Posterior;
use crate::timeline::Timeline;
use crate::verdict::{Sides, Units};

/// The span of the uses is cut into this many cells.
const CELLS: usize = 240;
/// The lengths of ramps, in cells.
const ABRUPT: [usize; 2] = [0, 12];
const GRADUAL: [usize; 4] = [48, 96, 160, 240];
/// A curve needs this many independent uses at each of its levels.
const LEAST_WEIGHT: f64 = 4.0;

/// A curve between the old level, 0, and the new one, 1, with its ends in cells.
#[derive(Clone, Copy)]
struct Curve {
    shape: Shape,
    start: usize,
    end: usize,
    log_prior: f64,
    /// The share of the scores' variance that it explains.
    explained: f64,
}

impl Curve {
    fn level(&self, cell: usize) -> f64 {
        match self.shape {
            Shape::Passing => f64::from((self.start..self.end).contains(&cell)),
            _ => ((cell as f64 + 0.5 - self.start as f64)
                / ((self.end - self.start) as f64).max(1e-9))
            .clamp(0.0, 1.0),
        }
    }

    /// A ramp is dated by its middle, and a pulse by its start.
    fn cell(&self) -> usize {
        match self.shape {
            Shape::Passing => self.start,
            _ => (self.start + self.end) / 2,
        }
    }
}

struct Point {
    cell: usize,
    weight: f64,
    score: f64,
}

/// None unless the uses have dates that differ.
pub(crate) fn date(units: &Units, sides: &Sides, timeline: &Timeline) -> Option<Date> {
    let years = || units.places.iter().filter_map(|place| place.year);
    let (first, last) = (years().reduce(f64::min)?, years().reduce(f64::max)?);
    if !timeline.is_dated() || first == last {
        return None;
    }
    let cell_of =
        |year: f64| (((year - first) / (last - first) * CELLS as f64) as usize).min(CELLS - 1);
    let cells: Vec<Option<usize>> = units
        .places
        .iter()
        .map(|place| place.year.map(cell_of))
        .collect();

    // The periods give a first direction, and the curve that fits it a better one.
    let rough = points(
        units,
        &cells,
        sides.each_ref().map(|side| units.within(side)),
    );
    let best = *likeliest(&curves(&rough), rough.len() as f64)?;
    let at_level = |level: f64| {
        let is_near =
            |unit: &usize| cells[*unit].is_some_and(|cell| (best.level(cell) - level).abs() < 0.5);
        (0..units.len()).filter(is_near).collect()
    };
    let points = points(units, &cells, [at_level(0.0), at_level(1.0)]);
    let curves = curves(&points);
    let best = likeliest(&curves, points.len() as f64)?;
    let count = points.len() as f64 * independence(&points, best);

    let highest = curves
        .iter()
        .map(|curve| log_posterior(curve, count))
        .fold(f64::MIN, f64::max);
    let mass = |curve: &Curve| (log_posterior(curve, count) - highest).exp();
    let mass_of = |shape| {
        curves
            .iter()
            .filter(|curve| curve.shape == shape)
            .map(mass)
            .sum::<f64>()
    };
    let [abrupt, gradual, passing] = [Shape::Abrupt, Shape::Gradual, Shape::Passing].map(mass_of);
    let passes = passing > abrupt + gradual;
    let mut masses = vec![0.0; CELLS];
    for curve in curves
        .iter()
        .filter(|curve| (curve.shape == Shape::Passing) == passes)
    {
        masses[curve.cell()] += mass(curve);
    }
    let posterior = Posterior::of_masses(masses);
    // A step at the start of a cell lies anywhere between the uses of the cells on its two sides.
    let [middle, low, high] = [(0.5, 0.0), (0.025, -1.0), (0.975, 1.0)]
        .map(|(share, margin)| posterior.quantile(share) + margin);
    let [year, low, high] = timeline
        .rounded([middle, low, high].map(|cell| first + cell / CELLS as f64 * (last - first)));

    // Where texts are missing for as long as a gradual change takes, its shape cannot be seen.
    let mut known: Vec<usize> = points.iter().map(|point| point.cell).collect();
    known.dedup();
    let is_hidden = known.array_windows().any(|&[a, b]| {
        b - a >= GRADUAL[0] - ABRUPT[1] && (a as f64..b as f64 + 1.0).contains(&middle)
    });
    let shape = match (passes, abrupt > gradual) {
        (true, _) => Some(Shape::Passing),
        _ if is_hidden => None,
        (false, true) => Some(Shape::Abrupt),
        (false, false) => Some(Shape::Gradual),
    };
    Some(Date {
        year,
        low,
        high,
        shape,
    })
}

/// The dated units in order, along the difference between two sets of them.
fn points(units: &Units, cells: &[Option<usize>], sides: [Vec<usize>; 2]) -> Vec<Point> {
    let scores = units.along(&sides);
    let point = |unit: usize| {
        Some(Point {
            cell: cells[unit]?,
            weight: units.weights[unit].into(),
            score: scores[unit],
        })
    };
    let mut points: Vec<Point> = (0..units.len()).filter_map(point).collect();
    points.sort_by_key(|point| point.cell);
    let weight: f64 = points.iter().map(|point| point.weight).sum();
    let mean = points
        .iter()
        .map(|point| point.weight * point.score)
        .sum::<f64>()
        / weight;
    points.iter_mut().for_each(|point| point.score -= mean);
    points
}

/// Every curve that rises with the scores. The three shapes are equally likely beforehand.
fn curves(points: &[Point]) -> Vec<Curve> {
    // Before each cell: the weight, and the weighted sum of scores.
    let mut before = vec![(0.0, 0.0); CELLS + 1];
    for point in points {
        let (weight, sum) = &mut before[point.cell + 1];
        (*weight, *sum) = (*weight + point.weight, *sum + point.weight * point.score);
    }
    (1..=CELLS).for_each(|cell| {
        before[cell] = (
            before[cell].0 + before[cell - 1].0,
            before[cell].1 + before[cell - 1].1,
        )
    });
    let run =
        |from: usize, to: usize| (before[to].0 - before[from].0, before[to].1 - before[from].1);
    let (total, variance) = (
        before[CELLS].0,
        points
            .iter()
            .map(|point| point.weight * point.score.powi(2))
            .sum::<f64>(),
    );
    let least = LEAST_WEIGHT.min(total / 4.0);

    let fit = |shape: Shape, start: usize, end: usize, alternatives: usize| {
        let mut curve = Curve {
            shape,
            start,
            end,
            log_prior: -(alternatives as f64).ln(),
            explained: 0.0,
        };
        let (full, sloping) = if shape == Shape::Passing {
            (run(start, end), 0..0)
        } else {
            (run(end, CELLS), start..end)
        };
        let (mut levels, mut squares, mut products) = (full.0, full.0, full.1);
        for cell in sloping {
            let (level, (weight, sum)) = (curve.level(cell), run(cell, cell + 1));
            (levels, squares, products) = (
                levels + weight * level,
                squares + weight * level * level,
                products + sum * level,
            );
        }
        let outer = if shape == Shape::Passing {
            run(0, start).0.min(run(end, CELLS).0)
        } else {
            total - levels
        };
        curve.explained =
            (products * products / (squares - levels * levels / total) / variance).min(1.0 - 1e-9);
        (levels.min(outer) >= least && products > 0.0).then_some(curve)
    };
    let ramps = [(Shape::Abrupt, &ABRUPT[..]), (Shape::Gradual, &GRADUAL)]
        .into_iter()
        .flat_map(|(shape, lengths)| {
            lengths.iter().flat_map(move |&length| {
                (0..=CELLS - length).map(move |start| {
                    (
                        shape,
                        start,
                        start + length,
                        lengths.len() * (CELLS - length + 1),
                    )
                })
            })
        });
    let pulses = (1..CELLS).flat_map(|start| {
        (start + 1..CELLS).map(move |end| (Shape::Passing, start, end, CELLS * CELLS / 2))
    });
    ramps
        .chain(pulses)
        .filter_map(|(shape, start, end, alternatives)| fit(shape, start, end, alternatives))
        .collect()
}

/// Of a regression on `count` points with normal errors of unknown variance.
fn log_posterior(curve: &Curve, count: f64) -> f64 {
    curve.log_prior - (count - 2.0).max(1.0) / 2.0 * (1.0 - curve.explained).ln()
}

fn likeliest(curves: &[Curve], count: f64) -> Option<&Curve> {
    let weighed = curves
        .iter()
        .map(|curve| (curve, log_posterior(curve, count)));
    weighed
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(curve, _)| curve)
}

/// The effective share of independent points, from the autocorrelation of the residuals: texts that
/// follow each other share their writer and their topics.
fn independence(points: &[Point], curve: &Curve) -> f64 {
    let sum = |term: &dyn Fn(&Point) -> f64| {
        points
            .iter()
            .map(|point| point.weight * term(point))
            .sum::<f64>()
    };
    let mean = sum(&|point| curve.level(point.cell)) / sum(&|_| 1.0);
    let level = |point: &Point| curve.level(point.cell) - mean;
    let slope = sum(&|point| level(point) * point.score) / sum(&|point| level(point).powi(2));
    let residuals: Vec<f64> = points
        .iter()
        .map(|point| point.weight.sqrt() * (point.score - slope * level(point)))
        .collect();
    let lagged: f64 = residuals.array_windows().map(|[a, b]| a * b).sum();
    let correlation = (lagged
        / residuals
            .iter()
            .map(|residual| residual * residual)
            .sum::<f64>()
            .max(1e-12))
    .clamp(0.0, 0.9);
    (1.0 - correlation) / (1.0 + correlation)
}
