//! Finding the header row, and columns by name.

use foldhash::HashMap;

use super::row::Row;
use crate::error::excerpt;
use crate::limits;
use crate::text::nfc;

/// How many rows may stand above a header.
pub(super) const TOP_ROWS: usize = 30;

/// A column name without its case, spaces and punctuation.
pub(crate) fn name_key(name: &str) -> String {
    let name = nfc(&name[..name.floor_char_boundary(200)]).to_lowercase();
    name.chars().filter(|c| c.is_alphanumeric()).collect()
}

/// The column with the first of `names`, or else a nested one such as `meta.date`.
pub(crate) fn find_column(header: &[String], names: &[&str]) -> Option<usize> {
    let find = |keys: Vec<Option<String>>| {
        let position = |wanted: String| keys.iter().position(|key| key.as_ref() == Some(&wanted));
        names.iter().find_map(|name| position(name_key(name)))
    };
    find(header.iter().map(|name| Some(name_key(name))).collect())
        .or_else(|| find(header.iter().map(|name| nested_key(name)).collect()))
}

/// The last part of a nested name, unless it describes a person or something else than the document.
pub(super) fn nested_key(name: &str) -> Option<String> {
    const OTHERS: [&str; 17] = [
        "user", "author", "speaker", "editor", "owner", "person", "creator", "birth", "death",
        "modified", "updated", "accessed", "crawl", "scrape", "quoted", "media", "reply",
    ];
    let (outer, last) = name.rsplit_once('.')?;
    let outer = outer.to_lowercase();
    (!OTHERS.iter().any(|other| outer.contains(other))).then(|| name_key(last))
}

/// Ends a message about a missing column.
pub(crate) fn list_columns(header: &[String]) -> String {
    if header.is_empty() {
        return "no row near the top looks like a header".into();
    }
    let names: Vec<String> = header.iter().take(30).map(|name| excerpt(name)).collect();
    format!("the columns are {}", names.join(", "))
}

/// The index of the header among the top rows, and how many known names it has.
pub(super) fn find_header(rows: &[Row], known: &[&str]) -> Option<(usize, usize)> {
    let known: Vec<String> = known.iter().map(|name| name_key(name)).collect();
    let width = |row: &Row| {
        row.cells
            .iter()
            .filter(|cell| !cell.trim().is_empty())
            .count()
    };
    let mut best: Option<(usize, usize)> = None;
    for (index, row) in rows.iter().enumerate() {
        let keys: Vec<String> = row.cells.iter().map(|cell| name_key(cell)).collect();
        let matches = known.iter().filter(|name| keys.contains(name)).count();
        // One known name further down may be data, like "word" in a word list.
        let is_title = |above: &Row| {
            let set_apart = index > 0 && rows[index - 1].is_blank();
            width(above) < width(row)
                || (set_apart && (width(row) > 1 || above.get(0).contains(' ')))
        };
        let is_header = matches > 1 || (matches == 1 && rows[..index].iter().all(is_title));
        if is_header && best.is_none_or(|(_, most)| matches > most) {
            best = Some((index, matches));
        }
    }
    best
}

/// A header that grows as sheets or JSON records bring new names.
#[derive(Default)]
pub(super) struct GrowingHeader {
    pub names: Vec<String>,
    /// By [`name_key`], and by each spelling met, which saves making the key for every cell.
    columns: HashMap<String, usize>,
    spellings: HashMap<String, usize>,
}

impl GrowingHeader {
    /// Puts a value in the column of that name, unless it already has one.
    pub fn put(
        &mut self,
        cells: &mut Vec<String>,
        name: &str,
        value: String,
    ) -> Result<(), String> {
        let column = self.column(name)?;
        if cells.len() <= column {
            cells.resize(column + 1, String::new());
        }
        if cells[column].is_empty() {
            cells[column] = value;
        }
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.spellings.contains_key(name)
    }

    pub fn column(&mut self, name: &str) -> Result<usize, String> {
        if let Some(&column) = self.spellings.get(name) {
            return Ok(column);
        }
        let column = *self
            .columns
            .entry(name_key(name))
            .or_insert(self.names.len());
        if column == limits::COLUMNS {
            return Err(format!("there are more than the limit of {column} columns"));
        }
        if column == self.names.len() {
            self.names.push(name.trim().to_owned());
        }
        if self.spellings.len() < limits::COLUMNS {
            self.spellings.insert(name.to_owned(), column);
        }
        Ok(column)
    }
}
