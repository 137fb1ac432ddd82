//! Tables as people save them: CSV, TSV, xlsx, JSON, JSON Lines and Parquet.

mod delimited;
mod header;
mod json;
mod parquet;
mod xlsx;

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::input::{file_name, split_name};
use crate::lines::TextEncoding;
use crate::{Error, ReadOptions, Result};

pub(crate) use header::{find_column, list_columns, name_key};

pub(crate) const EXTENSIONS: [&str; 10] = [
    "csv", "tsv", "tab", "xlsx", "xlsm", "json", "jsonl", "ndjson", "parquet", "pq",
];

/// A whole table in memory.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// What messages call it.
    pub name: String,
    /// Empty if no row looks like a header.
    pub header: Vec<String>,
    /// Without the header, what stands above it, and blank rows.
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// From 1.
    pub line: u64,
    pub cells: Vec<String>,
    /// Tab-separated cells that were in quotes, with the quotes: such a file may mean them as text.
    pub(crate) quoted: Vec<(usize, String)>,
}

/// Takes the header so far, which may grow, and a row. Returns whether to go on.
pub(crate) type RowVisitor<'a> = dyn FnMut(&[String], Row) -> Result<bool> + 'a;

/// Streams the rows of a file, and returns its header. `known` is as for [`Table::read`].
pub(crate) fn visit(
    path: &Path,
    known: &[&str],
    encoding: TextEncoding,
    each: &mut RowVisitor,
) -> Result<Vec<String>> {
    match &*split_name(&file_name(path)).1 {
        "xlsx" | "xlsm" => xlsx::visit(path, known, each),
        "json" | "jsonl" | "ndjson" => json::visit(path, known, encoding, each),
        "parquet" | "pq" => parquet::visit(path, each),
        "xls" | "ods" | "numbers" => Err(Error::in_file(
            path.display(),
            "save this spreadsheet as xlsx or CSV",
        )),
        _ => delimited::visit(path, known, encoding, each),
    }
}

impl Table {
    /// A table from memory, such as a data frame. Its rows are numbered from 1.
    pub fn new(name: impl Into<String>, header: Vec<String>, rows: Vec<Vec<String>>) -> Self {
        let rows = rows.into_iter().zip(1..);
        Self {
            name: name.into(),
            header,
            rows: rows.map(|(cells, line)| Row::new(line, cells)).collect(),
        }
    }

    /// Reads a file. The header is the row near the top that has most of the `known` column
    /// names, in any letter case. With no such row, every row is data.
    pub fn read(path: &Path, known: &[&str]) -> Result<Self> {
        Self::read_encoded(path, known, None)
    }

    /// Reads a table that an option names. `--encoding` describes the corpus, and a list typed
    /// today to go with an old corpus is likely to be UTF-8 all the same.
    pub(crate) fn read_beside(path: &Path, known: &[&str], options: &ReadOptions) -> Result<Self> {
        let encoding = options.text_encoding()?;
        Self::read(path, known).or_else(|_| Self::read_encoded(path, known, encoding))
    }

    fn read_encoded(path: &Path, known: &[&str], encoding: TextEncoding) -> Result<Self> {
        let mut rows = Vec::new();
        let header = visit(path, known, encoding, &mut |_, row| {
            rows.push(row);
            Ok(true)
        })?;
        let name = path.display().to_string();
        Ok(Self { name, header, rows })
    }

    /// The column with the first of `names` that the header has, whatever its case and spacing.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        find_column(&self.header, names)
    }

    /// As [`Table::column`], with an error that lists the columns found.
    pub fn require(&self, names: &[&str]) -> Result<usize> {
        self.column(names).ok_or_else(|| {
            let wanted = names.first().unwrap_or(&"");
            Error::in_file(
                &self.name,
                format!(
                    "there is no column {wanted:?}; {}",
                    list_columns(&self.header)
                ),
            )
        })
    }

    /// The rows of a two-column table: by these names, or else in order.
    pub(crate) fn pairs(&self, left: &[&str], right: &[&str]) -> Result<Vec<(String, String)>> {
        let columns = self.column(left).zip(self.column(right));
        let pair = |row: &Row| {
            let words: Vec<&str> = row.get(0).split_whitespace().collect();
            let (left, right) = columns.unwrap_or((0, 1));
            match (row.value(Some(left)), row.value(Some(right)), &words[..]) {
                (Some(a), Some(b), _) | (_, _, &[a, b]) => Ok((a.to_owned(), b.to_owned())),
                _ => Err(self.error(row, "the row needs two cells")),
            }
        };
        // A first row like "old,olde" is data that happens to hold a column's name.
        let first = Row::new(1, self.header.clone());
        let is_data = columns.is_none() && !self.header.is_empty();
        is_data
            .then_some(&first)
            .into_iter()
            .chain(&self.rows)
            .map(pair)
            .collect()
    }

    /// An error that names this table and the row's line.
    pub fn error(&self, row: &Row, message: impl std::fmt::Display) -> Error {
        Error::at_line(&self.name, row.line, message)
    }
}

impl Row {
    pub(crate) fn new(line: u64, cells: Vec<String>) -> Self {
        let quoted = Vec::new();
        Self {
            line,
            cells,
            quoted,
        }
    }

    /// A cell without the spaces around it; empty if the row is too short.
    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    /// A cell, if the column exists and the cell is not blank.
    pub fn value(&self, column: Option<usize>) -> Option<&str> {
        column
            .map(|column| self.get(column))
            .filter(|cell| !cell.is_empty())
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.trim().is_empty())
    }

    /// The ways to read a cell, the likeliest first. Spaces are kept, since offsets count them.
    pub(crate) fn readings(&self, column: usize) -> Vec<&str> {
        let cell = self.cells.get(column).map_or("", String::as_str);
        match self.quoted.iter().find(|(at, _)| *at == column) {
            Some((_, written)) if cell.contains('"') => vec![cell, written],
            Some((_, written)) => vec![written, cell],
            None => vec![cell],
        }
    }
}
