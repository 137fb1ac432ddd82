//! Says in plain words what happened to a word.

use std::collections::BTreeSet;

use sensedrift_analysis::verdict::FALSE_DISCOVERY_RATE;
use sensedrift_corpus::Period;

use crate::Comparison;
use crate::compare::{Caution, Figures, PairResult, WordResult};

/// A smaller move in a sense's share does not explain a change.
const NOTABLE_MOVE: f64 = 0.1;
const CONTEXT_WORDS: usize = 3;

impl PairResult {
    /// Why there is no score, or why to doubt it.
    pub(crate) fn note(&self) -> String {
        let cautions = self.cautions.iter().map(|caution| caution.note());
        self.unscored
            .as_deref()
            .into_iter()
            .chain(cautions)
            .collect::<Vec<_>>()
            .join("; ")
    }

    /// Greater for a clearer change.
    fn merit(&self) -> (bool, f64) {
        self.figures
            .as_ref()
            .map_or((false, -1.0), |figures| (figures.changed, figures.score))
    }
}

impl WordResult {
    /// The pair of periods that tells the word's story: its largest change.
    pub(crate) fn main_pair(&self) -> usize {
        let better = |best: usize, pair: usize| {
            if self.pairs[pair].merit() > self.pairs[best].merit() {
                pair
            } else {
                best
            }
        };
        (0..self.pairs.len()).fold(0, better)
    }

    pub(crate) fn main_figures(&self) -> Option<&Figures> {
        self.pairs[self.main_pair()].figures.as_ref()
    }

    /// The part of a period's uses that has a sense.
    pub(crate) fn share(&self, sense: usize, period: usize) -> f64 {
        let total: u64 = self.senses.iter().map(|sense| sense.counts[period]).sum();
        self.senses[sense].counts[period] as f64 / total.max(1) as f64
    }
}

impl Comparison {
    /// The indices of the words, ranked by their main pairs.
    pub(crate) fn words_by_change(&self) -> Vec<usize> {
        let main_pairs: Vec<usize> = self.words.iter().map(WordResult::main_pair).collect();
        let main_rows = self
            .ranking()
            .into_iter()
            .filter(|row| row.pair == main_pairs[row.word]);
        main_rows.map(|row| row.word).collect()
    }

    /// The periods' names for use in sentences. A bare number says little, so it gets its years.
    pub(crate) fn period_labels(&self) -> Vec<String> {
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
    pub(crate) fn story(&self, word: usize, period_labels: &[String]) -> String {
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
        let event = if figures.changed {
            self.change(result, pair)
        } else if figures.q > FALSE_DISCOVERY_RATE {
            "shows no clear change: a difference of this size could be chance".into()
        } else {
            "differs by more than chance, but too little to stand out from the ordinary drift of words".into()
        };
        format!("{span}, {name} {event}.")
    }

    fn change(&self, result: &WordResult, pair: usize) -> String {
        let (PairResult { gained, lost, .. }, [old, new]) =
            (&result.pairs[pair], self.run.pairs[pair].periods);
        let rise = |sense: usize| result.share(sense, new) - result.share(sense, old);
        let furthest = |senses: &[usize], sign: f64| {
            senses
                .iter()
                .copied()
                .max_by(|&a, &b| (sign * rise(a)).total_cmp(&(sign * rise(b))))
        };
        let all: Vec<usize> = (0..result.senses.len()).collect();
        let moved = |named: &[usize], sign: f64| {
            furthest(named, sign)
                .or(furthest(&all, sign).filter(|&sense| sign * rise(sense) >= NOTABLE_MOVE))
        };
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
            let [from, to] = [old, new].map(|period| 100.0 * result.share(sense, period));
            let verb = if to > from { "rose" } else { "fell" };
            format!(
                "sense {}{near} {verb} from {from:.0}% to {to:.0}%",
                sense + 1
            )
        };
        let mut clauses: Vec<String> = [moved(gained, 1.0), moved(lost, -1.0)]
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
pub(crate) fn warning(caution: Caution) -> &'static str {
    match caution {
        Caution::BecameName => {
            "The word is much more often a name in the later period. The difference may come from a person, place or body so called, rather than from a new meaning."
        }
        Caution::WasName => {
            "The word is much more often a name in the earlier period. The difference may come from a person, place or body so called, rather than from a lost meaning."
        }
        Caution::FormsDiffer => {
            "The word is mostly spelt or inflected differently in the two periods. The difference may follow its form rather than its meaning: compare the forms matched."
        }
        Caution::OneDocument => {
            "Most of the uses behind the difference come from one document. It may show one writer or one topic rather than the language of the time."
        }
    }
}

fn quoted(word: &str) -> String {
    format!("“{}”", isolated(word))
}

/// Keeps right-to-left text, and characters that set a direction, from reordering the figures and
/// words around them.
pub(crate) fn isolated(text: &str) -> String {
    let is_right_to_left = |c: char| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}' | '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}');
    let sets_direction = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text = text.replace(sets_direction, "");
    if text.contains(is_right_to_left) {
        format!("\u{2068}{text}\u{2069}")
    } else {
        text
    }
}
