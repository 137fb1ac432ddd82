//! Comma-, semicolon- and tab-separated text.
//!
//! Word Usage Graph files are tab-separated and unquoted, while spreadsheets quote theirs. A CSV
//! library must be told which it has, and loses rows when told wrongly, so this decides by cell.

use std::collections::VecDeque;

use super::header::{TOP_ROWS, find_header};
use super::row::{Row, RowVisitor};
use crate::error::{Error, Result};
use crate::limits;
use crate::lines::{Lines, TextEncoding};
use crate::location::Location;

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
/// Stands in for the separator of a table with one column.
const NO_SEPARATOR: char = '\n';

pub(super) fn visit(
    path: &Location,
    known: &[&str],
    encoding: TextEncoding,
    each: &mut RowVisitor,
) -> Result<Vec<String>> {
    let mut records = Records {
        lines: Some(Lines::open(path, encoding)?),
        file: path.display().to_string(),
        ..Records::default()
    };
    let header = records.read_header(known)?;
    while let Some(row) = records.next()? {
        let is_fence = row.get(0).starts_with("```") && row.cells.len() == 1;
        if row.is_blank() || is_fence {
            continue;
        }
        let extra = row
            .cells
            .iter()
            .skip(header.len())
            .any(|cell| !cell.trim().is_empty());
        if extra && !header.is_empty() {
            let (cells, columns) = (row.cells.len(), header.len());
            let message = format!(
                "the row has {cells} cells and the header {columns}; a cell with {:?} in it needs quotes around it",
                records.separator
            );
            return Err(Error::at_line(&records.file, row.line, message));
        }
        if !each(&header, row)? {
            break;
        }
    }
    Ok(header)
}

#[derive(Default)]
struct Records {
    file: String,
    lines: Option<Lines>,
    /// Lines read but not yet taken.
    ahead: VecDeque<String>,
    taken: u64,
    separator: char,
    /// The header's cells, or 0.
    width: usize,
    /// The header is in quotes, so quotes around a cell are never its text.
    always_quoted: bool,
}

/// A quoted cell, and the line ahead and the offset where it ends.
struct Quoted {
    text: String,
    line: usize,
    end: usize,
}

impl Records {
    /// Whether there is a line `index` ahead.
    fn reach(&mut self, index: usize) -> Result<bool> {
        while let Some(lines) = self.lines.as_mut().filter(|_| self.ahead.len() <= index) {
            match lines.next_line()? {
                Some(line) => self.ahead.push_back(line.to_owned()),
                None => self.lines = None,
            }
        }
        Ok(index < self.ahead.len())
    }

    /// Chooses the separator, and moves past the header if there is one.
    fn read_header(&mut self, known: &[&str]) -> Result<Vec<String>> {
        while self.ahead.len() < TOP_ROWS
            && self.ahead.iter().map(String::len).sum::<usize>() < 1 << 20
            && self.reach(self.ahead.len())?
        {}
        let top: Vec<&str> = self
            .ahead
            .iter()
            .map(|line| &line[..line.floor_char_boundary(1 << 16)])
            .collect();
        let split = |separator| {
            let row = |line: &&str| {
                let ahead = [line.to_string()].into();
                let mut alone = Records {
                    ahead,
                    separator,
                    ..Records::default()
                };
                alone.next().ok().flatten().unwrap_or_default()
            };
            top.iter().map(row).collect::<Vec<Row>>()
        };
        let splits = SEPARATORS.map(|separator| (separator, split(separator)));
        let headers = splits.iter().rev().filter_map(|(separator, rows)| {
            let (index, matches) = find_header(rows, known)?;
            Some((matches, *separator, index, &rows[index].cells))
        });
        let Some((_, separator, index, cells)) = headers.max_by_key(|h| (h.0, h.3.len())) else {
            let parted = |rows: &[Row]| rows.iter().filter(|row| row.cells.len() > 1).count();
            let best = splits.iter().rev().max_by_key(|(_, rows)| parted(rows));
            self.separator = best
                .filter(|(_, rows)| parted(rows) > 0)
                .map_or(',', |split| split.0);
            return Ok(Vec::new());
        };
        let header: Vec<String> = cells.iter().map(|name| name.trim().to_owned()).collect();
        self.separator = if header.len() > 1 {
            separator
        } else {
            NO_SEPARATOR
        };
        self.width = header.len();
        self.always_quoted = self.ahead[index].contains('"');
        self.ahead.drain(..=index);
        self.taken = index as u64 + 1;
        Ok(header)
    }

