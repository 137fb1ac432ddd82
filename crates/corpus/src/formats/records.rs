//! Tables with a text in each row.

use std::mem::take;

use super::reddit::Reddit;
use super::sink::{Body, Heading, Sink};
use super::text_columns;
use crate::error::{Error, Result};
use crate::input::{Input, Source};
use crate::options::ReadOptions;
use crate::table::facts::{FactColumns, OtherColumns};
use crate::table::names::{IDENTIFIER, TEXT};
use crate::table::{Row, find_column, list_columns};

/// The rows, or bytes of them, that are seen before the text's column is chosen.
const FIRST_ROWS: usize = 1000;
const FIRST_BYTES: usize = 1 << 20;

pub(super) fn read(
    source: &Source,
    inputs: &[Input],
    options: &ReadOptions,
    sink: &mut dyn Sink,
) -> Result<()> {
    let wanted = options.text_column.as_deref();
    let known: Vec<&str> = wanted
        .into_iter()
        .chain(TEXT)
        .chain(FactColumns::known(options))
        .collect();
    let mut records = Records {
        source,
        options,
        sink,
        chosen: None,
        columns: None,
    };
    let (mut first, mut bytes) = (Vec::new(), 0);
    let header = source.visit_rows(inputs, &known, options, &mut |header, row| {
        if records.columns.is_some() {
            return records.send(header, row).map(|()| true);
        }
        bytes += row.cells.iter().map(String::len).sum::<usize>();
        first.push(row);
        if first.len() < FIRST_ROWS && bytes < FIRST_BYTES {
            return Ok(true);
        }
        records.start(header, &mut first)
    })?;
    if records.columns.is_none() && first.is_empty() {
        records.sink.skip_file("empty files", source.label());
        return Ok(());
    }
    let lacks =
        |what: String| Error::in_file(source.label(), format!("{what}; {}", list_columns(&header)));
    if records.columns.is_none() && !records.start(&header, &mut first)? {
        if source.named {
            let name = wanted.unwrap_or("text");
            return Err(lacks(format!(
                "there is no column {name:?} (name the text's with --text-column)"
            )));
        }
        let example = format!("{} ({})", source.label(), list_columns(&header));
        records
            .sink
            .skip_file("tables with no text column (see --text-column)", example);
        return Ok(());
    }
    match FactColumns::find(&header, options).missing(options) {
        Some(name) if options.metadata.is_none() => {
            Err(lacks(format!("there is no column {name:?}")))
        }
        _ => Ok(()),
    }
}

struct Records<'a> {
    source: &'a Source,
    options: &'a ReadOptions,
    sink: &'a mut dyn Sink,
    /// The text's column, if it had to be chosen among several.
    chosen: Option<usize>,
    columns: Option<Columns>,
}

/// The roles of the columns, which hold until a JSON record or a sheet brings more.
struct Columns {
    width: usize,
    texts: Vec<usize>,
    name: Option<usize>,
    facts: FactColumns,
    others: OtherColumns,
    reddit: Option<Reddit>,
}

impl Columns {
    fn find(header: &[String], chosen: Option<usize>, options: &ReadOptions) -> Self {
        let texts = chosen.map_or_else(
            || text_columns::candidates(header, options),
            |column| vec![column],
        );
        let name = find_column(header, &IDENTIFIER).filter(|name| !texts.contains(name));
        let facts = FactColumns::find(header, options);
        Self {
            width: header.len(),
            others: facts.others(
                header,
                &texts.iter().copied().chain(name).collect::<Vec<_>>(),
            ),
            reddit: Reddit::recognise(header)
                .filter(|_| options.text_column.as_deref() != Some("title")),
            texts,
            name,
            facts,
        }
    }
}

impl Records<'_> {
    /// Chooses the text's column and sends the first rows. False if there is none.
    fn start(&mut self, header: &[String], first: &mut Vec<Row>) -> Result<bool> {
        let candidates = text_columns::candidates(header, self.options);
        if candidates.is_empty() {
            return Ok(false);
        }
        let chosen = text_columns::choose(header, &candidates, first);
        if let Some((column, choice)) =
            chosen.map_err(|message| Error::in_file(self.source.label(), message))?
        {
            self.chosen = Some(column);
            self.sink.note(choice);
        }
        first
            .drain(..)
            .try_for_each(|row| self.send(header, row))
            .map(|()| true)
    }

    fn send(&mut self, header: &[String], mut row: Row) -> Result<()> {
        self.columns
            .take_if(|columns| columns.width != header.len());
        let columns = self
            .columns
            .get_or_insert_with(|| Columns::find(header, self.chosen, self.options));
        let heading = Heading {
            name: row.value(columns.name).map(String::from),
            line: Some(row.line),
            date: columns
                .facts
                .date(&row)
                .or(columns.facts.date.map(|_| String::new())),
            group: row.value(columns.facts.group).map(String::from),
            fields: columns.others.of(&row),
            is_row: true,
            ..Heading::default()
        };
        let filled = columns
            .texts
            .iter()
            .find(|&&column| !row.get(column).is_empty());
        let mut text = filled
            .map(|&column| take(&mut row.cells[column]))
            .unwrap_or_default();
        if let Some(reddit) = &columns.reddit {
            text = reddit.text(&row, &text);
        }
        if text.is_empty() {
            self.sink.skip(
                "rows with no text",
                format!("{}, line {}", self.source.label(), row.line),
            );
        } else if self.sink.begin(heading)? {
            self.sink.push(Body::Text(text))?;
        }
        Ok(())
    }
}
