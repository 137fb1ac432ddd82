//! Tensors from `model.safetensors` or `pytorch_model.bin`, as f32.
//!
//! safetensors files are read by range, not mapped: most of the embedding table is never needed,
//! and a map would count the pages around every row touched as resident memory.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use half::{bf16, f16};
use pytorch_reader::{DType, PytorchReader};
use safetensors::Dtype;
use safetensors::tensor::Metadata;

use crate::{Error, Result};

/// The limit that the format itself sets.
const MAX_HEADER_BYTES: u64 = 100_000_000;

/// A checkpoint's floating-point tensors, under the names that `BertModel` gives them.
pub(crate) struct Weights {
    path: Arc<PathBuf>,
    tensors: HashMap<String, Tensor>,
}

#[derive(Clone)]
struct Tensor {
    float: Float,
    shape: Vec<usize>,
    place: Place,
}

#[derive(Clone, Copy)]
enum Float {
    Single,
    Half,
    Brain,
}

#[derive(Clone)]
enum Place {
    InFile { file: Arc<Mutex<File>>, start: u64 },
    Pickled(pytorch_reader::Tensor),
}

impl Weights {
    pub fn open(path: &Path) -> Result<Self> {
        let listed = match path.extension() {
            Some(ending) if ending == "safetensors" => list_safetensors(path),
            _ => list_pickled(path),
        };
        let tensors = listed
            .map_err(|error| Error::damaged(path, error))?
            .into_iter();
        Ok(Self {
            path: Arc::new(path.to_owned()),
            tensors: tensors
                .map(|(name, tensor)| (modern_name(&name), tensor))
                .collect(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn read(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        let table = self.find(name, |found| found == shape)?;
        table.values(0, shape.iter().product())
    }

    /// A matrix with rows of `width`, to be read a row at a time.
    pub fn table(&self, name: &str, width: usize) -> Result<Table> {
        self.find(name, |shape| shape.len() == 2 && shape[1] == width)
    }

    fn find(&self, name: &str, fits: impl Fn(&[usize]) -> bool) -> Result<Table> {
        let damaged = |reason| Err(Error::damaged(&self.path, reason));
        match self.tensors.get(name) {
            None => damaged(format!("it has no floating-point tensor {name}")),
            Some(tensor) if !fits(&tensor.shape) => damaged(format!(
                "{name} has shape {:?}, unlike config.json",
                tensor.shape
            )),
            Some(tensor) => Ok(Table {
                path: self.path.clone(),
                tensor: tensor.clone(),
                unpickled: OnceLock::new(),
            }),
        }
    }
}

/// One tensor, read on demand.
pub(crate) struct Table {
    path: Arc<PathBuf>,
    tensor: Tensor,
    /// A pickled tensor can only be read whole.
    unpickled: OnceLock<io::Result<Vec<u8>>>,
}

impl Table {
    pub fn add_row(&self, row: usize, sum: &mut [f32]) -> Result<()> {
        if row >= self.tensor.shape[0] {
            let reason = "a table is shorter than the tokeniser or config.json needs";
            return Err(Error::damaged(&self.path, reason));
        }
        let values = self.values(row * sum.len(), sum.len())?;
        sum.iter_mut()
            .zip(values)
            .for_each(|(sum, value)| *sum += value);
        Ok(())
    }

    fn values(&self, first: usize, count: usize) -> Result<Vec<f32>> {
        let widen = |convert: fn(u16) -> f32| -> io::Result<Vec<f32>> {
            Ok(self
                .elements::<u16>(first, count)?
                .into_iter()
                .map(convert)
                .collect())
        };
        let values = match self.tensor.float {
            Float::Single => self.elements::<f32>(first, count),
            Float::Half => widen(|bits| f16::from_bits(bits).to_f32()),
            Float::Brain => widen(|bits| bf16::from_bits(bits).to_f32()),
        };
        let values = values.map_err(|error| Error::damaged(&self.path, error))?;
        // Folded rather than short-circuited, so that it vectorises.
        if !values
            .iter()
            .fold(true, |sound, value| sound & (value.abs() < 1e9))
        {
            return Err(Error::damaged(
                &self.path,
                "it holds weights that are huge or not numbers",
            ));
        }
        Ok(values)
    }

    fn elements<T: bytemuck::Pod>(&self, first: usize, count: usize) -> io::Result<Vec<T>> {
        let mut elements = vec![T::zeroed(); count];
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut elements);
        let offset = first * size_of::<T>();
        match &self.tensor.place {
            Place::InFile { file, start } => {
                let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
                file.seek(SeekFrom::Start(start + offset as u64))?;
                file.read_exact(bytes)?;
            }
            Place::Pickled(tensor) => match self.unpickled.get_or_init(|| tensor.read()) {
                Ok(whole) => whole.get(offset..).unwrap_or_default().read_exact(bytes)?,
                Err(error) => return Err(io::Error::other(error.to_string())),
            },
        }
        Ok(elements)
    }
}

fn list_safetensors(path: &Path) -> io::Result<Vec<(String, Tensor)>> {
    let mut file = File::open(path)?;
    let mut length = [0; 8];
    file.read_exact(&mut length)?;
    let header_bytes = u64::from_le_bytes(length);
    if header_bytes > MAX_HEADER_BYTES {
        return Err(io::Error::other("it is not a safetensors file"));
    }
    let mut header = vec![0; header_bytes as usize];
    file.read_exact(&mut header)?;
    let metadata: Metadata = serde_json::from_slice(&header)?;
    let data_start = 8 + header_bytes;
    if file.metadata()?.len() - data_start != metadata.data_len() as u64 {
        return Err(io::Error::other("its length does not match its header"));
    }
    let file = Arc::new(Mutex::new(file));
    let tensors = metadata.tensors().into_iter().filter_map(|(name, info)| {
        let float = match info.dtype {
            Dtype::F32 => Float::Single,
            Dtype::F16 => Float::Half,
            Dtype::BF16 => Float::Brain,
            _ => return None,
        };
        let start = data_start + info.data_offsets.0 as u64;
        let place = Place::InFile {
            file: file.clone(),
            start,
        };
        Some((
            name,
            Tensor {
                float,
                shape: info.shape.clone(),
                place,
            },
        ))
    });
    Ok(tensors.collect())
}

fn list_pickled(path: &Path) -> io::Result<Vec<(String, Tensor)>> {
    let reader = PytorchReader::new(path).map_err(io::Error::other)?;
    let tensors = reader
        .into_tensors()
        .into_iter()
        .filter_map(|(name, tensor)| {
            let float = match tensor.dtype() {
                DType::F32 => Float::Single,
                DType::F16 => Float::Half,
                DType::BF16 => Float::Brain,
                _ => return None,
            };
            let shape = tensor.shape().to_vec();
            Some((
                name,
                Tensor {
                    float,
                    shape,
                    place: Place::Pickled(tensor),
                },
            ))
        });
    Ok(tensors.collect())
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
