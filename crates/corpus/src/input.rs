//! What the caller gives, and the files that it stands for.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::table::{self, RowVisitor};
use crate::{Error, ReadOptions, Result, Row, Table, nfc};

/// One argument of a comparison.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// A file or folder.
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Source {
    /// Index into the inputs.
    pub input: usize,
    pub path: Option<PathBuf>,
    /// The path below the input, with `/` on every system.
    pub name: String,
    pub bytes: u64,
    /// Given by the user, and not merely found in a folder.
    pub named: bool,
}

const COMPRESSED: [&str; 7] = ["gz", "gzip", "bgz", "bz2", "xz", "zst", "zstd"];

pub(crate) fn is_compressed(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        COMPRESSED
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    })
}

/// A file name's stem and lower-case extension, disregarding compression.
pub(crate) fn split_name(name: &str) -> (&str, String) {
    let name = name.rsplit('/').next().unwrap_or(name);
    let packed = name
        .rsplit_once('.')
        .filter(|_| is_compressed(Path::new(name)));
    let name = packed.map_or(name, |(name, _)| name);
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    (stem, extension.to_lowercase())
}

/// The last part of a path.
pub(crate) fn file_name(path: &Path) -> String {
    nfc(&path
        .file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy())
}

impl Source {
    /// The source as a message names it.
    pub fn label(&self) -> String {
        self.path
            .as_ref()
            .map_or_else(|| self.name.clone(), |path| path.display().to_string())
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
