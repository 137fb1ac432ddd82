//! The measures, clustering and bias analysis, on the caller's own vectors.

use anyhow::{Result, ensure};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use sensedrift_analysis::Vectors;
use sensedrift_analysis::bias::{self as factors, Factor, Influence};
use sensedrift_analysis::clustering::{self, Algorithm};
use sensedrift_analysis::measures::Measure;
use sensedrift_pipeline::settings::Settings;

use crate::call::Call;

/// Rows of 32-bit floats, and their width.
type Matrix = (PyBackedBytes, usize);

fn unit_rows((bytes, width): &Matrix) -> Result<Vectors> {
    ensure!(*width > 0, "the vectors have no dimensions");
    let values = bytes.as_chunks().0.iter().copied().map(f32::from_ne_bytes);
    let mut vectors = Vectors::new(values.collect(), *width);
    for (index, row) in vectors.rows().enumerate() {
        let length = row.iter().map(|value| value * value).sum::<f32>();
        ensure!(
            length.is_normal(),
            "vector {index} has no direction: it is zero, infinite or not a number"
        );
    }
    vectors.normalise();
    Ok(vectors)
}

fn run<T: Send + 'static>(
    py: Python,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> PyResult<T> {
    Call::silent(Settings::default()).run(py, |session| session.install(work))
}

#[pyfunction]
pub fn measures(
    py: Python,
    names: Vec<String>,
    old: Matrix,
    new: Matrix,
    seed: u64,
) -> PyResult<Vec<f64>> {
    run(py, move || {
        let measures = names.iter().map(|name| name.parse());
        let measures = measures.collect::<Result<Vec<Measure>, _>>()?;
        ensure!(
            old.1 == new.1,
            "the old vectors have {} dimensions, and the new {}",
            old.1,
            new.1
        );
        let values = Measure::each_of(&measures, &unit_rows(&old)?, &unit_rows(&new)?, seed);
        let found = |(value, measure): (Option<f64>, Measure)| {
            value.ok_or_else(|| anyhow::anyhow!("there are too few vectors for {measure}"))
        };
        values.into_iter().zip(measures).map(found).collect()
    })
}

#[pyfunction]
pub fn cluster(py: Python, vectors: Matrix, algorithm: String, seed: u64) -> PyResult<Vec<u32>> {
    run(py, move || {
        let algorithm: Algorithm = algorithm.parse().map_err(anyhow::Error::msg)?;
        Ok(algorithm.cluster(&unit_rows(&vectors)?, seed))
    })
}

fn check_length(name: &str, labels: usize, uses: usize) -> Result<()> {
    ensure!(labels == uses, "{name} has {labels} labels for {uses} uses");
    Ok(())
}

#[pyfunction]
pub fn ari(py: Python, first: Vec<u32>, second: Vec<u32>) -> PyResult<f64> {
    run(py, move || {
        check_length("the second clustering", second.len(), first.len())?;
        Ok(clustering::ari(&first, &second))
    })
}

/// Each factor's influence and its two baselines, the ARI with gold, and the verdict.
type Bias = (Vec<(f64, f64, Option<f64>)>, Option<f64>, Option<String>);

#[pyfunction]
pub fn bias(
    py: Python,
    clusters: Vec<u32>,
    labels: Vec<(String, Vec<u32>)>,
    gold: Vec<Option<u32>>,
    seed: u64,
) -> PyResult<Bias> {
    run(py, move || {
        check_length("gold", gold.len(), clusters.len())?;
        let (mut figures, mut named) = (Vec::new(), Vec::new());
        for (name, labels) in &labels {
            check_length(name, labels.len(), clusters.len())?;
            let found = Influence::of(labels, &clusters, &gold, seed);
            figures.push((found.clusters, found.random, found.gold));
            let known = Factor::ALL.into_iter().find(|factor| factor.name() == name);
            named.push(known.map(|factor| (factor, found)));
        }
        let gold_ari = factors::gold_ari(&clusters, &gold);
        let named: Option<Vec<_>> = named.into_iter().collect();
        Ok((
            figures,
            gold_ari,
            named.map(|named| factors::verdict(&named, gold_ari)),
        ))
    })
}
