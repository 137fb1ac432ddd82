//! Results for people to read: self-contained web pages. They present, and compute nothing.
//!
//! A page is data as JSON, the scripts in `web/` that draw it, and the plotting library in
//! `vendor/`. The [`overview`], with its [`entries`] for the words, is read at once. The rest is in
//! compressed blocks that the browser opens when they are wanted: each word's [`detail`] and
//! [`uses`], and the [`passages`] that those share. [`budget`] decides how much of each word fits.

mod analyses;
mod budget;
mod contents;
mod detail;
mod entries;
mod factors;
mod methods;
mod overview;
mod page;
mod passages;
mod paths;
mod settings;
#[cfg(test)]
mod tests;
mod uses;

use sensedrift_pipeline::result::Comparison;

pub use analyses::{bias_page, sweep_page};

/// What the data of a page may weigh. Mail adds a third, and often stops at 25 MB.
const DATA_BYTES: usize = 16_000_000;

/// The contents of `report.html`. It needs no other file, and also works in a frame's `srcdoc`.
pub fn page(comparison: &Comparison) -> Option<String> {
    Some(contents::html(comparison, DATA_BYTES))
}
