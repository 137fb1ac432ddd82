//! Contextual vectors for spans of text, from BERT, RoBERTa and XLM-R checkpoints.
//!
//! [`Checkpoint`] finds a model's files and is cheap to open. [`Encoder`] loads one at some
//! [`Precision`] and turns [`Passage`]s into a vector per span and [`LayerSet`]. A vector depends
//! on its passage and the [`Request`] alone, never on the batch or the number of threads.
//!
//! The forward pass is written once, in `transformer`, over the operations of a back end: `cpu`,
//! or `candle` for a [`Device`] with a GPU, whose last digits may vary with the batch.

mod backend;
#[cfg(feature = "candle")]
mod candle;
mod checkpoint;
mod cpu;
mod device;
mod encoder;
mod error;
mod marking;
mod pieces;
mod request;
mod segments;
mod transformer;
mod worker;

pub use checkpoint::{Checkpoint, DownloadWatcher};
pub use device::Device;
pub use encoder::{Encoded, Encoder, Load};
pub use error::{Error, Result};
pub use request::{ByteRange, LayerSet, Passage, Pooling, Precision, Request, Window};
