//! What a sense is called, and when it is first seen.

use sensedrift_analysis::findings::{Sense, SenseSource};
use sensedrift_corpus::{Origin, Use};

use super::comparison::Comparison;
use crate::places::Places;

const LABEL_WORDS: usize = 3;

/// A sense's earliest confident use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attestation {
    /// Into the word's uses.
    pub index: usize,
    /// Every use up to its period was read, so the corpus has no earlier one.
    pub in_corpus: bool,
}

impl Comparison {
    /// What the sense means: the user's gloss, or the other words that lie closest, or failing
    /// those the words near it.
    pub fn sense_label(&self, word: usize, sense: usize) -> String {
        let Sense {
            gloss,
            synonyms,
            context_words,
            name,
            source,
            ..
        } = &self.words[word].senses[sense];
        let first = |words: &[String]| words[..words.len().min(LABEL_WORDS)].join(", ");
        match gloss {
            Some(gloss) => gloss.clone(),
            None if *source == SenseSource::Given && !is_numbered(name) => name.clone(),
            None if synonyms.is_empty() && !context_words.is_empty() => {
                format!("near {}", first(context_words))
            }
            None => first(synonyms),
        }
    }

    pub fn first_attestation(&self, word: usize, sense: usize) -> Option<Attestation> {
        let index = self.words[word].senses[sense].first?;
        let (sample, word) = (&self.sample, &self.sample.words[word]);
        let last = sample.period_of(&word.uses[index]);
        let is_whole = |period: usize| {
            let sampled = word
                .uses
                .iter()
                .filter(|word_use| sample.period_of(word_use) == period);
            sampled.count() as u64 >= word.counts[period]
        };
        // Repeated sentences count as occurrences, and are sampled once.
        let read = &self.run.settings.read;
        let took_all = read.max_uses == Some(usize::MAX) && read.balance.is_none();
        let in_corpus =
            sample.origin != Origin::UseTables && (took_all || (0..=last).all(is_whole));
        Some(Attestation { index, in_corpus })
    }

    /// The mean date of each period's texts, if the periods follow each other.
    pub fn period_years(&self) -> Vec<Option<f64>> {
        let timeline = Places::of(&self.sample).timeline;
        (0..self.run.periods.len())
            .map(|period| timeline.middle(period))
            .collect()
    }

    pub fn year_of(&self, word_use: &Use) -> Option<i64> {
        Some(self.sample.document_of(word_use).year()?.floor() as i64)
    }
}

/// Whether it is a name that we gave.
pub(super) fn is_numbered(name: &str) -> bool {
    name.trim_start_matches("new-").parse::<u32>().is_ok()
}
