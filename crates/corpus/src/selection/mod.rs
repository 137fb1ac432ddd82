//! Choosing and grouping by the user's own columns and phrases: `--where`, `--by`, `--balance`
//! and `--exclude`. Corpora and use tables share all of it.

pub(crate) mod balance;
mod columns;
mod phrases;

pub(crate) use columns::{FILTERED, Groups, Labels, Seen, Selection, number_strata};
pub(crate) use phrases::{Excluded, Exclusions};
