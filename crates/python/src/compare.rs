//! `compare`, `senses` and `load`.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use sensedrift_corpus::{Input, Table, TextDocument};
use sensedrift_pipeline::settings::Settings;
use sensedrift_pipeline::{compare as jobs, result};

use crate::call::Call;
use crate::cluster::PythonCluster;
use crate::comparison::Comparison;
use crate::options::{self, Keyword};

#[derive(FromPyObject)]
pub enum Source {
    Path(PathBuf),
    Texts(String, Vec<String>),
    Table(String, Vec<String>, Vec<Vec<String>>),
}

impl From<Source> for Input {
    fn from(source: Source) -> Self {
        let document = |text| TextDocument {
            text,
            ..TextDocument::default()
        };
        match source {
            Source::Path(path) => Self::Path(path),
            Source::Texts(name, texts) => Self::Texts {
                name,
                documents: texts.into_iter().map(document).collect(),
            },
            Source::Table(name, header, rows) => Self::Table(Table::new(name, header, rows)),
        }
    }
}

/// With `senses_only`, it is the command `senses`.
#[pyfunction]
pub fn compare(
    py: Python,
    senses_only: bool,
    sources: Vec<Source>,
    keywords: Vec<Keyword>,
    out: Option<PathBuf>,
    cluster: Option<Py<PyAny>>,
    progress: bool,
) -> PyResult<Comparison> {
    let settings = options::parse(keywords)?;
    let inputs: Vec<Input> = sources.into_iter().map(Input::from).collect();
    let cluster = cluster.map(|cluster| Arc::new(PythonCluster(cluster)) as _);
    Call::new(py, settings, progress)?
        .on(cluster)
        .run(py, move |session| {
            let output = out.as_deref().map(result::Comparison::output).transpose()?;
            let job = if senses_only {
                jobs::senses
            } else {
                jobs::compare
            };
            let found = job(session, &inputs)?;
            if let Some(output) = output {
                session.install(|| found.save(output, sensedrift_report::page(&found)))?;
            }
            Ok(Comparison(Arc::new(found)))
        })
}

#[pyfunction]
pub fn load(py: Python, folder: PathBuf) -> PyResult<Comparison> {
    let load = move |_: &_| Ok(Comparison(Arc::new(result::Comparison::load(&folder)?)));
    Call::silent(Settings::default()).run(py, load)
}
