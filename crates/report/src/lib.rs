//! Results for people to read: self-contained web pages. They present, and compute nothing.
//!
//! A page is data as JSON, the scripts in `web/` that draw it, and the plotting library in
//! `vendor/`. [`overview`] has what the ranking needs, and [`detail`] an element for each word, which
//! the browser parses only when it is wanted. [`budget`] decides how much of each word fits.

mod analyses;
mod budget;
mod detail;
mod methods;
mod overview;
mod page;
mod paths;
#[cfg(test)]
mod tests;

use sensedrift_pipeline::result::Comparison;

pub use analyses::{bias_page, sweep_page};
use overview::Overview;
use paths::Paths;

/// What the data of a page may weigh. Mail adds a third, and often stops at 25 MB.
const DATA_BYTES: usize = 16_000_000;

/// The contents of `report.html`, which a type-based method does not have. It needs no other file,
/// and also works in a frame's `srcdoc`.
pub fn page(comparison: &Comparison) -> Option<String> {
    if comparison.run.method.is_some() {
        return None;
    }
    let paths = Paths::of(&comparison.run.settings, &comparison.run.inputs);
    let (order, labels) = (comparison.word_ranking(), comparison.period_labels());
    let overview = page::json(&Overview::new(comparison, &order, &paths));
    let room = DATA_BYTES.saturating_sub(overview.len());
    let (details, coverage) = budget::fill(order.len(), room, |rank, level| {
        page::json(&detail::Detail::new(
            comparison,
            order[rank],
            level,
            &paths,
            &labels,
        ))
    });
    let mut elements = vec![
        ("overview".into(), overview),
        ("coverage".into(), page::json(&coverage)),
    ];
    elements.extend(
        (0..)
            .zip(details)
            .map(|(rank, detail)| (format!("word-{rank}"), detail)),
    );
    Some(page::assemble(&elements))
}
