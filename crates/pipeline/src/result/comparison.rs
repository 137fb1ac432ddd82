//! A comparison, and the order of its words.

use sensedrift_analysis::findings::{Contrast, Date, Event, Figures, WordResult};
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

/// One word on two sides: in a pair of periods, or over the whole span.
#[derive(Clone, Copy)]
pub struct Ranked<'a> {
    pub word: usize,
    pub name: &'a str,
    pub found: &'a WordResult,
    /// An index into the word's pairs; none for the whole span.
    pub pair: Option<usize>,
    /// An index into the sample's groups; none for all documents.
    pub group: Option<usize>,
    pub result: &'a Contrast,
}

impl<'a> Ranked<'a> {
    pub fn figures(self) -> Option<&'a Figures> {
        self.result.figures.as_ref()
    }

    /// That of its change, or else of its appearing or vanishing.
    pub fn date(self) -> Option<Date> {
        let [appeared, vanished] = self.events();
        self.date_of_change()
            .or_else(|| appeared.or(vanished)?.date)
    }

    pub fn date_of_change(self) -> Option<Date> {
        self.group
            .map_or(self.found.date, |group| self.found.groups[group].date)
    }

    /// Its appearing and its vanishing, which are judged over all groups together.
    pub fn events(self) -> [Option<Event>; 2] {
        [self.found.appeared, self.found.vanished]
            .map(|event| event.filter(|_| self.group.is_none()))
    }

    /// Whether the word appeared or vanished.
    pub fn has_event(self) -> bool {
        self.events().iter().any(Option::is_some)
    }
}

impl Comparison {
    pub fn row(&self, word: usize, pair: Option<usize>) -> Ranked<'_> {
        let found = &self.words[word];
        let result = pair.map_or(&found.overall, |pair| &found.pairs[pair]);
        Ranked {
            word,
            name: &self.sample.words[word].name,
            found,
            pair,
            group: None,
            result,
        }
    }

    pub fn groups_of(&self, word: usize) -> impl Iterator<Item = Ranked<'_>> {
        let verdicts = self.words[word].groups.iter().enumerate();
        verdicts.map(move |(group, verdict)| Ranked {
            group: Some(group),
            result: &verdict.overall,
            ..self.row(word, None)
        })
    }

    pub fn pairs_of(&self, word: usize) -> impl Iterator<Item = Ranked<'_>> {
        (0..self.words[word].pairs.len()).map(move |pair| self.row(word, Some(pair)))
    }

    /// Every word and pair, best first. Those without a score come last.
    pub fn ranking(&self) -> Vec<Ranked<'_>> {
        best_first((0..self.words.len()).flat_map(|word| self.pairs_of(word)))
    }

    /// Each word over the whole span, best first. Without verdicts, first come the words with the
    /// most uses that the user's senses lack, and then those with the most senses.
    pub fn word_ranking(&self) -> Vec<Ranked<'_>> {
        let mut rows = best_first((0..self.words.len()).map(|word| self.row(word, None)));
        if self.run.senses_only {
            rows.sort_by_cached_key(|Ranked { found, .. }| {
                std::cmp::Reverse((found.uses_lacking_a_sense(), found.senses_in_use()))
            });
        }
        rows
    }

    /// How many words were scored, how many of those changed, and how many appeared or vanished.
    pub fn tally(&self) -> [u64; 3] {
        let count = |holds: fn(Ranked) -> bool| {
            (0..self.words.len())
                .filter(|&word| holds(self.row(word, None)))
                .count() as u64
        };
        [
            count(|row| row.figures().is_some()),
            count(|row| row.result.changed()),
            count(|row| row.has_event()),
        ]
    }
}

fn best_first<'a>(rows: impl Iterator<Item = Ranked<'a>>) -> Vec<Ranked<'a>> {
    let merit = |row: &Ranked| {
        row.figures()
            .map_or((-1.0, f64::from(row.has_event())), |f| {
                (f.score, -f.p.unwrap_or(0.0))
            })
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
