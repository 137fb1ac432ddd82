//! What a pass over some files has seen.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::placing::DateSource;
use crate::error::{Error, Result};
use crate::options::ReadOptions;
use crate::periods::Years;
use crate::selection::Seen;
use crate::skips::Skips;

/// How many of the readers' choices are reported.
const CHOICES: usize = 20;

/// The documents read, by period, and what was left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Census {
    pub documents: BTreeMap<String, u64>,
    pub skips: Skips,
    pub seen: Seen,
    pub(super) years: Years,
    pub(super) date_sources: BTreeSet<DateSource>,
    pub(super) has_rows: bool,
    /// Whether the metadata table had a row for any document.
    pub(super) has_listed: bool,
    choices: BTreeSet<String>,
}

impl Census {
    pub fn merge(&mut self, other: Census) {
        for (period, count) in other.documents {
            *self.documents.entry(period).or_default() += count;
        }
        self.skips.merge(other.skips);
        self.seen.merge(other.seen);
        self.years.merge(other.years);
        self.date_sources.extend(other.date_sources);
        self.has_rows |= other.has_rows;
        self.has_listed |= other.has_listed;
        other
            .choices
            .into_iter()
            .for_each(|choice| self.note(choice));
    }

    /// Keeps the alphabetically first, so that the order of reading does not show.
    pub(super) fn note(&mut self, choice: String) {
        self.choices.insert(choice);
        if self.choices.len() > CHOICES {
            self.choices.pop_last();
        }
    }

    pub(super) fn choices(&self, options: &ReadOptions) -> Vec<String> {
        let sources: Vec<&str> = self
            .date_sources
            .iter()
            .map(|source| source.describe())
            .collect();
        let was_asked = options.dates_from.is_some() || options.date_column.is_some();
        let dates = (!sources.is_empty() && !was_asked)
            .then(|| format!("Dates come from {}.", sources.join(", and from ")));
        dates
            .into_iter()
            .chain(self.choices.iter().cloned())
            .collect()
    }

    /// Refuses the options that turned out to apply to nothing.
    pub(super) fn check_options(&self, options: &ReadOptions) -> Result<()> {
        let is_dated = !self.date_sources.is_empty();
        let idle = [
            (
                "--text-column",
                options.text_column.is_some() && !self.has_rows,
                "no text came from a table",
            ),
            (
                "--metadata",
                options.metadata.is_some() && !self.has_listed,
                "none of its rows names a file or document that was read",
            ),
            (
                "--date-column",
                options.date_column.is_some() && !is_dated,
                "no document has a date of that name",
            ),
            (
                "--dates-from",
                options.dates_from.is_some() && !is_dated,
                "no document has a date there",
            ),
        ];
        match idle.iter().find(|(_, is_idle, _)| *is_idle) {
            Some((option, _, cause)) => Err(Error::no_effect(option, cause)),
            None => Ok(()),
        }
    }
}
