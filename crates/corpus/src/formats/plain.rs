//! Plain text. A file is one document.

use super::format::Format;
use super::gutenberg::Book;
use super::numbered;
use super::sink::{Body, CHUNK_BYTES, Heading, Sink};
use crate::error::{Error, Result};
use crate::lines::Lines;
use crate::location::Location;
use crate::options::ReadOptions;
use crate::table::facts::choose;
use crate::table::names::TEXT;
use crate::table::starts_with_record;

/// Reads a file, unless it proves to be in another format, which is then returned.
pub(super) fn read(
    path: &Location,
    options: &ReadOptions,
    sink: &mut dyn Sink,
) -> Result<Option<Format>> {
    let mut lines = Lines::open(path, options.text_encoding()?)?;
    // A file that is in no period need not be readable.
    let first = lines.next_stretch(CHUNK_BYTES);
    let start = first
        .as_ref()
        .ok()
        .and_then(Option::as_deref)
        .unwrap_or_default();
    if let Some(format) = true_format(start, options) {
        return Ok(Some(format));
    }
    let mut heading = Heading::default();
    let mut book = Book::recognise(start, &mut heading, sink);
    if sink.begin(heading)? {
        let mut stretch = first?;
        while let Some(mut text) = stretch {
            if memchr::memchr_iter(0, text.as_bytes()).count() > 2 + text.len() / 10 {
                return Err(Error::in_file(
                    path.display(),
                    "this is not text, or it is UTF-16 and needs --encoding utf-16le",
                ));
            }
            if let Some(book) = &mut book {
                text = book.own_text(&text);
            }
            sink.push(Body::Text(text))?;
            stretch = lines.next_stretch(CHUNK_BYTES)?;
        }
    }
    Ok(None)
}

fn true_format(start: &str, options: &ReadOptions) -> Option<Format> {
    let opens_with = |tag: &str| {
        start
            .trim_start()
            .get(..tag.len())
            .is_some_and(|own| own.eq_ignore_ascii_case(tag))
    };
    if starts_with_record(start.as_bytes()) {
        Some(Format::Records)
    } else if opens_with("<!doctype html") || opens_with("<html") {
        Some(Format::Html)
    } else {
        memchr::memchr(b'\t', start.as_bytes())?;
        tabbed_format(start, options)
            .or_else(|| numbered::is_numbered(start).then_some(Format::Numbered))
    }
}

/// Spreadsheets and taggers both save their tab-separated columns as `.txt`.
fn tabbed_format(start: &str, options: &ReadOptions) -> Option<Format> {
    let is_markup = |line: &str| line.starts_with(['#', '<']) || line.starts_with("@@");
    let lines = start
        .lines()
        .filter(|line| !line.trim().is_empty() && !is_markup(line.trim()));
    let rows: Vec<Vec<&str>> = lines
        .take(40)
        .map(|line| line.splitn(50, '\t').map(str::trim).collect())
        .collect();
    let is_token = |row: &&Vec<&str>| {
        row.len() > 2 && !row[0].is_empty() && row.iter().all(|cell| cell.split(' ').count() <= 2)
    };
    let header: Vec<String> = rows.first()?.iter().map(|cell| cell.to_string()).collect();
    if 10 * rows.iter().filter(is_token).count() < 9 * rows.len() {
        let text = choose(&header, &options.text_column, &TEXT).filter(|_| header.len() > 1);
        return text.map(|_| Format::Records);
    }
    let is_conllu = header.len() == 10 && header[0].split('-').next() == Some("1");
    Some(if is_conllu {
        Format::Conllu
    } else {
        Format::Vrt
    })
}
