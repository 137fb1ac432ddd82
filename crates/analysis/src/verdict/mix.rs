//! Whether a change is one in who is speaking: what is left of it when each group is compared with
//! itself.

use std::collections::BTreeMap;

use super::test::Sides;
use super::units::Units;

/// The groups must have this share of both sides in common. A column that only stands for time,
/// such as the president, has less.
const LEAST_OVERLAP: f64 = 0.2;

/// Something that is known of the documents.
pub struct Column {
    pub name: String,
    /// Each document's value, as a number.
    pub values: Vec<Option<u32>>,
}

/// The column that explains most of the difference between the sides, if one explains over half.
pub(super) fn explanation<'a>(
    units: &Units,
    sides: &Sides,
    columns: &'a [Column],
) -> Option<&'a Column> {
    let members = sides.each_ref().map(|side| units.within(side));
    let scores = units.along(&members);
    let difference_within = |group_of: &dyn Fn(usize) -> Option<u32>| {
        let mut cells = BTreeMap::<Option<u32>, [Cell; 2]>::new();
        for (side, members) in members.iter().enumerate() {
            for &unit in members {
                cells.entry(group_of(unit)).or_default()[side]
                    .add(units.weights[unit].into(), scores[unit]);
            }
        }
        Difference::of(&cells.into_values().collect::<Vec<_>>())
    };
    let whole = difference_within(&|_| None);
    let left = |column: &'a Column| {
        let within = difference_within(&|unit| column.values[units.places[unit].document as usize]);
        // Hausman's test, so that noise in a thin overlap does not pass for an explanation.
        let deviation = (within.variance * (1.0 / within.weight - 1.0 / whole.weight))
            .max(0.0)
            .sqrt();
        let explained = whole.size - within.size;
        let explains =
            within.overlap >= LEAST_OVERLAP && explained > (whole.size / 2.0).max(2.0 * deviation);
        explains.then_some((within.size, column))
    };
    let best = columns
        .iter()
        .filter(|_| whole.size > 0.0)
        .filter_map(left)
        .min_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, column)| column)
}

/// The units of one group on one side.
#[derive(Default)]
struct Cell {
    units: f64,
    weight: f64,
    sum: f64,
    squares: f64,
}

impl Cell {
    fn add(&mut self, weight: f64, score: f64) {
        self.units += 1.0;
        self.weight += weight;
        self.sum += weight * score;
        self.squares += weight * score * score;
    }
}

/// The fixed-effects estimate of the difference between the sides.
struct Difference {
    size: f64,
    /// Its precision, in units of `variance`.
    weight: f64,
    /// Of a use within its cell.
    variance: f64,
    overlap: f64,
}

impl Difference {
    fn of(groups: &[[Cell; 2]]) -> Self {
        let totals = [0, 1].map(|side| groups.iter().map(|cells| cells[side].weight).sum::<f64>());
        let (mut sum, mut weight, mut overlap) = (0.0, 0.0, 0.0);
        for [old, new] in groups
            .iter()
            .filter(|cells| cells.iter().all(|cell| cell.units > 0.0))
        {
            let own = old.weight * new.weight / (old.weight + new.weight);
            sum += own * (new.sum / new.weight - old.sum / old.weight);
            weight += own;
            overlap += (old.weight / totals[0]).min(new.weight / totals[1]);
        }
        let cells = || groups.iter().flatten().filter(|cell| cell.units > 0.0);
        let squares: f64 = cells()
            .map(|cell| cell.squares - cell.sum * cell.sum / cell.weight)
            .sum();
        let freedom: f64 = cells().map(|cell| cell.units - 1.0).sum();
        Self {
            size: sum / weight,
            weight,
            variance: squares / freedom.max(1.0),
            overlap,
        }
    }
}
