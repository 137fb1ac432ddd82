//! Scanning a corpus, on one machine or in shards.

mod counts;
mod draw;
mod finish;
mod partial;
mod plan;
mod reservoir;
mod tokens;

pub use partial::PartialSample;
pub use plan::{Scan, Shard, WordCounts};
pub use tokens::{Visited, visit_sentences};
