//! Dates as people write them: in a cell or attribute (`parse`), and in the names of files (`names`).

mod date;
mod mentions;
pub(crate) mod names;
mod parse;

pub(crate) use date::{Date, iso_date};
pub(crate) use parse::spans_in;
