//! Reading back extracted uses. The tables decide which uses there are, and the side file
//! adds what it knows of those that are unchanged.

use foldhash::HashMap;

use super::rows::UseRow;
use super::side_file::{SideFile, damaged};
use super::trace::{RowTrace, fingerprint};
use super::write::one_line;
use crate::error::Result;
use crate::location::Location;
use crate::options::ReadOptions;
use crate::sample::{Document, Origin, Passage, Sample, Use, Word};

/// The sample that was saved, with the text of the rows that are left, and each word's traces.
pub(super) struct Saved(Sample, Vec<Vec<RowTrace>>);

/// A word's uses by the fingerprint of their identifier. A data set may repeat one.
type ByIdentifier<'a> = HashMap<u64, Vec<(usize, &'a Use)>>;

impl Saved {
    /// Marks the rows that are as they were written, so that nothing repairs or respells them.
    pub fn read(side_file: &Location, rows: &mut [UseRow]) -> Result<Self> {
        let filled = SideFile::read(side_file)?.fill(rows);
        filled
            .map(|(sample, traces)| Self(sample, traces))
            .ok_or_else(|| damaged(side_file))
    }

    fn index<'a>(word: &'a Word, traces: &[RowTrace]) -> ByIdentifier<'a> {
        let mut uses = ByIdentifier::default();
        for (index, (word_use, trace)) in word.uses.iter().zip(traces).enumerate() {
            uses.entry(trace.identifier)
                .or_default()
                .push((index, word_use));
        }
        uses
    }

    /// `read` is the sample that the tables give alone. It stands if it has other periods.
    pub fn restore(self, read: Sample, options: &ReadOptions) -> Sample {
        let position = |name: &str| {
            self.0
                .periods
                .iter()
                .position(|saved| one_line(&saved.name, false) == name)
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
        for (saved, traces) in self.0.words.iter().zip(&self.1) {
            match read_words.remove(&*saved.name) {
                Some(word) => self.add_word(&mut sample, (saved, traces), word, &read, &periods),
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
            self.add_word(&mut sample, (&added, &[]), word, &read, &periods);
        }
        sample.min_uses = options.min_uses.unwrap_or(sample.min_uses);
        sample.skipped.extend(read.skipped);
        sample.choices.extend(read.choices);
        sample.drop_unused();
        sample
    }

    fn add_word(
        &self,
        sample: &mut Sample,
        (saved, traces): (&Word, &[RowTrace]),
        word: &Word,
        read: &Sample,
        periods: &[usize],
    ) {
        let mut unclaimed = Self::index(saved, traces);
        let mut uses: Vec<(usize, Use)> = Vec::new();
        for word_use in &word.uses {
            let (passage, period) = (read.passage_of(word_use), periods[read.period_of(word_use)]);
            let candidates = unclaimed
                .entry(fingerprint(&read.identifier_of(word, word_use)))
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
                    sample.documents.push(Document {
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
