//! Plain text. A file is one document.

use std::mem::{replace, take};
use std::path::Path;

use super::{BLOCK_BYTES, Body, Format, Heading, Sink, records};
use crate::lines::Lines;
use crate::text::{cut_point, ends_sentence};
use crate::{Error, ReadOptions, Result};

/// Reads a file, unless it proves to be in another format, which is then returned.
pub(super) fn read(
    path: &Path,
    options: &ReadOptions,
    sink: &mut dyn Sink,
) -> Result<Option<Format>> {
    let mut lines = Lines::open(path, options.text_encoding()?)?;
    let mut rest = String::new();
    let first = next_block(&mut lines, &mut rest);
    if let Some(format) = first
        .as_ref()
        .ok()
        .and_then(|text| true_format(text.as_ref()?, options))
    {
        return Ok(Some(format));
    }
    if sink.begin(Heading::default())? {
        let mut block = first?;
        while let Some(text) = block {
            if memchr::memchr_iter(0, text.as_bytes()).count() > 2 + text.len() / 10 {
                return Err(Error::in_file(
                    path.display(),
                    "this is not text, or it is UTF-16 and needs --encoding utf-16le",
                ));
            }
            sink.push(Body::Text(text))?;
            block = next_block(&mut lines, &mut rest)?;
        }
    }
    Ok(None)
}

/// Text up to the end of a paragraph or sentence. `text` keeps what was read beyond that.
fn next_block(lines: &mut Lines, text: &mut String) -> Result<Option<String>> {
    while let Some((piece, ends_line)) = lines.next_piece(BLOCK_BYTES)? {
        text.push_str(piece);
        if !ends_line {
            let rest = text.split_off(cut_point(text, text.len()));
            return Ok(Some(replace(text, rest)));
        }
        text.push('\n');
        let is_break = || piece.trim().is_empty() || ends_sentence(piece);
        if text.len() >= BLOCK_BYTES && (is_break() || text.len() >= 2 * BLOCK_BYTES) {
            break;
        }
    }
    Ok(Some(take(text)).filter(|text| !text.is_empty()))
}

/// Spreadsheets and taggers both save their tab-separated columns as `.txt`.
fn true_format(start: &str, options: &ReadOptions) -> Option<Format> {
    memchr::memchr(b'\t', start.as_bytes())?;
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
        let text = records::text_column(&header, options).filter(|_| header.len() > 1);
        return text.map(|_| Format::Records);
    }
    let is_conllu = header.len() == 10 && header[0].split('-').next() == Some("1");
    Some(if is_conllu {
        Format::Conllu
    } else {
        Format::Vrt
    })
}
