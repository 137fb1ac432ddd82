//! The crate as its callers see it. All texts here are invented.

mod extract;
mod faults;
mod formats;
mod fuzz;
mod matching;
mod periods;
mod real_data;
mod sampling;
mod support;
mod use_tables;
