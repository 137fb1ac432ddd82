//! The rows of a table of senses.

use std::path::Path;

use super::Row;
use crate::error::{Error, Result};
use crate::fields::plain_cell;
use crate::options::ReadOptions;
use crate::periods::group_name;
use crate::skips::Skips;
use crate::table::{Table, list_columns};
use crate::uses::{FORM, IDENTIFIER, OFFSETS, offsets};

/// The columns of `senses.tsv` come first, as the user's own may stand beside them.
const WORD: &[&str] = &["lemma", "word", "headword", "target"];
const SENSE: &[&str] = &["sense", "sense_id"];
const GLOSS: &[&str] = &["gloss", "definition", "glosses", "definitions"];
const EXAMPLE: &[&str] = &["context", "example", "examples", "quotation", "sentence"];

/// The rows that have a word and a sense.
pub(super) fn read(path: &Path, options: &ReadOptions, skips: &mut Skips) -> Result<Vec<Row>> {
    let known = [WORD, SENSE, GLOSS, EXAMPLE, OFFSETS, &["identifier"]].concat();
    let table = Table::read_beside(path, &known, options)?;
    let word = table
        .column(WORD)
        .map_or_else(|| table.require(&["word"]), Ok)?;
    let sense = table.require(SENSE)?;
    let [gloss, example, position, form, identifier] =
        [GLOSS, EXAMPLE, OFFSETS, FORM, IDENTIFIER].map(|names| table.column(names));
    if gloss.or(example).or(identifier).is_none() {
        let columns = list_columns(&table.header);
        let message = format!("there is no column \"gloss\" or \"example\"; {columns}");
        return Err(Error::in_file(&table.name, message));
    }
    let lists_uses = identifier.is_some();
    let mut rows: Vec<Row> = Vec::new();
    let mut above = (String::new(), String::new());
    for row in &table.rows {
        let place = format!("{}, line {}", table.name, row.line);
        let cell = |column| {
            let cell = row.value(column).map(|cell| plain_cell(cell).into_owned());
            cell.filter(|cell| !cell.is_empty())
        };
        let own_sense = cell(Some(sense)).map(|name| group_name(&name));
        // A dictionary may name a word, and a sense, on their first row alone.
        above = match cell(Some(word)) {
            Some(word) => (word, own_sense.unwrap_or_default()),
            None if lists_uses => (String::new(), own_sense.unwrap_or_default()),
            None => {
                let reason = "rows of senses with no word, which were given to the word above";
                if !above.0.is_empty() {
                    skips.add(reason, &place);
                }
                (above.0, own_sense.unwrap_or(above.1))
            }
        };
        match &above {
            (_, sense) if sense.is_empty() && lists_uses => {}
            (_, sense) if sense.is_empty() => skips.add("rows of senses with no sense", place),
            (word, _) if word.is_empty() => skips.add("rows of senses with no word", place),
            (word, sense) => rows.push(Row {
                place,
                word: word.clone(),
                sense: sense.clone(),
                gloss: cell(gloss),
                readings: (example.filter(|&column| !row.get(column).is_empty()))
                    .into_iter()
                    .flat_map(|column| row.readings(column))
                    .map(String::from)
                    .collect(),
                offsets: row.value(position).and_then(offsets),
                form: cell(form),
                identifier: cell(identifier),
            }),
        }
    }
    if rows.is_empty() {
        return Err(Error::in_file(&table.name, "no row has a word and a sense"));
    }
    Ok(rows)
}
