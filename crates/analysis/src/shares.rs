//! A sense's share of some uses, with an interval that respects documents.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// One use: its period, its unit and its sense.
pub type Counted = (usize, u64, u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub share: f64,
    /// Wilson's 95% interval, on the effective number of uses.
    pub interval: [f64; 2],
}

/// The share of `sense` in each of `periods`; none in a period that has no uses.
pub fn shares(uses: &[Counted], sense: u32, periods: usize) -> Vec<Option<Share>> {
    // By period and unit: the uses, and those with the sense.
    let mut units = BTreeMap::<(usize, u64), (f64, f64)>::new();
    for &(period, unit, found) in uses {
        let unit = units.entry((period, unit)).or_default();
        *unit = (unit.0 + 1.0, unit.1 + f64::from(found == sense));
    }
    let of_period = |period: usize| {
        units
            .range((period, 0)..(period + 1, 0))
            .map(|(_, &unit)| unit)
    };
    let share_of = |period: usize| {
        let total: f64 = of_period(period).map(|(size, _)| size).sum();
        (total > 0.0).then(|| {
            (
                of_period(period).map(|(_, hits)| hits).sum::<f64>() / total,
                total,
            )
        })
    };
    let found: Vec<_> = (0..periods).map(share_of).collect();

    // The intraclass correlation, pooled over the periods (Fleiss and Cuzick 1979).
    let (mut within, mut expected) = (0.0, 0.0);
    for (&(period, _), &(size, hits)) in &units {
        let share = found[period].map_or(0.0, |(share, _)| share);
        (within, expected) = (
            within + hits * (size - hits) / size,
            expected + (size - 1.0) * share * (1.0 - share),
        );
    }
    // With nothing to go by, a document counts as one use.
    let correlation = if expected > 0.0 {
        (1.0 - within / expected).clamp(0.0, 1.0)
    } else {
        1.0
    };

    let with_interval = |period: usize| {
        let (share, total) = found[period]?;
        let variance = of_period(period).map(|(size, _)| size * (1.0 + correlation * (size - 1.0)));
        Some(Share {
            share,
            interval: wilson(share, total * total / variance.sum::<f64>()),
        })
    };
    (0..periods).map(with_interval).collect()
}

fn wilson(share: f64, count: f64) -> [f64; 2] {
    let pull = 1.96f64.powi(2) / count;
    let half = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt();
    [-half, half].map(|half| ((share + pull / 2.0 + half) / (1.0 + pull)).clamp(0.0, 1.0))
}
