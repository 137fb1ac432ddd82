//! The literature's measures of change between two sets of unit-length vectors.

mod apd;
mod cluster_change;
mod cos;
mod jsd;
mod measure;

pub use apd::{apd, apd_sampled, apd_within, apd_within_sampled};
pub use cluster_change::{BinaryChange, ChangeRule, ClusterCounts};
pub use cos::{cos, cosine_distance};
pub use jsd::jsd;
pub use measure::{Measure, UnknownMeasure};
