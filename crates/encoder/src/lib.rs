//! Contextual vectors for spans of text, from BERT, RoBERTa and XLM-R checkpoints.
//!
//! [`Checkpoint`] finds a model's files and is cheap to open; an [`Adapter`] may change its weights.
//! [`Encoder`] loads one at some [`Precision`] and turns [`Passage`]s into a vector per span and
//! [`LayerSet`]. A vector depends on its passage and the [`Request`] alone, never on the batch or
//! the number of threads.
//!
//! The forward pass is written once, in `transformer`, over the operations of a back end: `cpu`,
//! or `candle` for a [`Device`] with a GPU, whose last digits may vary with the batch.

mod adapter;
mod backend;
#[cfg(feature = "candle")]
mod candle;
mod checkpoint;
mod cpu;
mod device;
mod encoder;
mod error;
mod json;
mod marking;
mod pieces;
mod preparer;
mod request;
mod segments;
mod tensors;
mod transformer;
mod vocabulary;
mod worker;

pub use sensedrift_download::hub::Pin;

pub use adapter::Adapter;
pub use checkpoint::{Checkpoint, DownloadWatcher};
pub use device::Device;
pub use encoder::{Encoder, Load};
pub use error::{Error, Result};
pub use request::{ByteRange, Encoded, LayerSet, Passage, Pooling, Precision, Request, Window};
