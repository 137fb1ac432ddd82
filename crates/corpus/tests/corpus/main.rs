//! The crate as its callers see it. All texts here are invented.

mod archives;
mod dates;
mod documents;
mod extract;
mod faults;
mod formats;
mod fuzz;
mod inventory;
mod matching;
mod packing;
mod periods;
mod real_data;
mod records;
mod sampling;
mod selection;
mod support;
mod use_tables;
