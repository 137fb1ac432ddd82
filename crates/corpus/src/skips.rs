//! Counts of what was left out or repaired.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::limits;
use crate::sample::{LeftOut, LeftOutKind, Skipped};

pub(crate) const EXAMPLES: usize = 5;

/// Counts by cause. Keeps the alphabetically first examples, so that the order of reading does not show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Skips {
    causes: BTreeMap<String, (u64, BTreeSet<String>)>,
    /// Whole files and documents, each with its reason.
    files: BTreeSet<(String, String)>,
}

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
        let (total, kept) = self.causes.entry(reason.to_owned()).or_default();
        *total += count;
        kept.extend(examples);
        while kept.len() > EXAMPLES {
            kept.pop_last();
        }
    }

    /// As [`Skips::add`], for a whole file or document, which is also listed by name.
    pub(crate) fn add_file(&mut self, reason: &str, name: impl Into<String>) {
        let name = name.into();
        self.add(reason, &name);
        self.list_file((name, reason.trim_start_matches("documents ").to_owned()));
    }

    fn list_file(&mut self, file: (String, String)) {
        self.files.insert(file);
        if self.files.len() > limits::LEFT_OUT {
            self.files.pop_last();
        }
    }

    pub(crate) fn take_files(&mut self) -> impl Iterator<Item = LeftOut> + use<> {
        let left_out = |(name, reason)| LeftOut {
            kind: LeftOutKind::File,
            name,
            reason,
            count: 0,
        };
        std::mem::take(&mut self.files).into_iter().map(left_out)
    }

    pub fn merge(&mut self, other: Skips) {
        for (reason, (count, examples)) in other.causes {
            self.add_many(&reason, count, examples);
        }
        other
            .files
            .into_iter()
            .for_each(|file| self.list_file(file));
    }

    /// The causes, to end a message that says nothing was left.
    pub fn explanation(&self) -> String {
        let cause = |(reason, (count, examples)): (&String, &(u64, BTreeSet<String>))| {
            let example = examples.first().map_or("", String::as_str);
            format!("\n  {count} {reason}, such as {example}")
        };
        self.causes.iter().map(cause).collect()
    }

    pub fn into_list(self) -> Vec<Skipped> {
        let skipped = |(reason, (count, examples)): (String, (u64, BTreeSet<String>))| Skipped {
            reason,
            count,
            examples: examples.into_iter().collect(),
        };
        self.causes.into_iter().map(skipped).collect()
    }
}
