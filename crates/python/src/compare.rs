//! `compare` and `load`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::ensure;
use pyo3::prelude::*;
use sensedrift::cli::TypeArgs;
use sensedrift::compare::RESULT_FILES;
use sensedrift::{Output, Settings};
use sensedrift_corpus::{Input, Table, TextDocument};

use crate::call::Call;
use crate::cluster::PythonCluster;
use crate::comparison::Comparison;
use crate::options::{self, Keyword};
use crate::type_based::TypeComparison;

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

#[derive(clap::Args)]
struct Options {
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    types: TypeArgs,
}

#[derive(IntoPyObject)]
pub enum Outcome {
    Uses(Comparison),
    Types(TypeComparison),
}

#[pyfunction]
pub fn compare(
    py: Python,
    sources: Vec<Source>,
    keywords: Vec<Keyword>,
    out: Option<PathBuf>,
    cluster: Option<Py<PyAny>>,
    progress: bool,
) -> PyResult<Outcome> {
    let Options { settings, types } = options::parse(keywords)?;
    let inputs: Vec<Input> = sources.into_iter().map(Input::from).collect();
    let cluster = cluster.map(|cluster| Arc::new(PythonCluster(cluster)) as _);
    Call::new(py, settings, progress)?
        .on(cluster)
        .run(py, move |session| {
            if let Some(out) = &out {
                Output::check(out, "compare", &RESULT_FILES)?;
            }
            if let Some(method) = types.method {
                ensure!(
                    session.cluster.is_none(),
                    "a type-based method runs on one machine: leave out client"
                );
                let found = TypeComparison::new(
                    session.install(|| types.compare(method, session, &inputs))?,
                );
                out.iter()
                    .try_for_each(|out| session.install(|| found.write(out)))?;
                return Ok(Outcome::Types(found));
            }
            let found = sensedrift::compare(session, &inputs)?;
            out.iter()
                .try_for_each(|out| session.install(|| found.save(out)))?;
            Ok(Outcome::Uses(Comparison(Arc::new(found))))
        })
}

#[pyfunction]
pub fn load(py: Python, folder: PathBuf) -> PyResult<Outcome> {
    Call::silent(Settings::default()).run(py, move |_| {
        Ok(match TypeComparison::read(&folder)? {
            Some(found) => Outcome::Types(found),
            None => Outcome::Uses(Comparison(Arc::new(sensedrift::Comparison::load(&folder)?))),
        })
    })
}
