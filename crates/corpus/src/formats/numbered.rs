//! A number, a tab and a sentence on each line, as in the Leipzig Corpora Collection.
//!
//! The sentences come from many texts and in no order, so each is a document.

use super::sink::{Body, Heading, Sink};
use crate::error::Result;
use crate::lines::Lines;
use crate::location::Location;
use crate::options::ReadOptions;

fn split(line: &str) -> Option<(u64, &str)> {
    let (number, sentence) = line.split_once('\t')?;
    Some((number.trim().parse().ok()?, sentence))
}

/// Whether the first lines each have a number of their own, and no more columns.
pub(super) fn is_numbered(start: &str) -> bool {
    let mut numbers = std::collections::BTreeSet::new();
    let lines = start
        .lines()
        .map(str::trim_end)
        .filter(|line| !line.is_empty());
    let mut is_own =
        |(number, sentence): (u64, &str)| !sentence.contains('\t') && numbers.insert(number);
    lines
        .take(50)
        .all(|line| split(line).is_some_and(&mut is_own))
        && !numbers.is_empty()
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
