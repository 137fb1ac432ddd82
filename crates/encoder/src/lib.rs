//! Contextual vectors for spans of text, from BERT, RoBERTa and XLM-R checkpoints.
//!
//! [`Checkpoint`] finds a model's files and is cheap to open. [`Encoder`] loads one at some
//! [`Precision`] and turns [`Passage`]s into a vector per span and [`LayerSet`]. A vector depends
//! on its passage and the [`Request`] alone, never on the batch or the number of threads.
//!
//! The forward pass is written once, in `transformer`, over the operations of a back end.

mod checkpoint;
mod cpu;
mod encoder;
mod error;
mod pieces;
mod request;
mod segments;
mod transformer;

pub use checkpoint::{Checkpoint, DownloadWatcher};
pub use encoder::{Encoded, Encoder, Load};
pub use error::{Error, Result};
pub use request::{ByteRange, LayerSet, Passage, Precision, Request, Window};
