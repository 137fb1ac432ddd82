//! The crate as its callers see it. All texts here are invented.

mod archives;
mod dates;
mod documents;
mod extract;
mod faults;
mod formats;
mod fuzz;
mod matching;
mod packing;
mod periods;
mod real_data;
mod records;
mod sampling;
mod support;
mod use_tables;
