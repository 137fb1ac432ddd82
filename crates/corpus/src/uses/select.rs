//! Which rows of use tables are sampled.

use std::collections::BTreeSet;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::assemble::Placed;
use super::rows::UseRow;
use crate::dates::Date;
use crate::error::Result;
use crate::options::ReadOptions;
use crate::selection::balance::{Strata, balance, count_lone};
use crate::selection::{Excluded, Exclusions, FILTERED, Seen, Selection};
use crate::skips::Skips;

/// Drops the rows that `--where` does not match, and labels the others.
pub(super) fn filter(
    rows: &mut Vec<UseRow>,
    options: &ReadOptions,
    skips: &mut Skips,
) -> Result<Seen> {
    let (selection, mut seen) = (Selection::of(options)?, Seen::default());
    if selection.is_empty() {
        return Ok(seen);
    }
    for mut row in std::mem::take(rows) {
        let date = row.date.as_deref();
        let year = date
            .and_then(Date::parse)
            .map(|date| date.first_year().to_string());
        let implied = [
            ("document", row.document.as_deref()),
            ("grouping", row.group.as_deref()),
            ("pos", row.details.pos.as_deref()),
            ("date", date),
            ("year", year.as_deref()),
        ];
        let values = selection.values(&row.fields, &implied, &mut seen);
        match selection.admit(&values, &mut seen) {
            Some(labels) => {
                selection.enrol(&values, &mut seen)?;
                row.labels = labels;
                rows.push(row);
            }
            None => skips.add(&format!("uses {FILTERED}"), row.place),
        }
    }
    selection.check(&seen)?;
    Ok(seen)
}

pub(super) fn exclude(rows: &mut Vec<Placed>, exclusions: &Exclusions, excluded: &mut Excluded) {
    rows.retain(|(_, row)| !excluded.takes(&exclusions.find(&row.context), row.span));
}

/// Keeps the rows of a word that `--max-uses` and `--balance` allow, in their order.
pub(super) fn thin(
    rows: &mut Vec<Placed>,
    word: &str,
    periods: usize,
    options: &ReadOptions,
    skips: &mut Skips,
) {
    if options.max_uses.is_none() && options.balance.is_none() {
        return;
    }
    let priority = |&index: &usize| {
        let row = &rows[index].1;
        let text = format!("{:?}{}", row.details.identifier, row.context);
        xxh3_64_with_seed(text.as_bytes(), options.seed)
    };
    let mut order = Vec::from_iter(0..rows.len());
    order.sort_by_cached_key(priority);
    let max_uses = options.max_uses.unwrap_or(usize::MAX);
    let mut strata = Strata::new();
    for index in order {
        let (period, row) = &rows[index];
        let stratum = strata.entry(row.labels.stratum);
        let drawn = &mut stratum.or_insert_with(|| vec![Vec::new(); periods])[*period];
        if drawn.len() < max_uses {
            drawn.push(index);
        }
    }
    if options.balance.is_some() {
        let lone = BTreeSet::from_iter(balance(&mut strata, word, max_uses, options.seed));
        let lost = rows
            .iter()
            .filter(|(_, row)| lone.contains(&row.labels.stratum));
        count_lone(skips, word, lost.count() as u64);
    }
    let kept: BTreeSet<usize> = strata.into_values().flatten().flatten().collect();
    let mut indices = 0..;
    rows.retain(|_| indices.next().is_some_and(|index| kept.contains(&index)));
}
