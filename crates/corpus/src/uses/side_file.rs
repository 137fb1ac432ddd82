//! The JSON file beside extracted uses: counts, background sentences, and how the rows hang together.
//!
//! People delete rows before they share a folder, so nothing that a row says is in this file, not
//! even as a background sentence. Its place is blank, and is filled from the tables on reading.
//! Format 1 held the whole sample.

use std::io::BufReader;
use std::ops::Range;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::cells::safe_cell;
use super::rows::UseRow;
use super::trace::{RowTrace, Trace, fingerprint};
use super::write::{Context, FieldColumn};
use crate::error::{Error, Result};
use crate::location::Location;
use crate::sample::{Document, Passage, Sample, Use, Word};
use crate::text::sentences::Splitter;

const FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
pub(super) struct SideFile {
    format: u32,
    sample: Sample,
    /// For each word, for each use.
    #[serde(default)]
    traces: Vec<Vec<RowTrace>>,
    #[serde(default)]
    quotes: Vec<Quote>,
    #[serde(default)]
    fields: Vec<FieldColumn>,
}

/// A sentence that was cut from a background passage because a row has it too.
#[derive(Serialize, Deserialize)]
struct Quote {
    passage: usize,
    at: usize,
    /// The row's passage, and the sentence's place in it.
    source: usize,
    range: Range<usize>,
    /// Whether the two passages had the same lemmas, which were cut too.
    has_lemmas: bool,
}

pub(super) fn damaged(path: &Location) -> Error {
    Error::in_file(
        path.display(),
        "this is damaged or from another version; delete it to read the tables alone",
    )
}

pub(super) fn lemmas_of(passage: &Passage) -> Option<&str> {
    passage.annotation.as_ref()?.lemmas.as_deref()
}

fn set_lemmas(passage: &mut Passage, lemmas: Option<String>) {
    if let Some(annotation) = &mut passage.annotation {
        annotation.lemmas = lemmas;
    }
}

fn traces(sample: &Sample, for_durel: bool) -> Vec<Vec<RowTrace>> {
    let trace = |word, word_use: &Use| {
        let passage = sample.passage_of(word_use);
        RowTrace {
            identifier: fingerprint(&safe_cell(&sample.identifier_of(word, word_use))),
            context: Trace::of(&passage.text, for_durel),
            offsets: Context::new(&passage.text, for_durel).offsets(word_use.span),
            lemmas: lemmas_of(passage).map(|lemmas| Trace::of(lemmas, false)),
        }
    };
    sample
        .words
        .iter()
        .map(|word| {
            word.uses
                .iter()
                .map(|word_use| trace(word, word_use))
                .collect()
        })
        .collect()
}

/// For each passage, whether a row has it.
fn in_rows(sample: &Sample) -> Vec<bool> {
    let mut in_row = vec![false; sample.passages.len()];
    sample
        .words
        .iter()
        .flat_map(|word| &word.uses)
        .for_each(|word_use| in_row[word_use.passage as usize] = true);
    in_row
}

/// The sentences that background passages share with rows, in order.
fn quotes(sample: &Sample, in_row: &[bool]) -> Vec<Quote> {
    let mut uses = sample.words.iter().flat_map(|word| &word.uses);
    let has_neighbours = uses.any(|word_use| {
        word_use
            .details
            .as_ref()
            .is_some_and(|details| details.sentence.is_some())
    });
    let splitter = Splitter::new(
        sample
            .periods
            .first()
            .and_then(|period| period.language.as_deref()),
    );
    let sentences = |passage: usize| {
        let (text, mut ranges) = (&*sample.passages[passage].text, Vec::new());
        if has_neighbours {
            splitter.split(text, &mut ranges)
        } else {
            ranges.push(0..text.len())
        }
        ranges
            .into_iter()
            .map(move |range| (&text[range.clone()], passage, range))
    };
    let background = || {
        sample
            .background
            .iter()
            .map(|&passage| passage as usize)
            .filter(|&passage| !in_row[passage])
            .flat_map(sentences)
    };
    let mut sources: HashMap<&str, Option<(usize, Range<usize>)>> =
        background().map(|(text, ..)| (text, None)).collect();
    for (text, passage, range) in (0..in_row.len())
        .filter(|&passage| in_row[passage])
        .flat_map(sentences)
    {
        if let Some(source @ None) = sources.get_mut(text) {
            *source = Some((passage, range));
        }
    }
    let quote = |(text, passage, own): (&str, usize, Range<usize>)| {
        let (source, range) = sources[text].clone()?;
        let has_lemmas =
            lemmas_of(&sample.passages[passage]) == lemmas_of(&sample.passages[source]);
        Some(Quote {
            passage,
            at: own.start,
            source,
            range,
            has_lemmas,
        })
    };
    background().filter_map(quote).collect()
}

