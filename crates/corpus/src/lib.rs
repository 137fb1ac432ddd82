//! Reads texts and use tables, and samples the uses of words.
//!
//! Every input becomes a [`Sample`]: [`Word`]s whose [`Use`]s point into shared [`Passage`]s,
//! each from a [`Document`] of one [`Period`].

mod sample;

pub use sample::*;
