//! One test over any number of periods: does some part of the time line differ from another?
//!
//! Two cuts part the periods into an early, a middle and a late run. The statistic is the largest
//! squared distance between means, early against late or the middle against both, over all cuts. It
//! is compared with units dealt out to the periods at random.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::units::Units;
use crate::labels::{cluster_count, number_labels};
use crate::vectors::{Vectors, add_scaled, dot};

/// The periods on the older and on the newer side of a comparison. For a change that passed, they
/// are those outside it and those within.
pub type Sides = [Vec<usize>; 2];

/// Neighbouring periods are pooled into this many bins at most.
const MAX_BINS: usize = 12;
/// A change that passes is rarer than one that lasts, and must be clearer to be preferred.
const PASSING_WEIGHT: f32 = 0.8;
/// The test ends once this many permutations have reached the statistic (Besag and Clifford 1991).
const ENOUGH_HITS: usize = 30;
/// So few documents have too few permutations to give a small p. If they are means of several uses,
/// and so roughly normal, they are rotated instead (Langsrud 2005).
const MAX_ROTATED: usize = 16;
const USES_FOR_ROTATION: usize = 3;

pub struct Test {
    /// Centred means, times the root of their weight.
    scores: Vectors,
    roots: Vec<f32>,
    /// How many units, and which periods, each bin has. Units are in the order of their bins.
    bins: Vec<(usize, Vec<usize>)>,
    /// The units of each stratum, which trade places only with each other.
    strata: Vec<Vec<usize>>,
    rotates: bool,
}

/// The bins before the first cut and from the second, and whether those between are the new side.
#[derive(Clone, Copy)]
struct Cuts(usize, usize, bool);

impl Test {
    pub fn new(units: &Units) -> Self {
        let mut order: Vec<usize> = (0..units.len()).collect();
        let period = |&unit: &usize| units.places[unit].period as usize;
        order.sort_by_key(period);
        let periods: Vec<&[usize]> = order.chunk_by(|a, b| period(a) == period(b)).collect();
        let count = periods.len().min(MAX_BINS);
        let mut bins = vec![(0, Vec::new()); count];
        for (rank, members) in periods.iter().enumerate() {
            let bin = rank * count / periods.len();
            bins[bin].0 += members.len();
            bins[bin].1.push(period(&members[0]));
        }
        let (centre, _) = units.mean_of(&order);
        let roots: Vec<f32> = order
            .iter()
            .map(|&unit| units.weights[unit].sqrt())
            .collect();
        let mut scores = units.means.select(order.iter().copied());
        for (row, root) in scores.rows_mut().zip(&roots) {
            row.iter_mut()
                .zip(&centre)
                .for_each(|(value, centre)| *value = root * (*value - centre));
        }
        let labels = number_labels(order.iter().map(|&unit| units.places[unit].stratum));
        let mut strata = vec![Vec::new(); cluster_count(&labels)];
        (0..)
            .zip(labels)
            .for_each(|(at, stratum)| strata[stratum as usize].push(at));
        let rotates = strata.len() == 1
            && order.len() <= MAX_ROTATED
            && units.uses.iter().sum::<usize>() >= USES_FOR_ROTATION * order.len();
        Self {
            scores,
            roots,
            bins,
            strata,
            rotates,
        }
    }

    fn all_cuts(&self) -> impl Iterator<Item = Cuts> + use<> {
        let count = self.bins.len();
        let pairs =
            (1..count).flat_map(move |first| (first..count).map(move |second| (first, second)));
        pairs
            .flat_map(|(first, second)| {
                [
                    Some(Cuts(first, second, false)),
                    (first < second).then_some(Cuts(first, second, true)),
                ]
            })
            .flatten()
    }

    /// The statistic for each of [`all_cuts`](Self::all_cuts), with units taken in this `order`. A
    /// unit's product with itself is left out, so that one odd document cannot make a difference.
    fn statistics(
        &self,
        scores: &Vectors,
        squares: &[f32],
        order: &[usize],
    ) -> impl Iterator<Item = f32> + use<> {
        // Running totals at the end of each bin. Those of the vectors end at zero.
        let (count, mut units) = (self.bins.len(), order.iter());
        let mut sums = Vectors::zeros(count - 1, scores.width());
        let (mut sum, mut totals) = (vec![0.0; scores.width()], vec![(0.0, 0.0)]);
        for (bin, (size, _)) in self.bins.iter().enumerate() {
            let (mut weight, mut diagonal) = totals[bin];
            for &unit in units.by_ref().take(*size) {
                let root = self.roots[unit];
                (weight, diagonal) = (weight + root * root, diagonal + root * root * squares[unit]);
                if bin + 1 < count {
                    add_scaled(&mut sum, root, scores.row(unit));
                }
            }
            totals.push((weight, diagonal));
            if bin + 1 < count {
                sums.row_mut(bin).copy_from_slice(&sum);
            }
        }
        let gram = sums.dots(&sums);
        self.all_cuts().map(move |Cuts(first, second, passes)| {
            let run = |from: usize, to: usize| {
                (totals[to].0 - totals[from].0, totals[to].1 - totals[from].1)
            };
            let [early, middle, late] = [run(0, first), run(first, second), run(second, count)];
            let (old, new) = if passes {
                (early.0 + late.0, middle.0)
            } else {
                (early.0, late.0)
            };
            let [a, b, c] = if passes {
                [-1.0 / old, 1.0 / new, -1.0 / old]
            } else {
                [-1.0 / old, 0.0, 1.0 / new]
            };
            let (x, y, product) = (a - b, b - c, |i: usize, j: usize| gram.row(i - 1)[j - 1]);
            let distance = x * x * product(first, first)
                + 2.0 * x * y * product(first, second)
                + y * y * product(second, second);
            let excess = distance - a * a * early.1 - b * b * middle.1 - c * c * late.1;
            excess * old * new / (old + new) * if passes { PASSING_WEIGHT } else { 1.0 }
        })
    }

