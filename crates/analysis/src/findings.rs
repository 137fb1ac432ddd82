//! What the method finds out about a word. These types are stored in result folders.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::shares::{Share, shares};
use crate::verdict::Sides;
use crate::word::Place;

/// Two periods that were compared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    /// Indices of the older and the newer period.
    pub periods: [usize; 2],
    /// Type-based methods measure none.
    pub drift: Option<PairDrift>,
    /// A period had too few documents, so stretches of neighbouring sentences were permuted.
    #[serde(alias = "tested_in_blocks")]
    pub tested_in_stretches: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PairDrift {
    /// How many background words could be measured.
    pub words: usize,
    /// The root of the share by which their uses lie further apart between the periods than within.
    pub ordinary: f64,
    /// The score beyond which a significant word counts as changed.
    pub threshold: f64,
}

/// Each period against the one before it, and then against the `first`.
pub fn period_pairs(count: usize, first: usize) -> impl Iterator<Item = [usize; 2]> {
    let steps = (1..count).map(|new| [new - 1, new]);
    steps.chain((first + 2..count).map(move |new| [first, new]))
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WordResult {
    /// The verdict over the whole span, between the parts of it that differ most.
    pub overall: Contrast,
    /// When it changed, if it did and its uses are dated.
    pub date: Option<Date>,
    pub appeared: Option<Event>,
    pub vanished: Option<Event>,
    /// See [`period_pairs`]. The first period is the first in which the word has enough uses.
    pub pairs: Vec<Contrast>,
    /// Commonest first.
    pub senses: Vec<Sense>,
    /// One for each of the word's uses; none where it was not encoded.
    pub uses: Vec<Option<UseResult>>,
    /// With three or more periods: the pair of neighbouring periods with the highest score.
    pub largest_shift: Option<usize>,
    /// How far its neighbours changed within its senses.
    pub context: Option<ContextShift>,
    /// With groups: the verdict within each, in their order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupVerdict>,
    /// Its figures are those of the user's senses.
    pub follows_given_senses: bool,
    /// From skip-gram: in each period, the nearest words with their cosines.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub neighbours: Vec<Vec<(String, f32)>>,
}

/// A word on two sides: two periods, or two parts of the time line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contrast {
    #[serde(default)]
    pub sides: Sides,
    /// The uses compared, old and new.
    pub uses: [usize; 2],
    /// None if the word could not be scored; `unscored` then says why.
    pub figures: Option<Figures>,
    pub unscored: Option<String>,
    /// Senses all but absent from the old side and established on the new. Changed words only.
    pub gained: Vec<usize>,
    pub lost: Vec<usize>,
    pub cautions: Vec<Caution>,
    /// The column of [`Caution::GroupMix`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explained_by: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GroupVerdict {
    pub overall: Contrast,
    pub date: Option<Date>,
}

/// A change in what a word is said of, while its senses are held constant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ContextShift {
    pub sides: Sides,
    /// From 0, the same neighbours, to 1, none in common.
    pub shift: f64,
    pub p: f64,
    pub q: f64,
    /// The largest move first. Empty unless the shift is significant.
    pub rose: Vec<Mover>,
    pub fell: Vec<Mover>,
}

/// A neighbour of a word, or a phrase with it, that became more or less common.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    pub text: String,
    pub is_phrase: bool,
    /// The sense that it mostly goes with.
    pub sense: u32,
    /// The sampled uses that have it, in each period.
    pub counts: Vec<u64>,
}

/// A year, with a 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Date {
    pub year: f64,
    pub low: f64,
    pub high: f64,
    /// None where a gap in the texts hides it.
    pub shape: Option<Shape>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Abrupt,
    Gradual,
    /// The word went back to its earlier use.
    Passing,
}

/// A word's coming into use, or falling out of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// The first or the last period that has the word.
    pub period: usize,
    /// Its few occurrences before that, or after.
    pub strays: u64,
    pub date: Option<Date>,
}

/// Type-based methods give only `score` and `changed`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub score: f64,
    pub score_low: Option<f64>,
    pub score_high: Option<f64>,
    pub threshold: Option<f64>,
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
    Homograph,
    GroupMix,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sense {
    /// As tables have it: its number from 1, the user's name, or `new-1`.
    pub name: String,
    pub source: SenseSource,
    pub gloss: Option<String>,
    /// Its uses in each period.
    pub counts: Vec<u64>,
    /// Its share of each period that has uses.
    pub shares: Vec<Option<Share>>,
    /// The same for each group.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupShares>,
    /// The corpus's other words whose uses lie closest, the closest first.
    pub synonyms: Vec<String>,
    /// The context words that set it apart, most telling first.
    pub context_words: Vec<String>,
    /// The same among its uses in each period alone.
    pub context_by_period: Vec<Vec<String>>,
    /// The same for each [branch](UseResult::branch) of its tree, against the branch beside it.
    pub context_by_branch: BTreeMap<u32, Vec<String>>,
    /// Indices of its most typical uses, from different documents where it has them.
    pub typical: Vec<usize>,
    /// The index of its earliest confident use.
    pub first: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SenseSource {
    #[default]
    Induced,
    /// One of the user's. It may have no uses.
    Given,
    /// Uses that fit none of the user's.
    New,
}

/// A sense in one group, by period.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GroupShares {
    pub counts: Vec<u64>,
    pub shares: Vec<Option<Share>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UseResult {
    pub sense: u32,
    /// Its leaf in the sense's tree, whose root is 1 and whose node n parts into 2n and 2n + 1.
    #[serde(default = "root")]
    pub branch: u32,
    /// From 0 to 1: how sure its sense is. Results of format 1 have none.
    #[serde(default)]
    pub confidence: Option<f32>,
    /// On the word's first two principal axes.
    pub place: [f32; 2],
    /// The cosine with the centre of its sense.
    pub typicality: f32,
    /// The cosine distance from the user's senses, or else from the nearest use in another period.
    pub novelty: f32,
}

fn root() -> u32 {
    1
}

impl Shape {
    pub fn name(self) -> &'static str {
        match self {
            Self::Abrupt => "abrupt",
            Self::Gradual => "gradual",
            Self::Passing => "passing",
        }
    }
}

