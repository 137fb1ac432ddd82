//! A number, a tab and a sentence on each line, as in the Leipzig Corpora Collection.
//!
//! The sentences come from many texts and in no order, so each is a document.

use std::collections::BTreeSet;

use super::sink::{Body, Heading, Sink};
use crate::error::Result;
use crate::lines::Lines;
use crate::location::Location;
use crate::options::ReadOptions;

/// A line's number and sentence, without the quotes that a spreadsheet may have put around both.
fn split(line: &str) -> Option<(&str, &str)> {
    let (number, sentence) = line.split_once('\t')?;
    let (number, sentence) = (number.trim(), sentence.trim());
    let (number, sentence) = unquoted(number)
        .zip(unquoted(sentence))
        .unwrap_or((number, sentence));
    let is_number = number.starts_with(char::is_numeric)
        && number.chars().all(|c| c.is_numeric() || ".E+".contains(c));
    is_number.then_some((number, sentence))
}

fn unquoted(cell: &str) -> Option<&str> {
    cell.strip_prefix('"')?.strip_suffix('"')
}

/// Whether most of the first lines have a number of their own, and no more columns.
pub(super) fn is_numbered(start: &str) -> bool {
    let lines = || {
        let filled = start.lines().filter(|line| !line.trim().is_empty());
        filled.take(50)
    };
    let numbers: BTreeSet<&str> = lines()
        .filter_map(split)
        .filter(|(_, sentence)| !sentence.contains('\t'))
        .map(|(number, _)| number)
        .collect();
    2 * numbers.len() > lines().count()
}

pub(super) fn read(path: &Location, options: &ReadOptions, sink: &mut dyn Sink) -> Result<()> {
    sink.note(
        "Files with a number and a tab before each line are read as lists of unrelated sentences."
            .into(),
    );
    let mut lines = Lines::open(path, options.text_encoding()?)?;
    loop {
        let heading = Heading {
            line: Some(lines.number + 1),
            is_row: true,
            ..Heading::default()
        };
        let Some(line) = lines.next_line()? else {
            return Ok(());
        };
        if !line.trim().is_empty() && sink.begin(heading)? {
            sink.push(Body::Text(
                split(line)
                    .map_or(line, |(_, sentence)| sentence)
                    .to_owned(),
            ))?;
        }
    }
}
