//! The result of a type-based method.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use pyo3::prelude::*;
use sensedrift::Settings;
use sensedrift::papers::{self, Corpora};
use serde_json::{Value, json};

use crate::call::Call;

/// A header and rows.
type Cells = (Vec<String>, Vec<Vec<String>>);

#[pyclass(frozen, module = "sensedrift._native")]
#[derive(Clone)]
pub struct TypeComparison {
    scores: Cells,
    run: Value,
    /// Absent once loaded from a folder, as the vectors are not read back.
    whole: Option<Arc<(papers::TypeComparison, Corpora)>>,
}

impl TypeComparison {
    pub fn new((found, corpora, run): (papers::TypeComparison, Corpora, Value)) -> Self {
        let table = found.score_table();
        Self {
            scores: (table.header, table.rows),
            run,
            whole: Some(Arc::new((found, corpora))),
        }
    }

    /// `None` unless the folder's `run.json` names a method.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let run = fs::read(folder.join("run.json")).unwrap_or_default();
        let run: Value = serde_json::from_slice(&run).unwrap_or_default();
        if !run["method"].is_string() {
            return Ok(None);
        }
        let path = folder.join("scores.tsv");
        let table = sensedrift_corpus::Table::read(&path, &["word", "score"])?;
        let cells = |mut row: sensedrift_corpus::Row| {
            row.cells.resize(table.header.len(), String::new());
            row.cells
        };
        let rows = table.rows.into_iter().map(cells).collect();
        Ok(Some(Self {
            scores: (table.header, rows),
            run,
            whole: None,
        }))
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let (found, corpora) = self.whole()?;
        found.save(corpora, &self.run, folder)
    }

    fn whole(&self) -> Result<&(papers::TypeComparison, Corpora)> {
        let reason = "a loaded type-based result has only its scores: the rest is in its folder";
        self.whole.as_deref().context(reason)
    }
}

#[pymethods]
impl TypeComparison {
    fn scores(&self) -> Cells {
        self.scores.clone()
    }

    fn run(&self) -> String {
        self.run.to_string()
    }

    fn save(&self, py: Python, folder: PathBuf) -> PyResult<()> {
        let found = self.clone();
        Call::silent(Settings::default())
            .run(py, move |session| session.install(|| found.write(&folder)))
    }

    fn neighbours(&self, word: &str) -> PyResult<String> {
        let (found, _) = self.whole().map_err(crate::call::exception)?;
        let word = sensedrift_corpus::nfc(word);
        let lists = found.neighbours.iter().filter(|list| list.word == word);
        let by_period = lists.map(|list| (list.period.clone(), json!(list.nearest)));
        Ok(by_period.collect::<Value>().to_string())
    }
}
