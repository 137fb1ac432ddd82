//! Reading back what `extract` wrote. The tables decide which uses there are, and the side file
//! adds what it knows of those that are unchanged.

use std::path::Path;

use foldhash::HashMap;

use super::extract::{SideFile, damaged};
use super::rows::UseRow;
use super::write::{context_cell, one_line};
use crate::input::file_name;
use crate::{Input, Origin, Passage, ReadOptions, Result, Sample, Use, Word};

pub(super) struct Saved(Sample);

/// A word's uses by their identifier as written. A data set may repeat one.
type ByIdentifier<'a> = HashMap<String, Vec<(usize, &'a Use)>>;

impl Saved {
    pub fn find(inputs: &[Input]) -> Result<Option<Self>> {
        let [Input::Path(path)] = inputs else {
            return Ok(None);
        };
        let folder: &Path = path
            .parent()
            .filter(|_| file_name(path) == "data")
            .unwrap_or(path);
        match SideFile::<Sample>::read(folder)? {
            Some(side) if !side.sample.is_consistent() => Err(damaged(folder)),
            side => Ok(side.map(|side| Self(side.sample))),
        }
    }

    fn index<'a>(&self, word: &'a Word) -> ByIdentifier<'a> {
        let mut uses = ByIdentifier::default();
        for (index, word_use) in word.uses.iter().enumerate() {
            let identifier = one_line(&self.0.identifier_of(word, word_use));
            uses.entry(identifier.trim().to_owned())
                .or_default()
                .push((index, word_use));
        }
        uses
    }

    /// Marks the rows that are as they were written, so that nothing repairs or respells them.
    pub fn mark_unchanged(&self, rows: &mut [UseRow]) {
        let words: HashMap<&str, &Word> = self
            .0
            .words
            .iter()
            .map(|word| (&*word.name, word))
            .collect();
        for rows in rows.chunk_by_mut(|a, b| a.word == b.word) {
            let uses = words
                .get(&*rows[0].word)
                .map(|word| self.index(word))
                .unwrap_or_default();
            for row in rows {
                let is_same = |saved: &&Use| {
                    let (context, offsets) =
                        context_cell(&self.0.passage_of(saved).text, saved.span);
                    row.offsets == Some(offsets)
                        && context.trim_matches([' ', '"']) == row.context.trim_matches([' ', '"'])
                };
                let candidates = row
                    .details
                    .identifier
                    .as_ref()
                    .and_then(|identifier| uses.get(identifier));
                if let Some(saved) = candidates
                    .into_iter()
                    .flatten()
                    .map(|(_, saved)| *saved)
                    .find(is_same)
                {
                    row.context.clone_from(&self.0.passage_of(saved).text);
                    (row.span, row.repaired, row.unchanged) = (saved.span, false, true);
                }
            }
        }
    }

    /// `read` is the sample that the tables give alone. It stands if it has other periods.
    pub fn restore(self, read: Sample, options: &ReadOptions) -> Sample {
        let position = |name: &str| {
            self.0
                .periods
                .iter()
                .position(|saved| one_line(&saved.name) == name)
        };
        let periods: Option<Vec<usize>> = read
            .periods
            .iter()
            .map(|period| position(&period.name))
            .collect();
        let is_whole = |periods: &Vec<usize>| {
            options.periods.is_empty() || periods.iter().copied().eq(0..self.0.periods.len())
        };
        let Some(periods) = periods.filter(is_whole) else {
            return read;
        };
        let mut sample = Sample {
            words: Vec::new(),
            ..self.0.clone()
        };
        let mut read_words: HashMap<&str, &Word> =
            read.words.iter().map(|word| (&*word.name, word)).collect();
        for saved in &self.0.words {
            match read_words.remove(&*saved.name) {
                Some(word) => self.add_word(&mut sample, saved, word, &read, &periods),
                None if saved.uses.is_empty() && options.words.is_empty() => {
                    sample.words.push(saved.clone())
                }
                None => {}
            }
        }
        for word in read
            .words
            .iter()
            .filter(|word| read_words.contains_key(&*word.name))
        {
            let zeros = sample.periods.len();
            let added = Word {
                name: word.name.clone(),
                lemma: word.lemma.clone(),
                name_shares: vec![0.0; zeros],
                ..Word::default()
            };
            self.add_word(&mut sample, &added, word, &read, &periods);
        }
        sample.min_uses = options.min_uses.unwrap_or(sample.min_uses);
        sample.skipped.extend(read.skipped);
        sample.drop_unused();
        sample
    }

    fn add_word(
        &self,
        sample: &mut Sample,
        saved: &Word,
        word: &Word,
        read: &Sample,
        periods: &[usize],
    ) {
        let mut unclaimed = self.index(saved);
        let mut uses: Vec<(usize, Use)> = Vec::new();
        for word_use in &word.uses {
            let (passage, period) = (read.passage_of(word_use), periods[read.period_of(word_use)]);
            let candidates = unclaimed
                .entry(read.identifier_of(word, word_use))
                .or_default();
            let in_period = |saved: &Use| self.0.period_of(saved) == period;
            let is_same = |saved: &Use| {
                in_period(saved)
                    && saved.span == word_use.span
                    && self.0.passage_of(saved).text == passage.text
            };
            if let Some(at) = candidates.iter().position(|(_, saved)| is_same(saved)) {
                let (index, saved) = candidates.remove(at);
                uses.push((index, saved.clone()));
                continue;
            }
            // An edited row stays in its document, and a new row is a document of its own.
            let (document, position) = match candidates.iter().find(|(_, saved)| in_period(saved)) {
                Some((_, saved)) => (
                    self.0.passage_of(saved).document,
                    self.0.passage_of(saved).position,
                ),
                None => {
                    sample.documents.push(crate::Document {
                        period: period as u32,
                        ..read.document_of(word_use).clone()
                    });
                    (sample.documents.len() as u32 - 1, 0)
                }
            };
            uses.push((
                usize::MAX,
                Use {
                    passage: sample.passages.len() as u32,
                    ..word_use.clone()
                },
            ));
            sample.passages.push(Passage {
                document,
                position,
                ..passage.clone()
            });
        }
        uses.sort_by_key(|(index, _)| *index);
        let mut restored = Word {
            uses: uses.into_iter().map(|(_, word_use)| word_use).collect(),
            ..saved.clone()
        };
        // Counts from a corpus still hold after an edit; those of a table are its rows.
        if saved.counts.is_empty()
            || (self.0.origin == Origin::UseTables && restored.uses != saved.uses)
        {
            restored.counts = vec![0; sample.periods.len()];
            periods
                .iter()
                .zip(&word.counts)
                .for_each(|(&period, &count)| restored.counts[period] = count);
        }
        sample.words.push(restored);
    }
}
