//! From a sample to its vectors: each passage is encoded once, for all its targets.

mod background;
mod encoding;
mod store;
mod stored;

pub use background::Background;
pub(crate) use encoding::Encoding;
pub(crate) use stored::byte_range;
pub use stored::{Purpose, SampleVectors};