    fn observed(&self) -> impl Iterator<Item = f32> + use<> {
        self.statistics(
            &self.scores,
            &squares(&self.scores),
            &(0..self.roots.len()).collect::<Vec<_>>(),
        )
    }

    /// The sides that differ most, among those that `suffice`.
    pub fn best_sides(&self, suffice: impl Fn(&[usize]) -> bool) -> Option<Sides> {
        let run = |bins: &[(usize, Vec<usize>)]| {
            bins.iter()
                .flat_map(|(_, periods)| periods.clone())
                .collect::<Vec<_>>()
        };
        let sides = |Cuts(first, second, passes)| {
            let [early, middle, late] = [
                &self.bins[..first],
                &self.bins[first..second],
                &self.bins[second..],
            ]
            .map(run);
            if passes {
                [[early, late].concat(), middle]
            } else {
                [early, late]
            }
        };
        let all = self.all_cuts().map(sides).zip(self.observed());
        let fit = all.filter(|(sides, _)| sides.iter().all(|side| suffice(side)));
        fit.min_by(|a, b| b.1.total_cmp(&a.1))
            .map(|(sides, _)| sides)
    }

    /// By how many null deviations the best of all the cuts exceeds chance, where nothing changed.
    pub fn selection_bias(&self) -> f64 {
        (2.0 * ((self.bins.len() - 1) as f64).ln()).sqrt()
    }

    /// The permutations stop before their limit once it is plainly not small.
    pub fn p(&self, max_permutations: usize, seed: u64) -> f64 {
        let observed = self.observed().fold(f32::NEG_INFINITY, f32::max);
        // A tie must not be lost to rounding.
        let bar = observed - 1e-4 * observed.abs() - 1e-6;
        let (mut random, lengths) = (Pcg64Mcg::seed_from_u64(!seed), squares(&self.scores));
        let mut order: Vec<usize> = (0..self.roots.len()).collect();
        let (mut hits, mut drawn) = (0, 0);
        while hits < ENOUGH_HITS && drawn < max_permutations {
            let mut statistics = if self.rotates {
                let rotated = self.rotated(&mut random);
                self.statistics(&rotated, &squares(&rotated), &order)
            } else {
                self.shuffle(&mut order, &mut random);
                self.statistics(&self.scores, &lengths, &order)
            };
            (hits, drawn) = (
                hits + usize::from(statistics.any(|value| value >= bar)),
                drawn + 1,
            );
        }
        match hits {
            ENOUGH_HITS => hits as f64 / drawn as f64,
            _ => (hits + 1) as f64 / (drawn + 1) as f64,
        }
    }

    /// Fisher and Yates, within each stratum.
    fn shuffle(&self, order: &mut [usize], random: &mut Pcg64Mcg) {
        for stratum in &self.strata {
            for last in 1..stratum.len() {
                order.swap(stratum[last], stratum[random.random_range(0..=last)]);
            }
        }
    }

    /// Under a uniformly random rotation that keeps the weighted mean at zero.
    fn rotated(&self, random: &mut Pcg64Mcg) -> Vectors {
        let count = self.roots.len();
        // Box and Muller.
        let mut normal = || {
            (-2.0 * (1.0 - random.random::<f32>()).ln()).sqrt()
                * (std::f32::consts::TAU * random.random::<f32>()).cos()
        };
        let [from, to] = [(); 2].map(|()| {
            let values = self
                .roots
                .iter()
                .copied()
                .chain((count..count * count).map(|_| normal()));
            let mut basis = Vectors::new(values.collect(), count);
            basis.orthonormalise();
            basis
        });
        let rotation = Vectors::product(to.matrix().transpose(), from.matrix());
        Vectors::product(rotation.matrix(), self.scores.matrix())
    }
}

fn squares(vectors: &Vectors) -> Vec<f32> {
    vectors.rows().map(|row| dot(row, row)).collect()
}
