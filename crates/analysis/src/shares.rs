//! A sense's share of some uses, with an interval that respects documents.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::word::Place;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub share: f64,
    /// Wilson's 95% interval, on the effective number of uses.
    pub interval: [f64; 2],
}

/// The uses of one permutation unit.
#[derive(Clone, Copy, Default)]
struct Unit {
    size: f64,
    hits: f64,
    /// Of each of its uses.
    weight: f64,
}

/// The share of `sense` in each of `periods`; none in a period that has no uses. In every period,
/// each stratum weighs as it does in all of them together (direct standardisation).
pub fn shares(uses: &[(Place, u32)], sense: u32, periods: usize) -> Vec<Option<Share>> {
    let mut strata = BTreeMap::<u32, Vec<f64>>::new();
    for (place, _) in uses {
        strata
            .entry(place.stratum)
            .or_insert_with(|| vec![0.0; periods])[place.period as usize] += 1.0;
    }
    let mut units = BTreeMap::<(usize, u64), Unit>::new();
    for (place, found) in uses {
        let (period, counts) = (place.period as usize, &strata[&place.stratum]);
        let unit = units.entry((period, place.unit)).or_default();
        unit.size += 1.0;
        unit.hits += f64::from(*found == sense);
        unit.weight = match strata.len() {
            1 => 1.0,
            _ => counts.iter().sum::<f64>() / counts[period],
        };
    }
    let sum = |period: usize, term: &dyn Fn(&Unit) -> f64| {
        let own = units.range((period, 0)..(period + 1, 0));
        own.map(|(_, unit)| unit.weight * term(unit)).sum::<f64>()
    };
    let share_of = |period: usize| {
        let total = sum(period, &|unit| unit.size);
        (total > 0.0).then(|| (sum(period, &|unit| unit.hits) / total, total))
    };
    let found: Vec<_> = (0..periods).map(share_of).collect();

    // The intraclass correlation, pooled over the periods (Fleiss and Cuzick 1979).
    let (mut within, mut expected) = (0.0, 0.0);
    for (&(period, _), Unit { size, hits, .. }) in &units {
        let share = found[period].map_or(0.0, |(share, _)| share);
        within += hits * (size - hits) / size;
        expected += (size - 1.0) * share * (1.0 - share);
    }
    // With nothing to go by, a document counts as one use.
    let correlation = if expected > 0.0 {
        (1.0 - within / expected).clamp(0.0, 1.0)
    } else {
        1.0
    };

    let with_interval = |period: usize| {
        let (share, total) = found[period]?;
        let variance = sum(period, &|unit| {
            unit.weight * unit.size * (1.0 + correlation * (unit.size - 1.0))
        });
        Some(Share {
            share,
            interval: wilson(share, total * total / variance),
        })
    };
    (0..periods).map(with_interval).collect()
}

fn wilson(share: f64, count: f64) -> [f64; 2] {
    let pull = 1.96f64.powi(2) / count;
    let half = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt();
    [-half, half].map(|half| ((share + pull / 2.0 + half) / (1.0 + pull)).clamp(0.0, 1.0))
}
