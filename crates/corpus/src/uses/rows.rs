//! One row of a use table.

use super::columns::{Columns, Position};
use super::target::{Located, OUTSIDE, locate, token_span};
use crate::error::excerpt;
use crate::fields::{Fields, plain_cell};
use crate::input::Source;
use crate::sample::{Annotation, ByteSpan, UseDetails};
use crate::selection::Labels;
use crate::skips::Skips;
use crate::table::Row;
use crate::text::spans::CharSpan;
use crate::text::tags::WordClass;
use crate::word_list::lemma_of;

const UNREADABLE: &str = "uses whose target position could not be read";

/// A use in its original spelling.
pub(super) struct UseRow {
    /// File and line, for messages.
    pub place: String,
    pub input: usize,
    /// The folder that holds the word's table, which may name a period.
    pub folder: Option<String>,
    pub word: String,
    pub context: String,
    /// Empty until the word is found, if the row does not say where it is.
    pub span: ByteSpan,
    pub form: Option<String>,
    /// As the table gives them.
    pub offsets: Option<CharSpan>,
    pub repaired: bool,
    /// As it was extracted, and so in modern spelling.
    pub unchanged: bool,
    pub date: Option<String>,
    pub group: Option<String>,
    pub document: Option<String>,
    pub fields: Fields,
    pub labels: Labels,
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
            let cell = row.value(column).map(|cell| plain_cell(cell).into_owned());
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
        let sentence = row
            .value(columns.sentence)
            .and_then(|offsets| sentence_span(&found, offsets));
        let tokens_around = sentence.map(|sentence| {
            let target = ByteSpan {
                start: found.span.start - sentence.start,
                end: found.span.end - sentence.start,
            };
            target.tokens_around(&found.context[sentence.range()])
        });
        let sentence = sentence.filter(|sentence| sentence.range() != (0..found.context.len()));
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
            form: cell(columns.form),
            fields: columns.others.of(row),
            labels: Labels::default(),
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
                sentence,
                original_form: None,
            },
        })
    }
}

/// `None` unless `sentence` gives offsets that hold the target.
fn sentence_span(found: &Located, sentence: &str) -> Option<ByteSpan> {
    let span = offsets(sentence)?.to_bytes(&found.context)?;
    (!found.span.range().is_empty() && span.start <= found.span.start && found.span.end <= span.end)
        .then_some(span)
}

/// `17:25`, or the first of several such.
pub(crate) fn offsets(cell: &str) -> Option<CharSpan> {
    let first = cell.split(';').next()?.trim_matches(['(', ')', '[', ']']);
    // A spreadsheet takes 17:25 for a time, and saves 17:25:00 or 05:25:00 PM.
    let half_day = |(mark, hours): (&str, u32)| Some((first.strip_suffix(mark)?.trim_end(), hours));
    let clock = [("AM", 0), ("PM", 12)].into_iter().find_map(half_day);
    let mut parts = clock.map_or(first, |(time, _)| time).split([':', ',', '-']);
    let (start, end) = (whole_number(parts.next()?)?, whole_number(parts.next()?)?);
    let start = clock.map_or(start, |(_, hours)| start % 12 + hours);
    parts
        .all(|seconds| seconds == "00")
        .then_some(CharSpan { start, end })
}

/// The target, or why there is none and the cell at fault.
fn find_target<'a>(
    row: &'a Row,
    columns: &Columns,
    lemma: &str,
) -> Result<Located, (&'static str, &'a str)> {
    let readings = row.readings(columns.context);
    if row.get(columns.context).is_empty() {
        return Err((
            "rows with no text",
            row.value(columns.word).unwrap_or_default(),
        ));
    }
    let at = |context: &str, span| Located {
        context: context.to_owned(),
        span,
        repaired: false,
        offsets: None,
    };
    let is_given = |position: &Position| match *position {
        Position::Hint(column) => offsets(row.get(column)).is_some(),
        Position::Offsets(column) | Position::StartAndEnd(column, _) | Position::Token(column) => {
            !row.get(column).is_empty()
        }
    };
    let (written, span) = match columns.position.filter(is_given) {
        None => return Ok(at(row.get(columns.context), ByteSpan::default())),
        Some(Position::Token(column)) => {
            let index = whole_number(row.get(column)).ok_or((UNREADABLE, row.get(column)))?;
            let located = |context: &&str| Some(at(context, token_span(context, index)?));
            return readings
                .iter()
                .find_map(located)
                .ok_or((OUTSIDE, row.get(column)));
        }
        Some(Position::StartAndEnd(start, end)) => {
            let pair = whole_number(row.get(start)).zip(whole_number(row.get(end)));
            (
                row.get(start),
                pair.map(|(start, end)| CharSpan { start, end }),
            )
        }
        Some(Position::Offsets(column) | Position::Hint(column)) => {
            (row.get(column), offsets(row.get(column)))
        }
    };
    locate(&readings, span.ok_or((UNREADABLE, written))?, lemma).map_err(|reason| (reason, written))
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
