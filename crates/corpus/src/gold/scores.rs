//! Scores per word: our own `scores.tsv`, shared-task answers and truth, and WUG statistics.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::number;
use crate::error::excerpt;
use crate::error::{Error, Result};
use crate::file_names::{file_name, split_name};
use crate::table::name_key;
use crate::table::{Row, Table};
use crate::text::spelling::nfc;

const WORD: &[&str] = &["word", "lemma", "target"];
/// With [`WORD`], the names that mark a header row.
const OTHER_COLUMNS: &[&str] = &[
    "score",
    "old",
    "new",
    "grouping",
    "change_graded",
    "change_binary",
];
/// The files that stand for a folder. The first group that has any is read.
const USUAL_FILES: [&[&str]; 7] = [
    &["scores.tsv"],
    &["graded.txt", "binary.txt"],
    &["truth/graded.txt", "truth/binary.txt"],
    &["stats/opt/stats_groupings.csv"],
    &["stats/opt/stats_groupings.tsv"],
    &["stats/stats_groupings.csv"],
    &["gold.txt", "truth.txt"],
];

/// The scores for one pair of periods, or one language of a shared task.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScoreSet {
    /// `1_2` for periods 1 and 2, or the language.
    pub name: String,
    pub columns: Vec<ScoreColumn>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScoreColumn {
    /// As in the header. With no header, `binary` if all values are 0 or 1, and else `graded`.
    pub name: String,
    /// Words in NFC, in the file's order. An empty cell has no value.
    pub values: Vec<(String, Option<f64>)>,
}

impl ScoreSet {
    /// The column with the first of `names` that the set has, whatever its case and punctuation.
    pub fn column(&self, names: &[&str]) -> Option<&ScoreColumn> {
        let named = |name: &&str| {
            self.columns
                .iter()
                .find(|c| name_key(&c.name) == name_key(name))
        };
        names.iter().find_map(named)
    }
}

impl ScoreColumn {
    /// The words that have a value.
    pub fn scored(&self) -> impl Iterator<Item = (&str, f64)> {
        self.values
            .iter()
            .filter_map(|(word, value)| Some((word.as_str(), (*value)?)))
    }

    pub fn is_binary(&self) -> bool {
        self.scored().all(|(_, value)| value == 0.0 || value == 1.0)
    }
}

/// Reads a file of scores, or those in a folder: our results, a Word Usage Graph data set, a
/// shared task's truth for one or all languages, or a SemEval answer tree.
pub fn read_scores(path: &Path) -> Result<Vec<ScoreSet>> {
    let files = if path.is_dir() {
        files_in(path)
    } else {
        vec![path.to_owned()]
    };
    if files.is_empty() {
        let message = "this folder has no scores.tsv, graded.txt, binary.txt, gold.txt, \
                       stats/opt/stats_groupings.csv or answer/task1; name the file";
        return Err(Error::in_file(path.display(), message));
    }
    let mut sets: Vec<ScoreSet> = Vec::new();
    for file in files {
        for set in read_file(&file)? {
            match sets.iter_mut().find(|known| known.name == set.name) {
                Some(known) => known.columns.extend(set.columns),
                None => sets.push(set),
            }
        }
    }
    Ok(sets)
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let usual = |folder: &Path| {
        let present = |group: &&[&str]| -> Vec<PathBuf> {
            group
                .iter()
                .map(|name| folder.join(name))
                .filter(|path| path.is_file())
                .collect()
        };
        USUAL_FILES
            .iter()
            .map(present)
            .find(|files| !files.is_empty())
    };
    let children = |folder: PathBuf| {
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
        paths.retain(|path| !file_name(path).starts_with('.'));
        paths.sort();
        paths
    };
    usual(folder).unwrap_or_else(|| {
        let tasks = ["answer/task2", "answer/task1", "task2", "task1"];
        let answers = tasks.iter().flat_map(|task| children(folder.join(task)));
        let languages = children(folder.to_owned())
            .into_iter()
            .filter_map(|path| usual(&path));
        answers.chain(languages.flatten()).collect()
    })
}

/// `english` for both `task1/english.txt` and `english/binary.txt`.
fn set_name(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let names = path
        .ancestors()
        .map(|part| split_name(&file_name(part)).0.to_owned());
    let generic = ["graded", "binary", "gold", "truth", "scores"];
    names
        .into_iter()
        .find(|name| !generic.contains(&&**name))
        .unwrap_or_default()
}

