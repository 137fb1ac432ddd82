//! What the method finds out about a word. These types are stored in result folders.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::verdict::Drift;

/// Two periods that were compared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    /// Indices of the older and the newer period.
    pub periods: [usize; 2],
    /// Type-based methods measure none.
    pub drift: Option<Drift>,
    /// A period had too few documents, so stretches of neighbouring sentences were permuted.
    #[serde(alias = "tested_in_blocks")]
    pub tested_in_stretches: bool,
}

/// Each period against the one before it, and then against the first.
pub fn period_pairs(count: usize) -> impl Iterator<Item = [usize; 2]> {
    let steps = (1..count).map(|new| [new - 1, new]);
    steps.chain((2..count).map(|new| [0, new]))
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WordResult {
    /// One for each of the run's pairs.
    pub pairs: Vec<PairResult>,
    /// Commonest first.
    pub senses: Vec<Sense>,
    /// One for each of the word's uses; none where it was not encoded.
    pub uses: Vec<Option<UseResult>>,
    /// With three or more periods: the pair of neighbouring periods with the highest score.
    pub largest_shift: Option<usize>,
    /// From skip-gram: in each period, the nearest words with their cosines.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub neighbours: Vec<Vec<(String, f32)>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PairResult {
    /// The uses compared, old and new.
    pub uses: [usize; 2],
    /// None if the word could not be scored; `unscored` then says why.
    pub figures: Option<Figures>,
    pub unscored: Option<String>,
    /// Senses all but absent from the old period and established in the new. Changed words only.
    pub gained: Vec<usize>,
    pub lost: Vec<usize>,
    pub cautions: Vec<Caution>,
}

/// Type-based methods give only `score` and `changed`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub score: f64,
    pub score_low: Option<f64>,
    pub score_high: Option<f64>,
    pub changed: bool,
    pub p: Option<f64>,
    pub q: Option<f64>,
    pub apd: Option<f64>,
    /// The extra measures, by column name.
    pub measures: BTreeMap<String, f64>,
}

/// A reason to doubt that a difference is one of meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Caution {
    BecameName,
    WasName,
    FormsDiffer,
    OneDocument,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sense {
    /// Its uses in each period.
    pub counts: Vec<u64>,
    /// The context words that set it apart, most telling first.
    pub context_words: Vec<String>,
    /// Indices of its most typical uses, from different documents where it has them.
    pub typical: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct UseResult {
    pub sense: u32,
    /// On the word's first two principal axes.
    pub place: [f32; 2],
    /// The cosine with the centre of its sense.
    pub typicality: f32,
    /// The cosine distance from the nearest use in another period.
    pub novelty: f32,
}

impl WordResult {
    /// The pair of periods that tells the word's story: its largest change.
    pub fn main_pair(&self) -> usize {
        let merit = |pair: usize| {
            let figures = self.pairs[pair].figures.as_ref();
            figures.map_or((false, -1.0), |figures| (figures.changed, figures.score))
        };
        let better = |best, pair| {
            if merit(pair) > merit(best) {
                pair
            } else {
                best
            }
        };
        (0..self.pairs.len()).fold(0, better)
    }

    pub fn main_figures(&self) -> Option<&Figures> {
        self.pairs[self.main_pair()].figures.as_ref()
    }

    /// The uses of a period that have a sense.
    pub fn uses_in(&self, period: usize) -> u64 {
        self.senses.iter().map(|sense| sense.counts[period]).sum()
    }

    pub fn share(&self, sense: usize, period: usize) -> f64 {
        self.senses[sense].counts[period] as f64 / self.uses_in(period).max(1) as f64
    }

    /// The sense whose share rose most from one period to another: among the `named` if there
    /// are any, and else among all that rose by at least `notable`.
    pub fn largest_rise(
        &self,
        [from, to]: [usize; 2],
        named: &[usize],
        notable: f64,
    ) -> Option<usize> {
        let rise = |sense: usize| self.share(sense, to) - self.share(sense, from);
        let counts =
            |sense: &usize| named.contains(sense) || named.is_empty() && rise(*sense) >= notable;
        let senses = (0..self.senses.len()).filter(counts);
        senses.max_by(|&a, &b| rise(a).total_cmp(&rise(b)))
    }
}
