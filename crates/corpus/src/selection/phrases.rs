//! The phrases whose words are not to count as uses.

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::options::ReadOptions;
use crate::sample::ByteSpan;
use crate::skips::Skips;
use crate::text::case::{Case, HYPHENS};
use crate::text::{Spelling, word_spans};
use crate::word_list::{lemma_of, read_phrases};

/// Phrases are matched word for word, in any letter case, and with a hyphen for a space.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Exclusions {
    phrases: Vec<String>,
    /// Every start of a phrase, with the phrase's index if it is the whole.
    starts: HashMap<String, Option<usize>>,
    case: Case,
}

/// The phrases in a text, each with its index.
#[derive(Default)]
pub(crate) struct Stretches(Vec<(usize, ByteSpan)>);

/// How many uses each phrase has taken, by its index.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Excluded(BTreeMap<usize, u64>);

impl Exclusions {
    pub fn read(
        options: &ReadOptions,
        language: Option<&str>,
        spelling: &Spelling,
    ) -> Result<Self> {
        let mut exclusions = Self {
            case: Case::of(language),
            ..Self::default()
        };
        for phrase in read_phrases(options)? {
            let text = spelling.modernise(&phrase);
            let words: Vec<ByteSpan> = word_spans(&text).collect();
            let mut key = String::new();
            for index in 0..words.len() {
                exclusions.extend(&mut key, &text, &words, index);
                exclusions.starts.entry(key.clone()).or_default();
            }
            if let Some(whole @ None) = exclusions.starts.get_mut(&key) {
                *whole = Some(exclusions.phrases.len());
                exclusions.phrases.push(phrase);
            }
        }
        Ok(exclusions)
    }

    /// Adds a word to the key of those before it.
    fn extend(&self, key: &mut String, text: &str, words: &[ByteSpan], index: usize) {
        if !key.is_empty() {
            let gap = &text[words[index - 1].end as usize..words[index].start as usize];
            let marks = gap.trim();
            if marks.strip_prefix(HYPHENS) != Some("") {
                key.push_str(&marks.replace('’', "'"));
            }
            key.push(' ');
        }
        key.push_str(&self.case.lower(lemma_of(&text[words[index].range()])));
    }

    pub fn find(&self, text: &str) -> Stretches {
        let mut found = Stretches::default();
        if self.phrases.is_empty() {
            return found;
        }
        let (words, mut key) = (Vec::from_iter(word_spans(text)), String::new());
        for first in 0..words.len() {
            key.clear();
            for last in first..words.len() {
                self.extend(&mut key, text, &words, last);
                let Some(&whole) = self.starts.get(&key) else {
                    break;
                };
                let (start, end) = (words[first].start, words[last].end);
                found
                    .0
                    .extend(whole.map(|phrase| (phrase, ByteSpan { start, end })));
            }
        }
        found
    }

    pub fn report(&self, excluded: &Excluded, skips: &mut Skips) {
        for (index, phrase) in self.phrases.iter().enumerate() {
            match excluded.0.get(&index) {
                Some(&uses) => skips.add_many(
                    "uses inside a phrase of --exclude",
                    uses,
                    [format!("{phrase} ({uses})")],
                ),
                None => skips.add("phrases of --exclude that hold no use of a target", phrase),
            }
        }
    }
}

impl Stretches {
    /// The indices of the phrases that hold all of `span`.
    pub fn around(&self, span: ByteSpan) -> impl Iterator<Item = usize> {
        let holds =
            move |(_, own): &&(usize, ByteSpan)| own.start <= span.start && span.end <= own.end;
        self.0.iter().filter(holds).map(|(phrase, _)| *phrase)
    }

    pub fn hold(&self, span: ByteSpan) -> bool {
        self.around(span).next().is_some()
    }
}

impl Excluded {
    /// Whether the use at `span` is inside a phrase. If so it is counted, and only once.
    pub fn takes(&mut self, stretches: &Stretches, span: ByteSpan) -> bool {
        let mut is_taken = false;
        for phrase in stretches.around(span) {
            *self.0.entry(phrase).or_default() += u64::from(!is_taken);
            is_taken = true;
        }
        is_taken
    }

    pub fn merge(&mut self, other: Self) {
        for (phrase, uses) in other.0 {
            *self.0.entry(phrase).or_default() += uses;
        }
    }
}