fn read_file(path: &Path) -> Result<Vec<ScoreSet>> {
    let mut table = Table::read(path, &[WORD, OTHER_COLUMNS].concat())?;
    // "word 0.3" is a score for the word "word".
    if table.header.len() == 2 && number(&table.header[1]).is_some() {
        table
            .rows
            .insert(0, Row::new(1, std::mem::take(&mut table.header)));
    }
    let headed = table.header.len() > 1;
    if !headed {
        as_words_and_values(&mut table)?;
    }
    let word = table.require(WORD)?;
    let pair = table.column(&["old"]).zip(table.column(&["new"]));
    let keys: Vec<usize> = pair.map_or_else(
        || Vec::from_iter(table.column(&["grouping"])),
        |(a, b)| vec![a, b],
    );
    let numeric: Vec<usize> = (0..table.header.len())
        .filter(|column| *column != word && !keys.contains(column))
        .filter(|column| !headed || is_numeric(&table, *column))
        .collect();
    if numeric.is_empty() || table.rows.is_empty() {
        return Err(Error::in_file(
            &table.name,
            "there are no scores in this file",
        ));
    }

    let mut sets: Vec<(String, Vec<&Row>)> = Vec::new();
    let (mut places, mut seen) = (HashMap::default(), HashMap::default());
    for row in &table.rows {
        let name = keys
            .iter()
            .map(|key| row.get(*key))
            .collect::<Vec<_>>()
            .join("_");
        let place = *places.entry(name.clone()).or_insert(sets.len());
        if place == sets.len() {
            sets.push((
                if keys.is_empty() {
                    set_name(path)
                } else {
                    name
                },
                Vec::new(),
            ));
        }
        if row.get(word).is_empty() {
            return Err(table.error(row, "the row has no word"));
        }
        if let Some(line) = seen.insert((place, nfc(row.get(word))), row.line) {
            let message = format!("{} is already on line {line}", excerpt(row.get(word)));
            return Err(table.error(row, message));
        }
        sets[place].1.push(row);
    }
    let read_set = |(name, rows): (String, Vec<&Row>)| {
        let read_column = |column: &usize| {
            let entry = |row: &&Row| Ok((nfc(row.get(word)), value(&table, row, *column)?));
            let values = rows.iter().map(entry).collect::<Result<_>>()?;
            let mut column = ScoreColumn {
                name: table.header[*column].clone(),
                values,
            };
            if !headed && column.is_binary() {
                column.name = "binary".into();
            }
            Ok(column)
        };
        let columns = numeric.iter().map(read_column).collect::<Result<_>>()?;
        Ok(ScoreSet { name, columns })
    };
    sets.into_iter().map(read_set).collect()
}

/// Gives a header to a list of words and values, which may be parted by spaces.
fn as_words_and_values(table: &mut Table) -> Result<()> {
    for row in &mut table.rows {
        while row.cells.last().is_some_and(|cell| cell.trim().is_empty()) && row.cells.len() > 2 {
            row.cells.pop();
        }
        if let (Some((word, value)), "") = (row.get(0).rsplit_once([' ', '\t']), row.get(1))
            && (row.cells.len() == 1 || number(value).is_some())
        {
            row.cells = vec![word.to_owned(), value.to_owned()];
        }
    }
    // What stands above the first score is a title, or a header with names of its own.
    let is_score = |row: &Row| match (row.get(0), row.get(1)) {
        (_, "") => false,
        (_, value) if number(value).is_some() || is_missing(value) => true,
        // A damaged score must not pass for a header.
        (word, value) => {
            !word.contains(' ')
                && (value.contains(char::is_numeric) || value.parse::<f64>().is_ok())
        }
    };
    let first = table
        .rows
        .iter()
        .position(is_score)
        .unwrap_or(table.rows.len());
    table.rows.drain(..first);
    if let Some(row) = table.rows.iter().find(|row| row.cells.len() != 2) {
        let message = "the row is not a word and a number; a table with more columns needs a header with \"word\"";
        return Err(table.error(row, message));
    }
    table.header = vec!["word".into(), "graded".into()];
    Ok(())
}

fn is_missing(cell: &str) -> bool {
    ["", "nan", "na", "n/a", "none", "null", "-"].contains(&&*cell.to_lowercase())
}

/// By majority, so that one bad cell is an error rather than the end of its column.
fn is_numeric(table: &Table, column: usize) -> bool {
    let cells = table
        .rows
        .iter()
        .map(|row| row.get(column))
        .filter(|cell| !is_missing(cell));
    let (numbers, others): (Vec<_>, Vec<_>) = cells.partition(|cell| number(cell).is_some());
    !numbers.is_empty() && numbers.len() >= others.len()
}

fn value(table: &Table, row: &Row, column: usize) -> Result<Option<f64>> {
    match (row.get(column), number(row.get(column))) {
        (cell, None) if !is_missing(cell) => {
            Err(table.error(row, format!("{} is not a number", excerpt(cell))))
        }
        (_, value) => Ok(value),
    }
}
