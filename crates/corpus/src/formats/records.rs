//! Tables with a text in each row.

use super::{Body, DATE, GROUP, Heading, IDENTIFIER, Sink, YEAR};
use crate::dates::Date;
use crate::input::Source;
use crate::table::{find_column, list_columns};
use crate::{Error, Input, ReadOptions, Result, Row};

const TEXT: [&str; 22] = [
    "text",
    "full_text",
    "content",
    "body",
    "sentence",
    "context",
    "article",
    "speech",
    "transcript",
    "paragraph",
    "tweet",
    "post",
    "comment",
    "message",
    "review",
    "abstract",
    "texts",
    "sentences",
    "contents",
    "texte",
    "texto",
    "testo",
];

/// The columns that say when and where a row's document belongs.
#[derive(Default)]
pub(crate) struct FactColumns {
    pub date: Option<usize>,
    year: Option<usize>,
    pub group: Option<usize>,
}

/// The column that an option names, or else the one with a usual name.
fn choose(header: &[String], option: &Option<String>, usual: &[&str]) -> Option<usize> {
    match option {
        Some(name) => find_column(header, &[name]),
        None => find_column(header, usual),
    }
}

pub(super) fn text_column(header: &[String], options: &ReadOptions) -> Option<usize> {
    choose(header, &options.text_column, &TEXT)
}

impl FactColumns {
    /// The names that mark a header row.
    pub fn known(options: &ReadOptions) -> Vec<&str> {
        let chosen = [&options.date_column, &options.group_column]
            .into_iter()
            .flatten();
        chosen
            .map(String::as_str)
            .chain(DATE)
            .chain(GROUP)
            .chain(IDENTIFIER)
            .collect()
    }

    pub fn find(header: &[String], options: &ReadOptions) -> Self {
        let year = find_column(header, &YEAR).filter(|_| options.date_column.is_none());
        Self {
            date: choose(header, &options.date_column, &DATE).or(year),
            year,
            group: choose(header, &options.group_column, &GROUP),
        }
    }

    /// The option whose column is missing, if any.
    pub fn missing<'a>(&self, options: &'a ReadOptions) -> Option<&'a String> {
        let date = options.date_column.as_ref().filter(|_| self.date.is_none());
        date.or(options
            .group_column
            .as_ref()
            .filter(|_| self.group.is_none()))
    }

    /// A year column settles a date that is missing, unreadable or says another year.
    pub fn date(&self, row: &Row) -> Option<String> {
        let (date, year) = (row.value(self.date), row.value(self.year));
        let year_of = |cell: Option<&str>| cell.and_then(Date::parse).map(Date::first_year);
        let overruled =
            date != year && year_of(year).is_some_and(|year| Some(year) != year_of(date));
        if overruled { year } else { date.or(year) }.map(String::from)
    }
}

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
    let (mut width, mut text, mut name, mut facts) = (0, None, None, FactColumns::default());
    let mut has_rows = false;
    let mut textless = Vec::new();
    let header = source.visit_rows(inputs, &known, options, &mut |header, mut row| {
        has_rows = true;
        if width != header.len() {
            width = header.len();
            text = text_column(header, options);
            name = find_column(header, &IDENTIFIER).filter(|&name| Some(name) != text);
            facts = FactColumns::find(header, options);
        }
        let Some(text) = text else {
            // A later JSON record may yet bring the column.
            textless.push(row.line);
            return Ok(textless.len() < 1000);
        };
        if row.get(text).is_empty() {
            textless.push(row.line);
        }
        for line in textless.drain(..) {
            sink.skip(
                "rows with no text",
                format!("{}, line {line}", source.label()),
            );
        }
        let heading = Heading {
            name: row.value(name).map(String::from),
            line: Some(row.line),
            date: facts.date(&row).or(facts.date.map(|_| String::new())),
            group: row.value(facts.group).map(String::from),
        };
        if !row.get(text).is_empty() && sink.begin(heading)? {
            sink.push(Body::Text(row.cells.swap_remove(text)))?;
        }
        Ok(true)
    })?;
    let lacks =
        |what: String| Error::in_file(source.label(), format!("{what}; {}", list_columns(&header)));
    match (text, facts.missing(options)) {
        _ if !has_rows => sink.skip("empty files", source.label()),
        (None, _) if !source.named => {
            sink.skip(
                "tables with no text column (see --text-column)",
                format!("{} ({})", source.label(), list_columns(&header)),
            );
        }
        (None, _) => {
            return Err(lacks(format!(
                "there is no column {:?} (name the text's with --text-column)",
                wanted.unwrap_or("text")
            )));
        }
        (_, Some(name)) if options.metadata.is_none() => {
            return Err(lacks(format!("there is no column {name:?}")));
        }
        _ => {}
    }
    Ok(())
}
