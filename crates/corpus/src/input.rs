//! What the caller gives, and the files that it stands for.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::file_names::split_name;
use crate::location::Location;
use crate::options::ReadOptions;
use crate::table::{self, Row, RowVisitor, Table};

/// One argument of a comparison.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// A file, folder or archive.
    Path(PathBuf),
    Texts {
        name: String,
        documents: Vec<TextDocument>,
    },
    /// A corpus or a use table, read like a CSV file. See [`Table::new`].
    Table(Table),
}

/// A document held in memory.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TextDocument {
    pub text: String,
    pub name: Option<String>,
    pub date: Option<String>,
    pub group: Option<String>,
}

/// A file, or an input held in memory.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Source {
    /// Index into the inputs.
    pub input: usize,
    pub path: Option<Location>,
    /// The path below the input, with `/` on every system.
    pub name: String,
    pub bytes: u64,
    /// Given by the user, and not merely found in a folder.
    pub named: bool,
}

impl Source {
    /// The source as a message names it.
    pub fn label(&self) -> String {
        self.path
            .as_ref()
            .map_or_else(|| self.name.clone(), |path| path.display().to_string())
    }

    /// The subfolder of the input in which it lies.
    pub fn top_folder(&self) -> Option<&str> {
        Some(self.name.split_once('/')?.0)
    }

    pub fn is_table(&self) -> bool {
        self.path.is_none() || table::EXTENSIONS.contains(&&*split_name(&self.name).1)
    }

    /// Visits the rows of a table, and returns its header. See [`table::visit`].
    pub fn visit_rows(
        &self,
        inputs: &[Input],
        known: &[&str],
        options: &ReadOptions,
        each: &mut RowVisitor,
    ) -> Result<Vec<String>> {
        let mut visit = |header: Vec<String>, rows: &mut dyn Iterator<Item = Row>| {
            for row in rows {
                if !row.is_blank() && !each(&header, row)? {
                    break;
                }
            }
            Ok(header)
        };
        match (&self.path, inputs.get(self.input)) {
            (Some(path), _) => table::visit(path, known, options.text_encoding()?, each),
            (None, Some(Input::Table(table))) => {
                visit(table.header.clone(), &mut table.rows.iter().cloned())
            }
            (None, Some(Input::Texts { documents, .. })) => {
                let header = [
                    options.text_column.as_deref().unwrap_or("text"),
                    "document",
                    options.date_column.as_deref().unwrap_or("date"),
                    options.group_column.as_deref().unwrap_or("group"),
                ];
                let mut rows = documents.iter().zip(1..).map(|(document, line)| {
                    let TextDocument {
                        text,
                        name,
                        date,
                        group,
                    } = document.clone();
                    let cells = [Some(text), name, date, group];
                    Row::new(line, cells.map(Option::unwrap_or_default).into())
                });
                visit(header.map(String::from).into(), &mut rows)
            }
            _ => Err(Error::in_file(&self.name, "this input was not passed on")),
        }
    }
}
