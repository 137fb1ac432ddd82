//! The one kind of table. A column is declared once, and every view derives from that: the TSV
//! file, the terminal, Python's frames and the report.

use std::fmt;

use sensedrift_corpus::safe_cell;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::wording::{inert, isolated, significant};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Table {
    pub title: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Column {
    pub name: String,
    pub kind: Kind,
    pub meaning: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Text that names its row.
    Label,
    Text,
    Count,
    /// 1 or 0 in a file, and yes or no in a terminal.
    Flag,
    /// Three decimals.
    Figure,
    /// Six decimals in a file, and two in a terminal.
    Score,
    /// Six decimals, and never rounded to zero.
    Probability,
    /// Every digit.
    Precise,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Cell {
    Missing,
    Text(String),
    Whole(i64),
    Number(f64),
}

macro_rules! cells_from {
    ($($kind:ty => $make:expr),* $(,)?) => {$(
        impl From<$kind> for Cell {
            fn from(value: $kind) -> Self {
                $make(value)
            }
        }
    )*};
}

cells_from! {
    String => Cell::Text,
    &str => |text: &str| Cell::Text(text.into()),
    &String => |text: &String| Cell::Text(text.into()),
    i64 => Cell::Whole,
    u64 => |count| Cell::Whole(count as i64),
    usize => |count| Cell::Whole(count as i64),
    bool => |flag| Cell::Whole(i64::from(flag)),
    f64 => Cell::Number,
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Missing, Into::into)
    }
}

impl Cell {
    fn in_file(&self, kind: Kind) -> String {
        match (self, kind) {
            (Self::Missing, _) => String::new(),
            (Self::Text(text), _) => safe_cell(text).into_owned(),
            (Self::Whole(count), _) => count.to_string(),
            (Self::Number(value), Kind::Figure) => format!("{value:.3}").replace("-0.000", "0.000"),
            (Self::Number(value), Kind::Score) => format!("{value:.6}"),
            (Self::Number(value), Kind::Probability) => format!("{:.6}", value.max(1e-6)),
            (Self::Number(value), _) => value.to_string(),
        }
    }

    fn on_screen(&self, kind: Kind) -> String {
        match (self, kind) {
            (Self::Missing, _) if !kind.is_text() => "-".into(),
            (Self::Text(text), _) => inert(text),
            (Self::Whole(flag), Kind::Flag) => if *flag == 1 { "yes" } else { "no" }.into(),
            (Self::Number(value), Kind::Score) => format!("{value:.2}"),
            // Years have at most two decimals, and keep them.
            (Self::Number(value), Kind::Precise) if value.to_string().len() > 7 => {
                significant(*value)
            }
            _ => self.in_file(kind),
        }
    }
}

impl Kind {
    fn is_text(self) -> bool {
        matches!(self, Self::Label | Self::Text)
    }
}

/// A table that is being declared, over rows of some cheap type such as a reference.
pub struct Declaration<R> {
    rows: Vec<R>,
    table: Table,
}

impl<R: Copy> Declaration<R> {
    pub fn column<C: Into<Cell>>(
        mut self,
        name: impl Into<String>,
        kind: Kind,
        get: impl Fn(R) -> C,
    ) -> Self {
        let (name, meaning) = (name.into(), "");
        self.table.columns.push(Column {
            name,
            kind,
            meaning,
        });
        for (cells, &row) in self.table.rows.iter_mut().zip(&self.rows) {
            cells.push(get(row).into());
        }
        self
    }

    /// Of the column before.
    pub fn meaning(mut self, meaning: &'static str) -> Self {
        self.table
            .columns
            .last_mut()
            .expect("a column comes first")
            .meaning = meaning;
        self
    }

    /// Lets `declare` add columns for each of `items`.
    pub fn each<T>(
        self,
        items: impl IntoIterator<Item = T>,
        declare: impl Fn(Self, T) -> Self,
    ) -> Self {
        items.into_iter().fold(self, declare)
    }

    pub fn titled(self, title: impl Into<String>) -> Table {
        Table {
            title: title.into(),
            ..self.table
        }
    }
}

