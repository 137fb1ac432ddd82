//! A word's senses: [`induce`]d or [`Given`] by the user, each with a tree of finer ones, and what
//! each use has to do with them.

mod confidence;
mod given;
mod induce;
mod inventory;
mod layout;
mod synonyms;
mod tree;

pub use given::{Given, GivenSense};
pub use induce::{Detail, induce};
pub(crate) use inventory::Inventory;
pub use layout::{map, novelty};
pub use synonyms::synonyms;
