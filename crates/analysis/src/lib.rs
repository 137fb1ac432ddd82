//! Spaces, measures, clustering and tests of semantic change. No text and no I/O.
//!
//! Everything takes [`Vectors`], one row per use.
//!
//! The literature's methods: [`measures`] of change, their [`clustering`] and its [`bias`],
//! [`labelling`] of scores, [`stats`] against gold data, and the [`usage_graph`] that gold data
//! comes from. [`types`] has the methods with one vector per word.

pub mod bias;
pub mod clustering;
pub mod labelling;
pub mod measures;
pub mod stats;
pub mod types;
pub mod usage_graph;
mod vectors;

pub use vectors::Vectors;
