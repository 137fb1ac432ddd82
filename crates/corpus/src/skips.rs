//! Counts of what was left out or repaired.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::sample::Skipped;

const EXAMPLES: usize = 5;

/// Counts by cause. Keeps the alphabetically first examples, so that the order of reading does not show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Skips(BTreeMap<String, (u64, BTreeSet<String>)>);

impl Skips {
    /// `reason` reads after a count, as in "documents with no date".
    pub fn add(&mut self, reason: &str, example: impl Into<String>) {
        self.add_many(reason, 1, [example.into()]);
    }

    pub fn add_many(
        &mut self,
        reason: &str,
        count: u64,
        examples: impl IntoIterator<Item = String>,
    ) {
        let (total, kept) = self.0.entry(reason.to_owned()).or_default();
        *total += count;
        kept.extend(examples);
        while kept.len() > EXAMPLES {
            kept.pop_last();
        }
    }

    pub fn merge(&mut self, other: Skips) {
        for (reason, (count, examples)) in other.0 {
            self.add_many(&reason, count, examples);
        }
    }

    /// The causes, to end a message that says nothing was left.
    pub fn explanation(&self) -> String {
        let cause = |(reason, (count, examples)): (&String, &(u64, BTreeSet<String>))| {
            let example = examples.first().map_or("", String::as_str);
            format!("\n  {count} {reason}, such as {example}")
        };
        self.0.iter().map(cause).collect()
    }

    pub fn into_list(self) -> Vec<Skipped> {
        let skipped = |(reason, (count, examples)): (String, (u64, BTreeSet<String>))| Skipped {
            reason,
            count,
            examples: examples.into_iter().collect(),
        };
        self.0.into_iter().map(skipped).collect()
    }
}
