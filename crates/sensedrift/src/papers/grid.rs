//! A small table of figures, for the terminal and as TSV.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub title: String,
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// How many columns on the left name a row. The rest hold figures.
    pub labels: usize,
}

/// Three decimals, or nothing.
pub(super) fn figure(value: Option<f64>) -> String {
    value.map_or_else(String::new, |value| {
        format!("{value:.3}").replace("-0.000", "0.000")
    })
}

fn one_line(cell: &str) -> String {
    cell.replace(char::is_control, " ")
}

impl Grid {
    pub fn new(
        title: impl Into<String>,
        labels: &[&str],
        figures: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        let figures = figures.into_iter().map(|name| name.to_string());
        Self {
            title: title.into(),
            header: labels
                .iter()
                .map(ToString::to_string)
                .chain(figures)
                .collect(),
            rows: Vec::new(),
            labels: labels.len(),
        }
    }

    pub fn push(&mut self, labels: &[&str], figures: impl IntoIterator<Item = String>) {
        self.rows.push(
            labels
                .iter()
                .map(ToString::to_string)
                .chain(figures)
                .collect(),
        );
    }

    pub fn to_tsv(&self) -> String {
        let line = |row: &Vec<String>| {
            row.iter()
                .map(|cell| one_line(cell))
                .collect::<Vec<_>>()
                .join("\t")
                + "\n"
        };
        self.lines().map(line).collect()
    }

    fn lines(&self) -> impl Iterator<Item = &Vec<String>> {
        std::iter::once(&self.header).chain(&self.rows)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let width = |column: usize| {
            self.lines()
                .filter_map(|row| Some(row.get(column)?.chars().count()))
                .max()
        };
        let widths: Vec<usize> = (0..self.header.len()).filter_map(width).collect();
        writeln!(out, "{}", one_line(&self.title))?;
        for row in self.lines() {
            let cells = row
                .iter()
                .zip(&widths)
                .enumerate()
                .map(|(column, (cell, width))| {
                    let cell = if cell.is_empty() {
                        "-".into()
                    } else {
                        one_line(cell)
                    };
                    if column < self.labels {
                        format!("{cell:<width$}")
                    } else {
                        format!("{cell:>width$}")
                    }
                });
            writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}
