//! Type-based methods, which give a word one representation per period.
//!
//! They read a period as a [`Text`] of word numbers. [`skipgram`] makes an [`Embedding`] of it,
//! which [`procrustes`] aligns with another. [`baselines`] has the counting methods.

pub mod baselines;
mod embedding;
pub mod procrustes;
pub mod skipgram;
mod text;

pub use embedding::Embedding;
pub use text::Text;