impl Table {
    pub fn of<R>(rows: impl IntoIterator<Item = R>) -> Declaration<R> {
        let rows: Vec<R> = rows.into_iter().collect();
        let table = Self {
            title: String::new(),
            columns: Vec::new(),
            rows: vec![Vec::new(); rows.len()],
        };
        Declaration { rows, table }
    }

    /// With the columns of another table of the same rows on its right.
    pub fn beside(mut self, other: Self) -> Self {
        self.columns.extend(other.columns);
        self.rows
            .iter_mut()
            .zip(other.rows)
            .for_each(|(row, more)| row.extend(more));
        self
    }

    /// With only the named columns, less those that are empty throughout.
    pub fn select(&self, names: &[&str]) -> Self {
        let is_empty = |cell: &Cell| cell.in_file(Kind::Text).is_empty();
        let place = |name: &&str| self.columns.iter().position(|column| column.name == *name);
        let mut kept: Vec<usize> = names.iter().filter_map(place).collect();
        kept.retain(|&at| !self.rows.iter().all(|row| is_empty(&row[at])));
        let cells = |row: &Vec<Cell>| kept.iter().map(|&at| row[at].clone()).collect();
        Self {
            title: self.title.clone(),
            columns: kept.iter().map(|&at| self.columns[at].clone()).collect(),
            rows: self.rows.iter().map(cells).collect(),
        }
    }

    /// With the numbers that its file would give back.
    pub fn rounded(mut self) -> Self {
        for (cell, column) in self
            .rows
            .iter_mut()
            .flat_map(|row| row.iter_mut().zip(&self.columns))
        {
            if let Cell::Number(value) = *cell {
                *cell = Cell::Number(cell.in_file(column.kind).parse().unwrap_or(value));
            }
        }
        self
    }

    pub fn to_tsv(&self) -> String {
        self.lines(Cell::in_file)
            .map(|cells| cells.join("\t") + "\n")
            .collect()
    }

    fn lines(&self, write: fn(&Cell, Kind) -> String) -> impl Iterator<Item = Vec<String>> {
        let header = self
            .columns
            .iter()
            .map(|column| write(&Cell::from(&column.name), Kind::Text))
            .collect();
        let cells = move |row: &Vec<Cell>| {
            row.iter()
                .zip(&self.columns)
                .map(|(cell, column)| write(cell, column.kind))
                .collect()
        };
        std::iter::once(header).chain(self.rows.iter().map(cells))
    }
}

/// For a terminal, lined up in any script.
impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.title.is_empty() {
            writeln!(out, "{}", inert(&self.title))?;
        }
        let lines: Vec<_> = self.lines(Cell::on_screen).collect();
        let width = |at: usize| lines.iter().map(|line| line[at].width()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..self.columns.len()).map(width).collect();
        for line in &lines {
            let pad = |((cell, width), column): ((&String, &usize), &Column)| {
                let (padding, cell) = (" ".repeat(width - cell.width()), isolated(cell));
                match column.kind.is_text() || column.kind == Kind::Flag {
                    true => cell + &padding,
                    false => padding + &cell,
                }
            };
            let cells: Vec<_> = line
                .iter()
                .zip(&widths)
                .zip(&self.columns)
                .map(pad)
                .collect();
            writeln!(out, "{}", cells.join("  ").trim_end())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_in_any_script() {
        let table = Table::of(["手机", "cafe\u{301}", "ספר", "a\u{1b}\u{202e}b"])
            .column("word", Kind::Label, |word| word)
            .column("note", Kind::Text, |_| "")
            .column("no", Kind::Count, |_| 1usize)
            .titled("");
        let expected = "word  no\n手机   1\ncafe\u{301}   1\n\u{2068}ספר\u{2069}    1\na b    1\n";
        assert_eq!(table.select(&["word", "note", "no"]).to_string(), expected);
    }

    #[test]
    fn a_file_has_each_kind_in_its_own_digits() {
        let kinds = [Kind::Figure, Kind::Score, Kind::Probability, Kind::Precise];
        let table = Table::of([Some(1e-7), None])
            .each(kinds, |table, kind| table.column("x", kind, |value| value))
            .titled("");
        assert_eq!(
            table.to_tsv(),
            "x\tx\tx\tx\n0.000\t0.000000\t0.000001\t0.0000001\n\t\t\t\n"
        );
    }
}
