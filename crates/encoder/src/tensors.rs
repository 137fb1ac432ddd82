//! Tensors from a safetensors file or a pickled PyTorch one, as f32.
//!
//! safetensors files are read by range, not mapped: most of the embedding table is never needed,
//! and a map would count the pages around every row touched as resident memory.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use half::{bf16, f16};
use pytorch_reader::{DType, PytorchReader};
use safetensors::Dtype;
use safetensors::tensor::Metadata;

use crate::error::{Error, Result};

/// The limit that the format itself sets.
const MAX_HEADER_BYTES: u64 = 100_000_000;

/// A file's tensors by name.
pub(crate) type Tensors = BTreeMap<String, Tensor>;

/// Where a tensor's values are.
#[derive(Clone)]
pub(crate) struct Tensor {
    pub shape: Vec<usize>,
    path: Arc<Path>,
    /// None for any other type, which is an error only if it is read.
    float: Option<Float>,
    place: Place,
}

#[derive(Clone, Copy)]
enum Float {
    Single,
    Half,
    Brain,
}

trait Bytes: Read + Seek + Send {}
impl<T: Read + Seek + Send> Bytes for T {}

#[derive(Clone)]
enum Place {
    InFile {
        file: Arc<Mutex<dyn Bytes>>,
        start: u64,
    },
    Pickled(pytorch_reader::Tensor),
}

pub(crate) fn open(path: &Path) -> Result<Tensors> {
    let listed = match path.extension() {
        Some(ending) if ending == "safetensors" => {
            File::open(path).and_then(|file| list_safetensors(path.into(), file))
        }
        _ => list_pickled(path.into()),
    };
    listed.map_err(|error| Error::damaged(path, error))
}

/// The contents of a safetensors file, which errors will call `name`.
pub(crate) fn from_bytes(name: &Path, bytes: &[u8]) -> Result<Tensors> {
    list_safetensors(name.into(), Cursor::new(bytes.to_vec()))
        .map_err(|error| Error::damaged(name, error))
}

impl Tensor {
    pub fn is_float(&self) -> bool {
        self.float.is_some()
    }

    /// A vector is a single row.
    pub fn rows(&self) -> usize {
        self.shape.iter().rev().skip(1).product()
    }

    pub fn width(&self) -> usize {
        self.shape.last().copied().unwrap_or(1)
    }

    pub fn reader(&self) -> Reader {
        Reader {
            tensor: self.clone(),
            unpickled: OnceLock::new(),
        }
    }

    pub fn values(&self) -> Result<Vec<f32>> {
        self.reader().rows(0..self.rows())
    }
}

/// One tensor, read on demand.
pub(crate) struct Reader {
    tensor: Tensor,
    /// A pickled tensor can only be read whole.
    unpickled: OnceLock<io::Result<Vec<u8>>>,
}

impl Reader {
    pub fn rows(&self, rows: Range<usize>) -> Result<Vec<f32>> {
        let damaged = |reason: &str| Error::damaged(&self.tensor.path, reason);
        if rows.end > self.tensor.rows() {
            return Err(damaged(
                "a table is shorter than the tokeniser or config.json needs",
            ));
        }
        let (first, count) = (
            rows.start * self.tensor.width(),
            rows.len() * self.tensor.width(),
        );
        let widen = |convert: fn(u16) -> f32| -> io::Result<Vec<f32>> {
            Ok(self
                .elements::<u16>(first, count)?
                .into_iter()
                .map(convert)
                .collect())
        };
        let values = match self.tensor.float {
            Some(Float::Single) => self.elements::<f32>(first, count),
            Some(Float::Half) => widen(|bits| f16::from_bits(bits).to_f32()),
            Some(Float::Brain) => widen(|bits| bf16::from_bits(bits).to_f32()),
            None => return Err(damaged("it holds weights that are not f32, f16 or bf16")),
        };
        let values = values.map_err(|error| damaged(&error.to_string()))?;
        if !are_sound(&values) {
            return Err(damaged("it holds weights that are huge or not numbers"));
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

pub(crate) fn are_sound(weights: &[f32]) -> bool {
    // Folded rather than short-circuited, so that it vectorises.
    (weights.iter()).fold(true, |sound, weight| sound & (weight.abs() < 1e9))
}

fn list_safetensors(path: Arc<Path>, mut file: impl Bytes + 'static) -> io::Result<Tensors> {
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
    if file.seek(SeekFrom::End(0))? - data_start != metadata.data_len() as u64 {
        return Err(io::Error::other("its length does not match its header"));
    }
    let file = Arc::new(Mutex::new(file));
    let tensors = metadata.tensors().into_iter().map(|(name, info)| {
        let tensor = Tensor {
            shape: info.shape.clone(),
            path: path.clone(),
            float: match info.dtype {
                Dtype::F32 => Some(Float::Single),
                Dtype::F16 => Some(Float::Half),
                Dtype::BF16 => Some(Float::Brain),
                _ => None,
            },
            place: Place::InFile {
                file: file.clone(),
                start: data_start + info.data_offsets.0 as u64,
            },
        };
        (name, tensor)
    });
    Ok(tensors.collect())
}

fn list_pickled(path: Arc<Path>) -> io::Result<Tensors> {
    let reader = PytorchReader::new(&path).map_err(io::Error::other)?;
    let tensors = reader.into_tensors().into_iter().map(|(name, tensor)| {
        let tensor = Tensor {
            shape: tensor.shape().to_vec(),
            path: path.clone(),
            float: match tensor.dtype() {
                DType::F32 => Some(Float::Single),
                DType::F16 => Some(Float::Half),
                DType::BF16 => Some(Float::Brain),
                _ => None,
            },
            place: Place::Pickled(tensor),
        };
        (name, tensor)
    });
    Ok(tensors.collect())
}
