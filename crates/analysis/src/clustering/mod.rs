//! The clustering of Laicher et al. (2021). Clusters are numbered in order of first appearance.

mod algorithm;
mod ari;
mod distances;
mod kmeans;
mod silhouette;
mod ward;

pub use algorithm::Algorithm;
pub use ari::ari;
pub use distances::Distances;
pub use kmeans::kmeans;
pub use silhouette::silhouette;
pub use ward::Ward;
