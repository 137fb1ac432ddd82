//! Spaces, measures, clustering and tests of semantic change. No text and no I/O.
//!
//! Everything takes [`Vectors`], one row per use.
//!
//! The default method: a [`space`] in which distance means sense, the [`verdict`] on each word,
//! and its [`senses`].
//!
//! The literature's methods: [`measures`] of change, their [`clustering`] and its [`bias`],
//! [`labelling`] of scores, [`stats`] against gold data, and the [`usage_graph`] that gold data
//! comes from. [`types`] has the methods with one vector per word.

pub mod bias;
pub mod clustering;
pub mod labelling;
pub mod measures;
mod neighbours;
pub mod senses;
pub mod space;
pub mod stats;
pub mod types;
pub mod usage_graph;
mod vectors;
pub mod verdict;

pub use vectors::Vectors;
