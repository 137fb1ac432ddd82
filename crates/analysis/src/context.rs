//! A shift of context within senses: a new referent often changes a word's neighbours and not its
//! sense, as when cars got motors.

use crate::calibration::Calibration;
use crate::findings::{ContextShift, Mover};
use crate::labels::{cluster_count, number_labels};
use crate::neighbours::nearest;
use crate::vectors::{Vectors, add_scaled, dot};
use crate::verdict::{FIRST_PERMUTATIONS, Sides, Test, Units, within_strata};
use crate::word::Place;

/// The shift is measured on this many of a word's commonest neighbours.
const NEIGHBOURS: usize = 64;
/// A neighbour or a phrase counts if this many permutation units have it.
const LEAST_UNITS: usize = 3;
/// It rose or fell if it moved by this many deviations.
const LEAST_MOVE: f32 = 2.0;
const MOVERS: usize = 8;

/// A word that stands near some uses of the target, or a phrase with the target.
pub struct Term {
    pub text: String,
    pub is_phrase: bool,
    /// The uses that have it, in order and each once.
    pub rows: Vec<usize>,
}

/// A word's uses.
pub struct Contexts<'a> {
    pub places: &'a [Place],
    pub senses: &'a [u32],
    pub terms: Vec<Term>,
    pub periods: usize,
}

impl Contexts<'_> {
    /// Between the parts of the span that differ most, among those that `suffice`. Its `q` is left
    /// for the caller.
    pub fn shift(
        mut self,
        suffice: impl Fn(&[usize]) -> bool,
        calibration: &Calibration,
        seed: u64,
    ) -> Option<ContextShift> {
        let places = self.places;
        let spread = |term: &Term| {
            cluster_count(&number_labels(
                term.rows.iter().map(|&row| places[row].unit),
            ))
        };
        self.terms
            .retain(|term| term.rows.len() >= LEAST_UNITS && spread(term) >= LEAST_UNITS);
        self.terms
            .sort_by_cached_key(|term| (std::cmp::Reverse(spread(term)), term.text.clone()));
        let neighbours = self.terms.iter().filter(|term| !term.is_phrase);
        let bags = self.bags(&neighbours.take(NEIGHBOURS).collect::<Vec<_>>())?;
        let units =
            |vectors: &Vectors| Units::new(vectors, places, calibration.document_correlation);

        let mut residuals = bags.clone();
        residuals.centre_groups(self.senses);
        let within = units(&within_strata(residuals, places));
        let test = Test::new(&within);
        let sides = test.best_sides(suffice)?;
        let [distance, ..] = squares(&within, &sides);
        let [_, old, new] = squares(&units(&bags), &sides);
        let p = test.p(FIRST_PERMUTATIONS, seed);
        let [rose, fell] = self.movers(&sides, units);
        // Morisita's index, of which only the part within senses is counted.
        let shift = f64::from(distance / (old + new).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        Some(ContextShift {
            sides,
            shift,
            p,
            q: p,
            rose,
            fell,
        })
    }

    /// Which of the `terms` each use has; none without terms.
    fn bags(&self, terms: &[&Term]) -> Option<Vectors> {
        terms.first()?;
        let mut bags = Vectors::zeros(self.places.len(), terms.len());
        for (column, term) in terms.iter().enumerate() {
            term.rows
                .iter()
                .for_each(|&row| bags.row_mut(row)[column] = 1.0);
        }
        Some(bags)
    }

    fn movers(&self, sides: &Sides, units: impl Fn(&Vectors) -> Units) -> [Vec<Mover>; 2] {
        let mut moves = Vec::new();
        for terms in self.terms.iter().collect::<Vec<_>>().chunks(NEIGHBOURS) {
            let bags = self.bags(terms).expect("a chunk has terms");
            let units = units(&within_strata(bags, self.places));
            moves.extend(terms.iter().copied().zip(deviations(&units, sides)));
        }
        [1.0, -1.0].map(|direction| {
            let mut found: Vec<_> = moves
                .iter()
                .filter(|(_, size)| direction * size > LEAST_MOVE)
                .collect();
            found.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
            // "Social" says nothing beside "social security".
            let is_in_phrase = |word: &Term| {
                found.iter().any(|(phrase, _)| {
                    phrase.is_phrase
                        && 2 * phrase.rows.len() > word.rows.len()
                        && phrase
                            .text
                            .split(' ')
                            .any(|part| part.to_lowercase() == word.text.to_lowercase())
                })
            };
            let kept = found
                .iter()
                .filter(|(term, _)| term.is_phrase || !is_in_phrase(term));
            kept.take(MOVERS)
                .map(|(term, _)| self.mover(term))
                .collect()
        })
    }

    fn mover(&self, term: &Term) -> Mover {
        let (mut counts, mut senses) =
            (vec![0; self.periods], vec![0.0; cluster_count(self.senses)]);
        for &row in &term.rows {
            counts[self.places[row].period as usize] += 1;
            senses[self.senses[row] as usize] += 1.0;
        }
        Mover {
            text: term.text.clone(),
            is_phrase: term.is_phrase,
            sense: nearest(&senses) as u32,
            counts,
        }
    }
}

/// The squared length of the difference between the sides' means, and of each mean. A unit's product
/// with itself is left out, which makes them unbiased.
fn squares(units: &Units, sides: &Sides) -> [f32; 3] {
    let [(old, old_square), (new, new_square)] = sides.each_ref().map(|side| {
        let members = units.within(side);
        let (mean, total) = units.mean_of(&members);
        let share = |unit: usize| (units.weights[unit] / total).powi(2);
        let own = |&unit: &usize| share(unit) * dot(units.means.row(unit), units.means.row(unit));
        let others = 1.0 - members.iter().map(|&unit| share(unit)).sum::<f32>();
        let square = (dot(&mean, &mean) - members.iter().map(own).sum::<f32>()) / others.max(1e-3);
        (mean, square)
    });
    [
        old_square + new_square - 2.0 * dot(&old, &new),
        old_square,
        new_square,
    ]
}

/// For each column, the difference between the sides' means over its deviation under chance.
fn deviations(units: &Units, sides: &Sides) -> Vec<f32> {
    let [(old, old_weight), (mut difference, new_weight)] = sides
        .each_ref()
        .map(|side| units.mean_of(&units.within(side)));
    add_scaled(&mut difference, -1.0, &old);
    let members = units.within(&sides.concat());
    let (centre, _) = units.mean_of(&members);
    let deviation = |column: usize| {
        let square = |&unit: &usize| {
            units.weights[unit] * (units.means.row(unit)[column] - centre[column]).powi(2)
        };
        let variance = members.iter().map(square).sum::<f32>() / members.len() as f32;
        difference[column]
            / (variance * (old_weight.recip() + new_weight.recip()))
                .sqrt()
                .max(1e-6)
    };
    (0..difference.len()).map(deviation).collect()
}
