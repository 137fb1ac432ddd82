//! What a comparison found. These types are stored, so a change to them needs a migration.

use std::collections::BTreeMap;

use sensedrift_analysis::verdict::Drift;
use sensedrift_corpus::{Origin, Period, Sample, Skipped};
use serde::{Deserialize, Serialize};

use crate::{Settings, Work};

/// The version of the files in a result folder.
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub run: Run,
    /// The uses as they were read, before any `--preprocess`.
    pub sample: Sample,
    /// One for each of the sample's words.
    pub words: Vec<WordResult>,
}

/// How a result came about: the contents of `run.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub format_version: u32,
    /// The program's version.
    pub sensedrift: String,
    pub inputs: Vec<String>,
    /// With the space and layers that were used filled in.
    pub settings: Settings,
    pub model_revision: String,
    /// The checksum of the head, in the sense space.
    pub head: Option<String>,
    pub origin: Origin,
    pub periods: Vec<Period>,
    /// Each period against the one before it, and then against the first.
    pub pairs: Vec<Pair>,
    pub skipped: Vec<Skipped>,
    pub work: Work,
    /// From the end of encoding to the finished result.
    pub analysis_seconds: f64,
}

/// Two periods that were compared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    /// Indices of the older and the newer period.
    pub periods: [usize; 2],
    pub drift: Drift,
    /// A period had too few documents, so blocks of neighbouring sentences were permuted.
    pub tested_in_blocks: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WordResult {
    /// One for each of the run's pairs.
    pub pairs: Vec<PairResult>,
    /// Commonest first.
    pub senses: Vec<Sense>,
    /// One for each of the word's uses; none where it was not encoded.
    pub uses: Vec<Option<UseResult>>,
    /// With three or more periods: the pair of neighbouring periods with the highest score.
    pub largest_shift: Option<usize>,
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    pub score: f64,
    pub score_low: f64,
    pub score_high: f64,
    pub changed: bool,
    pub p: f64,
    pub q: f64,
    pub apd: f64,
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

impl Caution {
    pub fn note(self) -> &'static str {
        match self {
            Self::BecameName => "became a name",
            Self::WasName => "was a name",
            Self::FormsDiffer => "spelling or form differs between the periods",
            Self::OneDocument => "rests largely on one document",
        }
    }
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

/// A row of `scores.tsv`.
#[derive(Clone, Copy)]
pub struct Ranked<'a> {
    pub word: usize,
    pub pair: usize,
    pub name: &'a str,
    pub periods: [&'a str; 2],
    pub result: &'a PairResult,
}

impl Comparison {
    /// Every word and pair, best first. Those without a score come last.
    pub fn ranking(&self) -> Vec<Ranked<'_>> {
        let mut rows = Vec::new();
        for (word, (found, results)) in self.sample.words.iter().zip(&self.words).enumerate() {
            for (pair, result) in results.pairs.iter().enumerate() {
                let periods = self.run.pairs[pair]
                    .periods
                    .map(|period| &*self.run.periods[period].name);
                rows.push(Ranked {
                    word,
                    pair,
                    name: &found.name,
                    periods,
                    result,
                });
            }
        }
        let merit = |row: &Ranked| {
            row.result
                .figures
                .as_ref()
                .map_or((-1.0, 0.0), |f| (f.score, -f.p))
        };
        rows.sort_by(|a, b| {
            let (first, second) = (merit(a), merit(b));
            second
                .0
                .total_cmp(&first.0)
                .then(second.1.total_cmp(&first.1))
                .then(a.name.cmp(b.name))
        });
        rows
    }

    /// The `note` of a row.
    pub fn note(&self, row: &Ranked) -> String {
        let cautions = row.result.cautions.iter().map(|caution| caution.note());
        let largest =
            (self.words[row.word].largest_shift == Some(row.pair)).then_some("largest shift");
        let notes: Vec<&str> = row
            .result
            .unscored
            .as_deref()
            .into_iter()
            .chain(largest)
            .chain(cautions)
            .collect();
        notes.join("; ")
    }
}