impl SideFile {
    pub fn of(whole: &Sample, fields: Vec<FieldColumn>) -> Self {
        let (mut sample, in_row) = (whole.clone(), in_rows(whole));
        // The rarest words would tell of the rows that hold them.
        sample.left_out.clear();
        let quotes = quotes(whole, &in_row);
        let mut has_own_text = vec![false; sample.documents.len()];
        for (passage, &in_row) in sample.passages.iter_mut().zip(&in_row) {
            has_own_text[passage.document as usize] |= !in_row;
            if in_row {
                passage.text.clear();
                set_lemmas(passage, None);
            }
        }
        for quote in quotes.iter().rev() {
            let passage = &mut sample.passages[quote.passage];
            passage.text.drain(quote.at..quote.at + quote.range.len());
            if quote.has_lemmas {
                set_lemmas(passage, None);
            }
        }
        for (document, _) in sample
            .documents
            .iter_mut()
            .zip(has_own_text)
            .filter(|(_, has_own_text)| !has_own_text)
        {
            *document = Document {
                period: document.period,
                group: document.group,
                stratum: document.stratum,
                ..Document::default()
            };
        }
        let details = sample
            .words
            .iter_mut()
            .flat_map(|word| &mut word.uses)
            .filter_map(|word_use| word_use.details.as_mut());
        details
            .filter_map(|details| details.identifier.as_mut())
            .for_each(String::clear);
        Self {
            format: FORMAT,
            sample,
            traces: traces(whole, true),
            quotes,
            fields,
        }
    }

    pub fn read(path: &Location) -> Result<Self> {
        match serde_json::from_reader::<_, Self>(BufReader::new(path.open()?)) {
            Ok(side) if side.format == 1 && side.sample.is_consistent() => Ok(Self {
                traces: traces(&side.sample, false),
                ..side
            }),
            Ok(side) if side.format == FORMAT => Ok(side),
            _ => Err(damaged(path)),
        }
    }

    /// The sample with the text of the rows that are unchanged, and the traces of its uses.
    /// Those rows get their exact text back. `None` if this file is damaged.
    pub fn fill(mut self, rows: &mut [UseRow]) -> Option<(Sample, Vec<Vec<RowTrace>>)> {
        // The uses not yet claimed by a row, by word and identifier.
        let mut unclaimed: HashMap<(String, u64), Vec<(usize, usize)>> = HashMap::default();
        let traces = std::mem::take(&mut self.traces);
        for (word, (saved, traces)) in self.sample.words.iter().zip(&traces).enumerate() {
            for (index, trace) in traces.iter().enumerate() {
                unclaimed
                    .entry((saved.name.clone(), trace.identifier))
                    .or_default()
                    .push((word, index));
            }
        }
        let mut is_described = vec![self.format == 1; self.sample.documents.len()];
        let as_written = |word: &Word| (safe_cell(&word.name).trim().to_owned(), word.name.clone());
        let mut names: HashMap<String, String> = self.sample.words.iter().map(as_written).collect();
        names.extend(
            self.sample
                .words
                .iter()
                .map(|word| (word.name.clone(), word.name.clone())),
        );
        for row in rows {
            if let Some(name) = names.get(&row.word) {
                row.word.clone_from(name);
            }
            let description = self.rename_fields(row);
            let identifier = fingerprint(row.details.identifier.as_deref().unwrap_or_default());
            let Some(candidates) = unclaimed.get_mut(&(row.word.clone(), identifier)) else {
                continue;
            };
            let recover = |(at, &(word, index)): (usize, &(usize, usize))| {
                let trace = &traces[word][index];
                let is_placed = row
                    .offsets
                    .is_some_and(|offsets| [offsets.start, offsets.end] == trace.offsets);
                Some((
                    at,
                    trace.context.recover(&row.context).filter(|_| is_placed)?,
                ))
            };
            let described = match candidates.iter().enumerate().find_map(recover) {
                Some((at, text)) => {
                    let (word, index) = candidates.remove(at);
                    self.fill_use((word, index), &traces[word][index], text, row)?;
                    vec![(word, index)]
                }
                None => candidates.clone(),
            };
            for (word, index) in described {
                let passage = self.sample.words[word].uses.get(index)?.passage;
                let document = self.sample.passages.get(passage as usize)?.document as usize;
                if !*is_described.get(document)? {
                    is_described[document] = row.unchanged;
                    self.sample.documents[document] = Document {
                        name: description
                            .clone()
                            .or(row.details.identifier.clone())
                            .unwrap_or_default(),
                        date: row.date.clone(),
                        fields: row.fields.clone(),
                        ..std::mem::take(&mut self.sample.documents[document])
                    };
                }
            }
        }
        self.fill_background()?;
        let is_whole = self.sample.words.len() == traces.len() && self.is_consistent();
        is_whole.then_some((self.sample, traces))
    }

