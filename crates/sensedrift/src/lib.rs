//! Finds the words that changed meaning between periods, and shows how.

pub mod papers;
