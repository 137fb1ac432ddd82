//! Models from Hugging Face, in the cache that huggingface_hub keeps.

mod cache;
mod repository;
mod settings;

pub use repository::{Pin, Repository};
