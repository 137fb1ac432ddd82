//! Says in plain words what happened to a word.

use std::collections::BTreeSet;

use sensedrift_analysis::findings::{Caution, PairResult, WordResult};
use sensedrift_analysis::verdict::FALSE_DISCOVERY_RATE;
use sensedrift_corpus::Period;

use super::comparison::{Comparison, Ranked};
use crate::wording::{isolated, percent};

const CONTEXT_WORDS: usize = 3;

impl Comparison {
    /// Why a row has no score, or why to doubt it.
    pub fn note(&self, row: Ranked) -> String {
        let largest =
            (self.words[row.word].largest_shift == Some(row.pair)).then_some("largest shift");
        let cautions = row
            .result
            .cautions
            .iter()
            .map(|&caution| wording(caution).0);
        let notes = row
            .result
            .unscored
            .as_deref()
            .into_iter()
            .chain(largest)
            .chain(cautions);
        notes.collect::<Vec<_>>().join("; ")
    }

    /// The senses that rose and fell most in a row, those gained and lost first.
    pub fn rose_and_fell(&self, row: Ranked) -> [Option<usize>; 2] {
        let (result, [old, new]) = (&self.words[row.word], self.run.pairs[row.pair].periods);
        let notable = self.run.calibration.unwrap_or_default().notable_move;
        [
            ([old, new], &row.result.gained),
            ([new, old], &row.result.lost),
        ]
        .map(|(periods, named)| result.largest_rise(periods, named, notable))
    }

    /// The periods' names for use in sentences. A bare number says little, so it gets its years.
    pub fn period_labels(&self) -> Vec<String> {
        let label = |(index, period): (usize, &Period)| {
            if period.name.len() > 2 || period.name.parse::<u8>().is_err() {
                return period.name.clone();
            }
            let documents = self
                .sample
                .documents
                .iter()
                .filter(|document| document.period as usize == index);
            let numbers = documents
                .filter_map(|document| document.date.as_ref())
                .flat_map(|date| date.split(|c: char| !c.is_ascii_digit()));
            let years: BTreeSet<&str> = numbers.filter(|number| number.len() == 4).collect();
            match years.first().zip(years.last()) {
                Some((first, last)) if first == last => format!("period {} ({first})", period.name),
                Some((first, last)) => format!("period {} ({first}-{last})", period.name),
                None => format!("period {}", period.name),
            }
        };
        self.run.periods.iter().enumerate().map(label).collect()
    }

    /// One sentence on the word's main pair.
    pub fn story(&self, word: usize, period_labels: &[String]) -> String {
        let (result, name) = (&self.words[word], quoted(&self.sample.words[word].name));
        let pair = result.main_pair();
        let Some(figures) = &result.pairs[pair].figures else {
            let cause = result.pairs[pair].unscored.as_deref().unwrap_or_default();
            return format!("{name} could not be scored ({}).", isolated(cause));
        };
        let [old, new] = self.run.pairs[pair]
            .periods
            .map(|period| isolated(&period_labels[period]));
        let span = match figures.changed || self.run.pairs.len() == 1 {
            true => format!("Between {old} and {new}"),
            false => format!("Even between {old} and {new}, where it differs most"),
        };
        let event = if self.run.method.is_some() {
            format!(
                "scores {}, and is labelled {}",
                figures.score as f32,
                if figures.changed { "changed" } else { "stable" }
            )
        } else if figures.changed {
            self.change(word, pair)
        } else if figures.q.is_some_and(|q| q > FALSE_DISCOVERY_RATE) {
            "shows no clear change: a difference of this size could be chance".into()
        } else {
            "differs by more than chance, but too little to stand out from the ordinary drift of words".into()
        };
        format!("{span}, {name} {event}.")
    }

    fn change(&self, word: usize, pair: usize) -> String {
        let result: &WordResult = &self.words[word];
        let (PairResult { gained, lost, .. }, [old, new]) =
            (&result.pairs[pair], self.run.pairs[pair].periods);
        let clause = |sense: usize| {
            let words = result.senses[sense]
                .context_words
                .iter()
                .take(CONTEXT_WORDS);
            let near = words
                .map(|word| quoted(word))
                .collect::<Vec<_>>()
                .join(", ");
            let near = if near.is_empty() {
                near
            } else {
                format!(" (near {near})")
            };
            let [from, to] = [old, new].map(|period| result.share(sense, period));
            let verb = if to > from { "rose" } else { "fell" };
            format!(
                "sense {}{near} {verb} from {} to {}",
                sense + 1,
                percent(from),
                percent(to)
            )
        };
        let mut clauses: Vec<String> = self
            .rose_and_fell(self.row(word, pair))
            .into_iter()
            .flatten()
            .map(clause)
            .collect();
        let senses = |count: usize| {
            if count == 1 {
                "a sense".into()
            } else {
                format!("{count} senses")
            }
        };
        let event = match (gained.len(), lost.len()) {
            _ if clauses.is_empty() => return "came to be used in different contexts, though no one sense rose or fell much".into(),
            (0, 0) => "shifted between its senses".into(),
            (gained, 0) => format!("gained {}", senses(gained)),
            (0, lost) => {
                clauses.reverse();
                format!("lost {}", senses(lost))
            }
            (gained, lost) => format!("gained {} and lost {}", senses(gained), senses(lost)),
        };
        clauses[0].push_str(" of its uses");
        format!("{event}: {}", clauses.join(", while "))
    }
}

/// Why a reader should doubt the score, and where to look.
pub fn warning(caution: Caution) -> &'static str {
    wording(caution).1
}

/// In brief, and in full.
fn wording(caution: Caution) -> (&'static str, &'static str) {
    match caution {
        Caution::BecameName => (
            "became a name",
            "The word is much more often a name in the later period. The difference may come from a person, place or body so called, rather than from a new meaning.",
        ),
        Caution::WasName => (
            "was a name",
            "The word is much more often a name in the earlier period. The difference may come from a person, place or body so called, rather than from a lost meaning.",
        ),
        Caution::FormsDiffer => (
            "spelling or form differs between the periods",
            "The word is mostly spelt or inflected differently in the two periods. The difference may follow its form rather than its meaning: compare the forms matched.",
        ),
        Caution::OneDocument => (
            "rests largely on one document",
            "Most of the uses behind the difference come from one document. It may show one writer or one topic rather than the language of the time.",
        ),
    }
}

fn quoted(word: &str) -> String {
    format!("“{}”", isolated(word))
}
