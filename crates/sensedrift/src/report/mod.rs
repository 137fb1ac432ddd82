//! Results for people to read: self-contained web pages, and the wording they share with `show`.
//!
//! A page is data as JSON, the scripts in `web/` that draw it, and the plotting library in
//! `vendor/`. [`overview`] has what the ranking needs, and [`detail`] a block for each word, which
//! the browser parses only when it is wanted. [`budget`] decides how much of each word fits.

mod analyses;
mod budget;
mod detail;
pub(crate) mod examples;
mod methods;
mod overview;
mod page;
mod paths;
pub(crate) mod story;
#[cfg(test)]
mod tests;

use crate::Comparison;
use overview::Overview;
use paths::Paths;

/// What the data of a page may weigh. Mail adds a third, and often stops at 25 MB.
const DATA_BYTES: usize = 16_000_000;

impl Comparison {
    /// The contents of `report.html`. It needs no other file, and also works in a frame's `srcdoc`.
    pub fn report_html(&self) -> String {
        let paths = Paths::of(&self.run.settings, &self.run.inputs);
        let (order, labels) = (self.words_by_change(), self.period_labels());
        let overview = page::json(&Overview::new(self, &order, &paths));
        let room = DATA_BYTES.saturating_sub(overview.len());
        let (details, coverage) = budget::fill(order.len(), room, |rank, level| {
            page::json(&detail::Detail::new(
                self,
                order[rank],
                level,
                &paths,
                &labels,
            ))
        });
        let mut blocks = vec![
            ("overview".into(), overview),
            ("coverage".into(), page::json(&coverage)),
        ];
        blocks.extend(
            details
                .into_iter()
                .enumerate()
                .map(|(rank, detail)| (format!("word-{rank}"), detail)),
        );
        page::assemble(&blocks)
    }
}

/// To four decimals: more would only swell the page.
fn short(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}
