//! One row of a table.

use serde::{Deserialize, Serialize};

use crate::error::Result;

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
