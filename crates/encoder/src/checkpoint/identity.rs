//! Hashes that tell models apart. Heads and results store signatures, so those must never change.

use std::fs::File;
use std::io;
use std::path::Path;

use xxhash_rust::xxh3::Xxh3;

use crate::checkpoint::weights::Weights;
use crate::error::{Error, Result};

/// Training moves nearly every row of a matrix that it moves at all, so a sample shows it.
const SAMPLED_ROWS: usize = 64;

/// Every bias and norm, and rows from all over every matrix.
pub(super) fn signature(weights: &Weights) -> Result<String> {
    let mut hash = Xxh3::new();
    for (name, tensor) in weights.unadapted() {
        hash.update(name.as_bytes());
        let (reader, rows) = (tensor.reader(), tensor.rows());
        // A vocabulary has its commonest pieces first, and any added ones last.
        let ends = (0..rows.min(8)).chain(rows.saturating_sub(8)..rows);
        let spread = (0..rows).step_by(rows.div_ceil(SAMPLED_ROWS).max(1));
        for row in spread.chain(ends) {
            hash.update(bytemuck::cast_slice(&reader.rows(row..row + 1)?));
        }
    }
    Ok(format!("{:016x}", hash.digest()))
}

/// The first row of each value matrix.
pub(super) fn first_row_signature(weights: &Weights, depth: usize) -> Result<String> {
    let mut hash = Xxh3::new();
    for layer in 0..depth {
        let name = format!("encoder.layer.{layer}.attention.self.value.weight");
        for value in weights.stored(&name)?.reader().rows(0..1)? {
            // The sum turns -0 into 0.
            hash.update(&(value + 0.0).to_le_bytes());
        }
    }
    Ok(format!("{:016x}", hash.digest()))
}

pub(super) fn contents(path: &Path) -> Result<u128> {
    let mut hash = Xxh3::new();
    let buffered = |file| io::BufReader::with_capacity(1 << 17, file);
    (File::open(path).and_then(|file| io::copy(&mut buffered(file), &mut hash)))
        .map_err(|error| Error::damaged(path, error))?;
    Ok(hash.digest128())
}
