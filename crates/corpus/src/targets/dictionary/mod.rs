//! A language's forms with their lemmas, as a finite-state set in the download cache.

mod analogy;
mod convert;
mod entry;
mod front_coded;
mod store;
mod wheel;

pub(super) use entry::Link;
pub(super) use store::Dictionary;
pub(super) use wheel::{credit, dictionary_for};
