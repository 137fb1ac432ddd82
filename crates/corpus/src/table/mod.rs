//! Tables as people save them: CSV, TSV, xlsx, JSON, JSON Lines and Parquet.

mod arrow_schema;
mod delimited;
pub(crate) mod facts;
mod header;
mod json;
pub(crate) mod names;
mod nested;
mod parquet;
mod row;
mod xlsx;

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::file_names::{file_name, split_name};
use crate::lines::TextEncoding;
use crate::location::Location;
use crate::options::ReadOptions;
pub(crate) use header::{find_column, list_columns, name_key};
pub(crate) use json::starts_with_record;
pub use row::Row;
pub(crate) use row::RowVisitor;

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

/// Streams the rows of a file, and returns its header. `known` is as for [`Table::read`].
pub(crate) fn visit(
    path: &Location,
    known: &[&str],
    encoding: TextEncoding,
    each: &mut RowVisitor,
) -> Result<Vec<String>> {
    match &*split_name(&file_name(path)).1 {
        "xlsx" | "xlsm" => xlsx::visit(path, known, each),
        "json" | "jsonl" | "ndjson" => json::visit(path, known, encoding, each),
        "parquet" | "pq" => parquet::visit(path, known, each),
        "xls" | "ods" | "numbers" => Err(Error::in_file(
            path.display(),
            "save this spreadsheet as xlsx or CSV",
        )),
        _ if json::is_lines_of_records(path)? => json::visit(path, known, encoding, each),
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
        Self::read_encoded(&path.into(), known, None)
    }

    /// Reads a table that an option names.
    pub(crate) fn read_beside(path: &Path, known: &[&str], options: &ReadOptions) -> Result<Self> {
        Self::read_encoded(&path.into(), known, options.text_encoding()?)
    }

    pub(crate) fn read_encoded(
        path: &Location,
        known: &[&str],
        encoding: TextEncoding,
    ) -> Result<Self> {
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
