//! One row of a use table.

use super::columns::{Columns, Position};
use super::target::{Located, OUTSIDE, locate, token_span};
use super::write::one_line;
use crate::error::excerpt;
use crate::input::Source;
use crate::skips::Skips;
use crate::text::WordClass;
use crate::{Annotation, ByteSpan, CharSpan, Row, UseDetails, lemma_of, nfc};

/// A use in its original spelling.
pub(super) struct UseRow {
    /// File and line, for messages.
    pub place: String,
    pub input: usize,
    /// The folder that holds the word's table, which may name a period.
    pub folder: Option<String>,
    pub word: String,
    pub context: String,
    pub span: ByteSpan,
    /// As the table gives them.
    pub offsets: Option<CharSpan>,
    pub repaired: bool,
    /// As `extract` wrote it, and so in modern spelling.
    pub unchanged: bool,
    pub date: Option<String>,
    pub group: Option<String>,
    pub document: Option<String>,
    pub annotation: Annotation,
    pub details: UseDetails,
}

/// `4` or `4.0`. Negative numbers, such as the noise cluster, give `None`.
pub(super) fn whole_number(cell: &str) -> Option<u32> {
    let number: f64 = cell.trim().parse().ok()?;
    (number.fract() == 0.0 && (0.0..1e9).contains(&number)).then_some(number as u32)
}

/// A sense may also be given by a name, which stands for an arbitrary number.
fn sense_number(cell: &str) -> Option<u32> {
    match cell.parse::<f64>() {
        Ok(_) => whole_number(cell),
        Err(_) => Some(xxhash_rust::xxh3::xxh3_64(cell.to_lowercase().as_bytes()) as u32),
    }
}

impl UseRow {
    pub fn parse(row: &Row, columns: &Columns, source: &Source, skips: &mut Skips) -> Option<Self> {
        let place = format!("{}, line {}", source.label(), row.line);
        let cell = |column| {
            let cell = row.value(column).map(|cell| nfc(one_line(cell).trim()));
            cell.filter(|cell| !cell.is_empty())
        };
        let word = cell(columns.word).unwrap_or_default();
        let found = match find_target(row, columns, lemma_of(&word)) {
            Ok(found) => found,
            Err((reason, written)) => {
                skips.add(reason, format!("{place} ({})", excerpt(written)));
                return None;
            }
        };
        let tokens = |text: &str| text.split_whitespace().count();
        let lemmas = columns.lemmas.and_then(|column| {
            let readings = row.readings(column);
            let aligned = readings
                .iter()
                .find(|lemmas| tokens(lemmas) == tokens(&found.context));
            Some(*aligned.unwrap_or(&readings[0])).filter(|lemmas| !lemmas.trim().is_empty())
        });
        let lemma_token = row.value(columns.lemma_token).and_then(whole_number);
        let lemma_span = lemmas
            .zip(lemma_token)
            .and_then(|(lemmas, index)| token_span(lemmas, index));
        let sentence = row.value(columns.sentence);
        let tokens_around = sentence.and_then(|offsets| tokens_around(&found, offsets));
        Some(Self {
            place,
            input: source.input,
            folder: None,
            context: found.context,
            span: found.span,
            offsets: found.offsets,
            repaired: found.repaired,
            unchanged: false,
            word,
            date: cell(columns.date),
            group: cell(columns.group),
            document: cell(columns.document),
            annotation: Annotation {
                lemmas: lemma_span.and(lemmas).map(String::from),
                names: row.value(columns.tags).map(count_names),
            },
            details: UseDetails {
                identifier: cell(columns.identifier),
                pos: cell(columns.pos),
                lemma_span,
                gold_cluster: row.value(columns.cluster).and_then(sense_number),
                tokens_around,
                sentence: None,
                original_form: None,
            },
        })
    }
}

/// `None` unless `sentence` gives offsets that hold the target.
fn tokens_around(found: &Located, sentence: &str) -> Option<[u32; 2]> {
    let (start, end) = sentence.split_once(':')?;
    let (start, end) = (whole_number(start)?, whole_number(end)?);
    let sentence = CharSpan { start, end }.to_bytes(&found.context)?;
    let target = ByteSpan {
        start: found.span.start.checked_sub(sentence.start)?,
        end: found.span.end - sentence.start,
    };
    (found.span.end <= sentence.end).then(|| target.tokens_around(&found.context[sentence.range()]))
}

/// The target, or why there is none and the cell at fault.
fn find_target<'a>(
    row: &'a Row,
    columns: &Columns,
    lemma: &str,
) -> Result<Located, (&'static str, &'a str)> {
    let readings = row.readings(columns.context);
    let (Position::Offsets(column) | Position::StartAndEnd(column, _) | Position::Token(column)) =
        columns.position;
    let written = row.get(column);
    let unreadable = ("uses whose target position could not be read", written);

    let (start, end) = match columns.position {
        Position::Token(_) => {
            let index = whole_number(written).ok_or(unreadable)?;
            let located = |context: &&str| {
                Some(Located {
                    context: context.to_string(),
                    span: token_span(context, index)?,
                    repaired: false,
                    offsets: None,
                })
            };
            return readings.iter().find_map(located).ok_or((OUTSIDE, written));
        }
        Position::StartAndEnd(_, end) => (written, row.get(end)),
        Position::Offsets(_) => {
            // A spreadsheet takes 17:25 for a time, and saves 17:25:00.
            let mut parts = written
                .trim_matches(['(', ')', '[', ']'])
                .split([':', ',', '-']);
            let pair = parts.next().zip(parts.next());
            pair.filter(|_| parts.all(|seconds| seconds == "00"))
                .ok_or(unreadable)?
        }
    };
    let (start, end) = whole_number(start)
        .zip(whole_number(end))
        .ok_or(unreadable)?;
    locate(&readings, CharSpan { start, end }, lemma).map_err(|reason| (reason, written))
}

/// Tags stand alone (`NE`, `np1_nn1`) or after their word (`Pipaón_PROPN`).
fn count_names(tags: &str) -> u32 {
    let is_name = |tag: &&str| {
        let after_word = tag
            .rsplit_once('_')
            .filter(|(_, tag)| tag.starts_with(char::is_uppercase));
        WordClass::of_tag(after_word.map_or(tag, |(_, tag)| tag)) == Some(WordClass::Name)
    };
    tags.split_whitespace().filter(is_name).count() as u32
}
