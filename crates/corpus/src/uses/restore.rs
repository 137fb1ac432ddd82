//! Reading back extracted uses. The tables decide which uses there are, and the side file
//! adds what it knows of those that are unchanged.

use foldhash::HashMap;

use super::cells::one_line;
use super::rows::UseRow;
use super::side_file::{SideFile, damaged};
use super::trace::{RowTrace, fingerprint};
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
        adopt_selection(&mut sample, &read, options);
        let mut read_words: HashMap<&str, &Word> =
            read.words.iter().map(|word| (&*word.name, word)).collect();
        for (saved, traces) in self.0.words.iter().zip(&self.1) {
            match read_words.remove(&*saved.name) {
                Some(word) => self.add_word(
                    &mut sample,
                    (saved, traces),
                    word,
                    (&read, &periods),
                    options,
                ),
                None if saved.uses.is_empty() && options.words.is_empty() => {
                    let mut word = saved.clone();
                    if options.by.is_some() || is_narrowed(options) {
                        word.group_counts =
                            vec![vec![0; sample.periods.len()]; sample.groups.len()];
                    }
                    sample.words.push(word)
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
                group_counts: vec![vec![0; zeros]; sample.groups.len()],
                ..Word::default()
            };
            self.add_word(&mut sample, (&added, &[]), word, (&read, &periods), options);
        }
        sample.min_uses = options.min_uses.unwrap_or(sample.min_uses);
        sample.skipped.extend(read.skipped);
        sample.left_out.extend(read.left_out);
        sample.choices.extend(read.choices);
        sample.drop_unused();
        sample
    }

    fn add_word(
        &self,
        sample: &mut Sample,
        (saved, traces): (&Word, &[RowTrace]),
        word: &Word,
        (read, periods): (&Sample, &[usize]),
        options: &ReadOptions,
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
        for ((_, restored), word_use) in uses.iter().zip(&word.uses) {
            let (own, index) = (
                read.document_of(word_use),
                sample.passage_of(restored).document,
            );
            let document = &mut sample.documents[index as usize];
            document.group = own.group.or(document.group);
            document.stratum = own.stratum.or(document.stratum);
        }
        uses.sort_by_key(|(index, _)| *index);
        let mut restored = Word {
            uses: uses.into_iter().map(|(_, word_use)| word_use).collect(),
            ..saved.clone()
        };
        // Counts from a corpus still hold after an edit; those of a table are its rows.
        let by_period = |counts: &Vec<u64>| {
            let mut all = vec![0; sample.periods.len()];
            (periods.iter().zip(counts)).for_each(|(&period, &count)| all[period] = count);
            all
        };
        if saved.counts.is_empty()
            || is_narrowed(options)
            || (self.0.origin == Origin::UseTables && restored.uses != saved.uses)
        {
            restored.counts = by_period(&word.counts);
        }
        if options.by.is_some() || is_narrowed(options) {
            restored.group_counts = word.group_counts.iter().map(by_period).collect();
        }
        sample.words.push(restored);
    }
}

/// Whether rows are left out in a way that the corpus's counts cannot follow.
fn is_narrowed(options: &ReadOptions) -> bool {
    !options.r#where.is_empty() || !options.exclude.is_empty()
}

/// The options' groups and strata take the place of those that were saved.
fn adopt_selection(sample: &mut Sample, read: &Sample, options: &ReadOptions) {
    if options.by.is_some() || is_narrowed(options) {
        sample.groups.clone_from(&read.groups);
        for group in &mut sample.groups {
            group.words = vec![None; sample.periods.len()];
        }
        sample
            .documents
            .iter_mut()
            .for_each(|document| document.group = None);
    }
    if options.balance.is_some() {
        sample
            .documents
            .iter_mut()
            .for_each(|document| document.stratum = None);
    }
    if is_narrowed(options) {
        sample
            .periods
            .iter_mut()
            .for_each(|period| period.words = None);
    }
}
