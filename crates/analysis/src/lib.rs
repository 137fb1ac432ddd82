//! Spaces, measures, clustering and tests of semantic change. No text and no I/O.
//!
//! Everything takes [`Vectors`], one row per use.

mod vectors;

pub use vectors::Vectors;