    fn next(&mut self) -> Result<Option<Row>> {
        if !self.reach(0)? {
            return Ok(None);
        }
        let mut row = Row::new(self.taken + 1, Vec::with_capacity(self.width));
        let (mut line, mut start) = (0, 0);
        loop {
            let end = match self.quoted_cell(line, start, row.cells.len())? {
                Some(cell) => {
                    if self.separator == '\t' && cell.line == line && !self.always_quoted {
                        let written = self.ahead[line][start..cell.end].to_owned();
                        row.quoted.push((row.cells.len(), written));
                    }
                    row.cells.push(cell.text);
                    line = cell.line;
                    cell.end
                }
                None => {
                    let rest = &self.ahead[line][start..];
                    let length = rest.find(self.separator).unwrap_or(rest.len());
                    row.cells.push(rest[..length].to_owned());
                    start + length
                }
            };
            if end == self.ahead[line].len() {
                break;
            }
            if row.cells.len() == limits::COLUMNS {
                let message = format!(
                    "there are more than the limit of {} columns",
                    limits::COLUMNS
                );
                return Err(Error::at_line(&self.file, row.line, message));
            }
            start = end + 1;
        }
        self.ahead.drain(..=line);
        self.taken += line as u64 + 1;
        Ok(Some(row))
    }

    fn is_whole_row(&self, line: usize) -> bool {
        self.ahead[line].matches('\t').count() + 1 == self.width
    }

    /// The cell at `start`, if it is quoted properly: its own quotes doubled, and nothing after it.
    fn quoted_cell(&mut self, first: usize, start: usize, column: usize) -> Result<Option<Quoted>> {
        let Some(inside) = self.ahead[first][start..]
            .trim_start_matches(' ')
            .strip_prefix('"')
        else {
            return Ok(None);
        };
        let (mut line, mut at) = (first, self.ahead[first].len() - inside.len());
        let tabs = self.separator == '\t';
        // In a line that has all its tabs, quotes hide none of them.
        let whole = tabs && first == 0 && self.is_whole_row(0);
        let mut text = String::new();
        loop {
            let rest = &self.ahead[line][at..];
            let quote = rest.find('"');
            let piece = &rest[..quote.unwrap_or(rest.len())];
            if whole && line == 0 && piece.contains('\t') {
                return Ok(None);
            }
            text.push_str(piece);
            if let Some(quote) = quote {
                let after = &rest[quote + 1..];
                if after.starts_with('"') {
                    text.push('"');
                    at += quote + 2;
                    continue;
                }
                let after = after.trim_start_matches(' ');
                let end = self.ahead[line].len() - after.len();
                let closed = after.is_empty() || after.starts_with(self.separator);
                return Ok(closed.then_some(Quoted { text, line, end }));
            }
            text.push('\n');
            (line, at) = (line + 1, 0);
            let more = text.len() <= limits::RECORD_BYTES && line < 1 << 20 && self.reach(line)?;
            if tabs
                && (!more
                    || self.width == 0
                    || (whole && (column + 1 < self.width || self.is_whole_row(line))))
            {
                return Ok(None);
            }
            if !more {
                let message = "a quote opens a cell, and nothing closes it within the file or the limit of 64 MiB";
                return Err(Error::at_line(&self.file, self.taken + 1, message));
            }
        }
    }
}
