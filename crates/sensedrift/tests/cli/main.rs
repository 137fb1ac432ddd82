//! The program, run as a user runs it.

mod evaluate;
mod experiments;
mod gold;
mod support;
mod type_based;