    /// Gives a row's fields the names that they had, and takes out that of its document.
    fn rename_fields(&self, row: &mut UseRow) -> Option<String> {
        let description = row.fields.get("description").map(String::from);
        let name = |header: &str| {
            let column = self.fields.iter().find(|column| column.header == header);
            column.map_or(header, |column| &column.name).to_owned()
        };
        let own = row
            .fields
            .iter()
            .filter(|(header, _)| *header != "description");
        row.fields = own.map(|(header, value)| (name(header), value)).collect();
        row.document = row.document.take().or(description.clone());
        description
    }

    fn fill_use(
        &mut self,
        (word, index): (usize, usize),
        trace: &RowTrace,
        text: String,
        row: &mut UseRow,
    ) -> Option<()> {
        let saved = self.sample.words[word].uses.get_mut(index)?;
        let passage = self.sample.passages.get_mut(saved.passage as usize)?;
        text.get(saved.span.range())?;
        if let Some(lemmas) = trace
            .lemmas
            .as_ref()
            .zip(row.annotation.lemmas.as_ref())
            .and_then(|(trace, cell)| trace.recover(cell))
        {
            set_lemmas(passage, Some(lemmas));
        }
        if let Some(details) = saved
            .details
            .as_mut()
            .filter(|details| details.identifier.is_some())
        {
            details.identifier.clone_from(&row.details.identifier);
        }
        row.details.sentence = saved.details.as_ref().and_then(|details| details.sentence);
        (row.span, row.repaired, row.unchanged) = (saved.span, false, true);
        row.context.clone_from(&text);
        passage.text = text;
        Some(())
    }

    /// A background passage goes with any row that it shares a sentence with.
    fn fill_background(&mut self) -> Option<()> {
        let passages = &mut self.sample.passages;
        for quotes in self.quotes.chunk_by(|a, b| a.passage == b.passage) {
            for quote in quotes {
                let source = passages.get(quote.source)?.clone();
                let passage = passages.get_mut(quote.passage)?;
                let Some(sentence) = source
                    .text
                    .get(quote.range.clone())
                    .filter(|_| passage.text.is_char_boundary(quote.at))
                else {
                    passage.text.clear();
                    break;
                };
                passage.text.insert_str(quote.at, sentence);
                if quote.has_lemmas {
                    set_lemmas(passage, lemmas_of(&source).map(String::from));
                }
            }
        }
        self.sample.background.retain(|&passage| {
            passages
                .get(passage as usize)
                .is_none_or(|passage| !passage.text.is_empty())
        });
        // The column of lemmas may have been edited or deleted.
        for word_use in self.sample.words.iter_mut().flat_map(|word| &mut word.uses) {
            let has_lemmas = lemmas_of(passages.get(word_use.passage as usize)?).is_some();
            word_use
                .details
                .iter_mut()
                .for_each(|details| details.lemma_span = details.lemma_span.filter(|_| has_lemmas));
        }
        Some(())
    }

    /// The uses whose rows are gone have no text for their spans to lie in.
    fn is_consistent(&self) -> bool {
        let mut left = self.sample.clone();
        for word in &mut left.words {
            word.uses
                .retain(|word_use| !self.sample.passage_of(word_use).text.is_empty());
        }
        left.is_consistent()
    }
}
