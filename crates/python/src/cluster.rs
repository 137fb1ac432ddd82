//! The library's [`Cluster`], over a Python object with the same three methods.

use anyhow::Result;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use sensedrift_pipeline::session::Cluster;

use crate::call::exception;

pub struct PythonCluster(pub Py<PyAny>);

impl Cluster for PythonCluster {
    fn slots(&self) -> Result<usize> {
        Python::attach(|py| Ok(self.0.call_method0(py, "slots")?.extract(py)?))
    }

    fn submit(&self, number: usize, task: &[u8]) -> Result<()> {
        Python::attach(|py| {
            Ok(self
                .0
                .call_method1(py, "submit", (number, task))
                .map(drop)?)
        })
    }

    fn finished(&self) -> Result<Vec<(usize, Vec<u8>)>> {
        Python::attach(|py| {
            let answers = self.0.call_method0(py, "finished")?;
            let answers: Vec<(usize, PyBackedBytes)> = answers.extract(py)?;
            let copy = |(number, answer): (usize, PyBackedBytes)| (number, answer.to_vec());
            Ok(answers.into_iter().map(copy).collect())
        })
    }
}

#[pyfunction]
pub fn run_task(py: Python, task: &[u8]) -> PyResult<Vec<u8>> {
    py.detach(|| sensedrift_pipeline::cluster::run_task(task))
        .map_err(exception)
}
