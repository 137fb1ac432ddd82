//! `senses.tsv`: each use with its sense.

use std::io::{self, Write};

use sensedrift_corpus::UsesWriter;

use super::comparison::Comparison;
use crate::table::{Cell, Kind, Table};

const COLUMNS: [&str; 4] = ["sense", "year", "confidence", "novelty"];

impl Comparison {
    /// Uses that fit none of the user's senses come first.
    pub(super) fn write_uses(&self, out: impl Write) -> io::Result<()> {
        let sample = &self.sample;
        let mut writer = UsesWriter::with_fields(out, &COLUMNS, sample.field_columns(&COLUMNS))?;
        for of_new_senses in [true, false] {
            for (word, result) in sample.words.iter().zip(&self.words) {
                for (word_use, found) in word.uses.iter().zip(&result.uses) {
                    let sense = found.map(|found| &result.senses[found.sense as usize]);
                    let is_new = sense.is_some_and(|sense| result.is_lacking(sense));
                    if is_new != of_new_senses {
                        continue;
                    }
                    let figure = |value: f32| format!("{value:.4}");
                    let cells = [
                        sense.map(|sense| sense.name.clone()),
                        self.year_of(word_use).map(|year| year.to_string()),
                        found.and_then(|found| found.confidence).map(figure),
                        found.map(|found| figure(found.novelty)),
                    ];
                    let cells = cells
                        .each_ref()
                        .map(|cell| cell.as_deref().unwrap_or_default());
                    writer.write(sample, word, word_use, &cells)?;
                }
            }
        }
        Ok(())
    }

    /// As its file has it, so that the offsets hold for both.
    pub(super) fn uses(&self) -> Table {
        let mut bytes = Vec::new();
        self.write_uses(&mut bytes)
            .expect("writing to memory cannot fail");
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<Vec<&str>> = text
            .lines()
            .map(|line| line.split('\t').collect())
            .collect();
        let column = |table: crate::table::Declaration<_>, (at, &name): (usize, &&str)| {
            let kind = match name {
                "year" => Kind::Count,
                "confidence" | "novelty" => Kind::Precise,
                _ => Kind::Text,
            };
            table.column(name, kind, |cells: &Vec<&str>| match kind {
                Kind::Count => cells[at].parse::<i64>().ok().into(),
                Kind::Precise => cells[at].parse::<f64>().ok().into(),
                _ => Cell::from(Some(cells[at]).filter(|cell| !cell.trim().is_empty())),
            })
        };
        lines[0]
            .iter()
            .enumerate()
            .fold(Table::of(&lines[1..]), column)
            .titled("")
    }
}
