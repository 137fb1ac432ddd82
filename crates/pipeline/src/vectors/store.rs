//! A run's vectors, on disk once they are many, so that memory does not grow with the vocabulary.

use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use sensedrift_analysis::Vectors;
use tempfile::SpooledTempFile;

const IN_MEMORY_BYTES: usize = 128 << 20;

/// The file has no name, so it goes when the process does, however that ends.
pub(crate) struct Store {
    file: Mutex<SpooledTempFile>,
    folder: PathBuf,
    width: usize,
    present: Vec<bool>,
}

impl Store {
    pub fn new(rows: usize, width: usize, folder: PathBuf) -> Result<Self> {
        let mut file = tempfile::spooled_tempfile_in(IN_MEMORY_BYTES, &folder);
        file.set_len((rows * width * size_of::<f32>()) as u64)
            .with_context(|| failure(&folder))?;
        Ok(Self {
            file: Mutex::new(file),
            folder,
            width,
            present: vec![false; rows],
        })
    }

    pub fn has(&self, row: usize) -> bool {
        self.present[row]
    }

    pub fn write(&mut self, row: usize, vector: &[f32]) -> Result<()> {
        self.present[row] = true;
        self.at(row, |file| file.write_all(bytemuck::cast_slice(vector)))
    }

    /// Rows never written are zeros.
    pub fn read(&self, rows: Range<usize>) -> Result<Vectors> {
        let mut values = vec![0.0; rows.len() * self.width];
        self.at(rows.start, |file| {
            file.read_exact(bytemuck::cast_slice_mut(&mut values))
        })?;
        Ok(Vectors::new(values, self.width))
    }

    fn at(
        &self,
        row: usize,
        access: impl FnOnce(&mut SpooledTempFile) -> std::io::Result<()>,
    ) -> Result<()> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let place = SeekFrom::Start((row * self.width * size_of::<f32>()) as u64);
        file.seek(place)
            .and_then(|_| access(&mut file))
            .with_context(|| failure(&self.folder))
    }
}

fn failure(folder: &std::path::Path) -> String {
    format!("cannot keep this run's vectors in {}", folder.display())
}
