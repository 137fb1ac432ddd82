//! Gold data: change scores, and the judgments and clusters behind them.

mod judgments;
mod scores;

pub use judgments::{JudgedData, JudgedPair, JudgedWord, read_judgments};
pub use scores::{ScoreColumn, ScoreSet, read_scores};

/// A finite number as people write it, with a decimal point or comma.
fn number(cell: &str) -> Option<f64> {
    match &*cell.to_lowercase() {
        "true" => Some(1.0),
        "false" => Some(0.0),
        text => (text.replace(',', ".").replace('−', "-").parse().ok())
            .filter(|value: &f64| value.is_finite()),
    }
}
