//! A table that gives the date, group and other fields of each file or document.

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, excerpt};
use crate::fields::Fields;
use crate::file_names::split_name;
use crate::formats::is_extension;
use crate::input::Source;
use crate::options::ReadOptions;
use crate::table::facts::FactColumns;
use crate::table::names::IDENTIFIER;
use crate::table::{Table, list_columns};
use crate::text::nfc;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Listed {
    pub date: Option<String>,
    pub group: Option<String>,
    pub fields: Fields,
}

/// By [`key`]. `None` marks a file name that occurs in several folders.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Metadata(HashMap<String, Option<Listed>>);

/// A path or identifier without its case and extension.
fn key(name: &str) -> String {
    let name = nfc(name.trim()).to_lowercase().replace('\\', "/");
    let name = name.strip_suffix(".0").unwrap_or(&name);
    let (stem, extension) = split_name(name);
    let folders = &name[..name.len() - last_part(name).len()];
    if is_extension(&extension) {
        format!("{folders}{stem}")
    } else {
        name.to_owned()
    }
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

impl Metadata {
    pub fn read(sources: &[Source], options: &ReadOptions) -> Result<Self> {
        let Some(path) = &options.metadata else {
            return Ok(Self::default());
        };
        let table = Table::read_beside(path, &FactColumns::known(options), options)?;
        let lacks = |what: &str| {
            Error::in_file(
                &table.name,
                format!("{what}; {}", list_columns(&table.header)),
            )
        };
        let columns = FactColumns::find(&table.header, options);
        let files: HashSet<String> = sources
            .iter()
            .map(|source| last_part(&key(&source.name)).to_owned())
            .collect();
        let named = table.column(&IDENTIFIER);
        let matches = |column: usize| {
            table
                .rows
                .iter()
                .filter(|row| files.contains(last_part(&key(row.get(column)))))
                .count()
        };
        let best = (0..table.header.len())
            .map(|column| (matches(column), Some(column) == named, column))
            .max();
        let column = best.filter(|best| best.0 > 0).map(|best| best.2).or(named);
        let column =
            column.ok_or_else(|| lacks("no column holds the names of the files or documents"))?;
        let others = columns.others(&table.header, &[column]);
        if columns.date.is_none() && others.is_empty() {
            return Err(lacks("there is no column but that of the names"));
        }
        let mut by_key = HashMap::default();
        let facts =
            |listed: &Option<Listed>| listed.clone().map(|listed| (listed.date, listed.group));
        let mut by_file = HashMap::default();
        for row in table.rows.iter().filter(|row| !row.get(column).is_empty()) {
            let listed = Some(Listed {
                date: columns.date(row),
                group: row.value(columns.group).map(String::from),
                fields: others.of(row),
            });
            let key = key(row.get(column));
            by_file
                .entry(last_part(&key).to_owned())
                .and_modify(|other| *other = None)
                .or_insert(listed.clone());
            if by_key
                .insert(key, listed.clone())
                .is_some_and(|other| facts(&other) != facts(&listed))
            {
                let message = format!(
                    "{} has an earlier row that says otherwise",
                    excerpt(row.get(column))
                );
                return Err(table.error(row, message));
            }
        }
        by_file.extend(by_key);
        Ok(Self(by_file))
    }

    /// The row of a document, or else of its file.
    pub fn find(&self, document: Option<&str>, file: &str) -> Option<&Listed> {
        if self.0.is_empty() {
            return None;
        }
        let file = key(file);
        let document = document.map(key).unwrap_or_default();
        let keys = [&*document, &file, last_part(&file)];
        keys.iter().find_map(|key| self.0.get(*key)?.as_ref())
    }
}