impl Contrast {
    pub fn of_pair(periods: [usize; 2], uses: [usize; 2]) -> Self {
        Self {
            sides: periods.map(|period| vec![period]),
            uses,
            ..Self::default()
        }
    }

    /// The first period of each side.
    pub fn periods(&self) -> [usize; 2] {
        self.sides.each_ref().map(|side| side[0])
    }

    pub fn changed(&self) -> bool {
        self.figures.as_ref().is_some_and(|figures| figures.changed)
    }
}

impl WordResult {
    /// For a method with no test over the whole span: the pair with the largest change stands in.
    pub fn take_overall_from_pairs(&mut self) {
        let merit = |pair: &Contrast| {
            pair.figures
                .as_ref()
                .map_or((false, -1.0), |figures| (figures.changed, figures.score))
        };
        let best = self.pairs.iter().reduce(|best, pair| {
            if merit(pair) > merit(best) {
                pair
            } else {
                best
            }
        });
        self.overall = best.cloned().unwrap_or_default();
    }

    /// Whether the user's file of senses has the word.
    pub fn has_given_senses(&self) -> bool {
        self.senses
            .iter()
            .any(|sense| sense.source == SenseSource::Given)
    }

    /// Whether the user's file has the word, and lacks this sense of it.
    pub fn is_lacking(&self, sense: &Sense) -> bool {
        sense.source == SenseSource::New && self.has_given_senses()
    }

    /// The uses that fit none of the senses that the user gave the word.
    pub fn uses_lacking_a_sense(&self) -> u64 {
        let new = self.senses.iter().filter(|sense| self.is_lacking(sense));
        new.flat_map(|sense| &sense.counts).sum()
    }

    /// How many of its senses have a use.
    pub fn senses_in_use(&self) -> usize {
        let has_use = |sense: &&Sense| sense.counts.iter().any(|&count| count > 0);
        self.senses.iter().filter(has_use).count()
    }

    /// The uses of some periods that have a sense.
    pub fn uses_in(&self, periods: &[usize]) -> u64 {
        self.senses.iter().map(|sense| sense.uses_in(periods)).sum()
    }

    pub fn share(&self, sense: usize, periods: &[usize]) -> f64 {
        let shares = &self.senses[sense].shares;
        let uses = |&period: &usize| Some(shares[period]?.share * self.uses_in(&[period]) as f64);
        periods
            .iter()
            .filter_map(uses)
            .fold(0.0, |sum, uses| sum + uses)
            / self.uses_in(periods).max(1) as f64
    }

    /// The sense whose share rose most from one side to another, if it rose by at least `notable`
    /// or is one of the `named`.
    pub fn largest_rise(
        &self,
        [from, to]: [&[usize]; 2],
        named: &[usize],
        notable: f64,
    ) -> Option<usize> {
        let rise = |sense: usize| self.share(sense, to) - self.share(sense, from);
        let counts = |sense: &usize| named.contains(sense) || rise(*sense) >= notable;
        let senses = (0..self.senses.len()).filter(counts);
        senses.max_by(|&a, &b| rise(a).total_cmp(&rise(b)))
    }

    /// Fills in each sense's counts and shares from the senses of the uses, which stand at `places`.
    pub fn count_shares(&mut self, places: &[Place], periods: usize, groups: usize) {
        let found = places.iter().zip(&self.uses);
        let all: Vec<_> = found
            .filter_map(|(&place, found)| Some((place, found.as_ref()?.sense)))
            .collect();
        let of_group = |group| {
            all.iter()
                .copied()
                .filter(|(place, _)| place.group == Some(group))
                .collect()
        };
        let by_group: Vec<Vec<_>> = (0..groups as u32).map(of_group).collect();
        for (number, sense) in (0..).zip(&mut self.senses) {
            let among = |uses: &Vec<(Place, u32)>| {
                let mut counts = vec![0; periods];
                for (place, _) in uses.iter().filter(|(_, sense)| *sense == number) {
                    counts[place.period as usize] += 1;
                }
                GroupShares {
                    counts,
                    shares: shares(uses, number, periods),
                }
            };
            GroupShares {
                counts: sense.counts,
                shares: sense.shares,
            } = among(&all);
            sense.groups = by_group.iter().map(among).collect();
        }
    }
}

impl UseResult {
    /// How well it stands for its sense.
    pub fn centrality(&self) -> f32 {
        self.typicality * self.confidence.unwrap_or(1.0)
    }
}

impl Sense {
    pub fn uses_in(&self, periods: &[usize]) -> u64 {
        periods.iter().map(|&period| self.counts[period]).sum()
    }
}
