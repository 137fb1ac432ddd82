//! A comparison, and the order of its words.

use sensedrift_analysis::findings::{Figures, PairResult, WordResult};
use sensedrift_corpus::{Sample, Word};

use super::run::Run;
use super::word_vectors::WordVectorFiles;

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub run: Run,
    /// The uses as they were read, before any `--preprocess`. Type-based methods have only words.
    pub sample: Sample,
    /// One for each of the sample's words.
    pub words: Vec<WordResult>,
    /// From skip-gram.
    pub vectors: Option<WordVectorFiles>,
}

/// One word in one pair of periods.
#[derive(Clone, Copy)]
pub struct Ranked<'a> {
    pub word: usize,
    pub pair: usize,
    pub name: &'a str,
    pub periods: [&'a str; 2],
    pub result: &'a PairResult,
}

impl<'a> Ranked<'a> {
    pub fn figures(self) -> Option<&'a Figures> {
        self.result.figures.as_ref()
    }
}

impl Comparison {
    pub fn row(&self, word: usize, pair: usize) -> Ranked<'_> {
        Ranked {
            word,
            pair,
            name: &self.sample.words[word].name,
            periods: self.run.pairs[pair]
                .periods
                .map(|period| &*self.run.periods[period].name),
            result: &self.words[word].pairs[pair],
        }
    }

    /// Every word and pair, best first. Those without a score come last.
    pub fn ranking(&self) -> Vec<Ranked<'_>> {
        let pairs = |word| (0..self.run.pairs.len()).map(move |pair| self.row(word, pair));
        best_first((0..self.words.len()).flat_map(pairs))
    }

    /// Each word once, in its main pair, best first.
    pub fn word_ranking(&self) -> Vec<Ranked<'_>> {
        best_first(
            self.words
                .iter()
                .enumerate()
                .map(|(word, result)| self.row(word, result.main_pair())),
        )
    }

    /// How many words were scored, and how many of those changed.
    pub fn tally(&self) -> [u64; 2] {
        let figures = self.words.iter().filter_map(WordResult::main_figures);
        [
            figures.clone().count(),
            figures.filter(|figures| figures.changed).count(),
        ]
        .map(|count| count as u64)
    }
}

fn best_first<'a>(rows: impl Iterator<Item = Ranked<'a>>) -> Vec<Ranked<'a>> {
    let merit = |row: &Ranked| {
        row.figures()
            .map_or((-1.0, 0.0), |f| (f.score, -f.p.unwrap_or(0.0)))
    };
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by(|a, b| {
        let (first, second) = (merit(a), merit(b));
        (second.0.total_cmp(&first.0))
            .then(second.1.total_cmp(&first.1))
            .then(a.name.cmp(b.name))
    });
    rows
}

/// A target of a type-based method, which has counts and no uses.
pub(crate) fn bare_word(name: &str, counts: Vec<u64>) -> Word {
    Word {
        name: name.into(),
        lemma: name.into(),
        name_shares: vec![0.0; counts.len()],
        counts,
        ..Word::default()
    }
}
