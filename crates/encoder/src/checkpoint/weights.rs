//! A model's weights under the names that `BertModel` gives them, with its adapter merged in.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::adapter::{Adapter, Update};
use crate::error::{Error, Result};
use crate::tensors::{self, Reader, Tensor, Tensors};

pub(crate) struct Weights {
    path: PathBuf,
    tensors: Tensors,
    adapter: Option<Adapter>,
}

/// One tensor of the adapted model, read on demand.
pub(crate) struct Table {
    reader: Reader,
    update: Option<Arc<Update>>,
}

impl Weights {
    pub fn open(path: &Path) -> Result<Self> {
        let floats = tensors::open(path)?
            .into_iter()
            .filter(|(_, tensor)| tensor.is_float());
        Ok(Self {
            path: path.into(),
            tensors: floats
                .map(|(name, tensor)| (modern_name(&name), tensor))
                .collect(),
            adapter: None,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn adapter(&self) -> Option<&Adapter> {
        self.adapter.as_ref()
    }

    pub fn adapt(&mut self, adapter: Adapter) -> Result<()> {
        adapter.check_fit(&self.tensors)?;
        self.adapter = Some(adapter);
        Ok(())
    }

    /// The tensors that shape the vectors, as stored.
    pub fn unadapted(&self) -> impl Iterator<Item = (&String, &Tensor)> {
        self.tensors.iter().filter(|(name, _)| {
            (name.starts_with("embeddings.") || name.starts_with("encoder.layer."))
                && (name.ends_with(".weight") || name.ends_with(".bias"))
        })
    }

    pub fn stored(&self, name: &str) -> Result<&Tensor> {
        self.tensors.get(name).ok_or_else(|| {
            Error::damaged(
                &self.path,
                format!("it has no floating-point tensor {name}"),
            )
        })
    }

    pub fn read(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        let table = self.find(name, |found| found == shape)?;
        table.rows(0..self.stored(name)?.rows())
    }

    /// A matrix with rows of `width`, to be read a row at a time.
    pub fn table(&self, name: &str, width: usize) -> Result<Table> {
        self.find(name, |shape| shape.len() == 2 && shape[1] == width)
    }

    fn find(&self, name: &str, fits: impl Fn(&[usize]) -> bool) -> Result<Table> {
        let stored = self.stored(name)?;
        if !fits(&stored.shape) {
            let reason = format!("{name} has shape {:?}, unlike config.json", stored.shape);
            return Err(Error::damaged(&self.path, reason));
        }
        let replacement = self.adapter().and_then(|adapter| adapter.replacement(name));
        Ok(Table {
            reader: replacement.unwrap_or(stored).reader(),
            update: self.adapter().and_then(|adapter| adapter.update(name)),
        })
    }
}

impl Table {
    pub fn add_row(&self, row: usize, sum: &mut [f32]) -> Result<()> {
        let values = self.rows(row..row + 1)?;
        sum.iter_mut()
            .zip(values)
            .for_each(|(sum, value)| *sum += value);
        Ok(())
    }

    fn rows(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        let mut values = self.reader.rows(rows.clone())?;
        if let Some(update) = &self.update {
            update.merge(rows.start, &mut values);
        }
        Ok(values)
    }
}

/// Drops a task model's prefix, and renames TensorFlow's `gamma` and `beta`.
fn modern_name(name: &str) -> String {
    let bare = ["bert.", "roberta."]
        .iter()
        .find_map(|prefix| name.strip_prefix(prefix));
    bare.unwrap_or(name)
        .replace(".gamma", ".weight")
        .replace(".beta", ".bias")
}
