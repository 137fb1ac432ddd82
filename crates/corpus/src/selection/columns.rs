//! Filtering and labelling documents by the values in their columns.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, Result, excerpt};
use crate::fields::Fields;
use crate::limits;
use crate::options::ReadOptions;
use crate::periods::{group_key, group_name};
use crate::sample::{Document, Group, Sample};
use crate::table::name_key;

/// Why something is left out, to follow "documents" or "uses".
pub(crate) const FILTERED: &str = "that do not match --where";
/// How many columns or values a message lists.
const LISTED: usize = 30;
/// The label of a document that has no value, or of any if no option asks for one.
const NO_VALUE: u64 = 0;

/// A document's values under `--by` and `--balance`, as hashes.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub(crate) struct Labels {
    pub group: u64,
    pub stratum: u64,
}

/// The columns that the options name, each once.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Selection(Vec<Column>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Column {
    name: String,
    key: String,
    /// The values that `--where` lets through, as typed and by their [`group_key`].
    wanted: Vec<(String, String)>,
    makes_groups: bool,
    makes_strata: bool,
}

/// What the documents had, for naming groups and for messages.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seen {
    columns: BTreeSet<String>,
    /// By the index of a column of the selection.
    values: BTreeMap<usize, BTreeSet<String>>,
    /// The indices of a column and of a value wanted in it.
    matched: BTreeSet<(usize, usize)>,
    groups: BTreeMap<u64, String>,
}

/// A field's value, however its name is spaced or cased.
fn own_value<'a>(fields: &'a Fields, column: &str) -> Option<&'a str> {
    fields.get(column).or_else(|| {
        let key = name_key(column);
        Some(fields.iter().find(|(name, _)| name_key(name) == key)?.1)
    })
}

fn label(value: Option<&str>) -> u64 {
    value.map_or(NO_VALUE, |value| xxh3_64(group_key(value).as_bytes()))
}

/// Keeps the alphabetically first, and one more to show that there are others.
fn remember(set: &mut BTreeSet<String>, item: &str) {
    let is_early = set.len() <= LISTED || set.last().is_some_and(|last| item < &**last);
    if is_early && !set.contains(item) {
        set.insert(item.to_owned());
        if set.len() > LISTED + 1 {
            set.pop_last();
        }
    }
}

fn list(set: &BTreeSet<String>) -> String {
    let shown: Vec<String> = set.iter().take(LISTED).map(|item| excerpt(item)).collect();
    shown.join(", ") + if set.len() > LISTED { " and more" } else { "" }
}

impl Selection {
    pub fn of(options: &ReadOptions) -> Result<Self> {
        let mut selection = Self::default();
        for condition in &options.r#where {
            let parts = condition.split_once('=');
            let parts = parts.map(|(name, value)| (name, value.trim_start_matches('=').trim()));
            let Some((name, value)) =
                parts.filter(|(name, value)| !value.is_empty() && !name.ends_with(['!', '<', '>']))
            else {
                return Err(Error::Invalid(format!(
                    "--where takes COLUMN=VALUE, as in party=Labour, and not {}",
                    excerpt(condition)
                )));
            };
            let wanted = &mut selection.column(name).wanted;
            wanted.push((value.to_owned(), group_key(value)));
        }
        if let Some(name) = &options.by {
            selection.column(name).makes_groups = true;
        }
        if let Some(name) = &options.balance {
            selection.column(name).makes_strata = true;
        }
        Ok(selection)
    }

    fn column(&mut self, name: &str) -> &mut Column {
        let key = name_key(name);
        let known = self.0.iter().position(|column| column.key == key);
        let index = known.unwrap_or(self.0.len());
        if known.is_none() {
            self.0.push(Column {
                name: name.trim().to_owned(),
                key,
                ..Column::default()
            });
        }
        &mut self.0[index]
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn names(&self, column: &str) -> bool {
        self.0.iter().any(|own| own.key == name_key(column))
    }

    /// A document's value in each column of the selection. `implied` stands in for fields that
    /// were read as something else, such as the year.
    pub fn values(
        &self,
        fields: &Fields,
        implied: &[(&str, Option<&str>)],
        seen: &mut Seen,
    ) -> Vec<Option<String>> {
        let implied = || {
            implied
                .iter()
                .filter_map(|&(name, value)| Some((name, value?)))
        };
        for (name, _) in fields.iter().chain(implied()) {
            remember(&mut seen.columns, name);
        }
        let value = |column: &Column| {
            own_value(fields, &column.name)
                .or_else(|| Some(implied().find(|(name, _)| *name == column.key)?.1))
                .map(group_name)
        };
        self.0.iter().map(value).collect()
    }

    /// The labels of a document with these [`Selection::values`], or `None` if it is filtered out.
    pub fn admit(&self, values: &[Option<String>], seen: &mut Seen) -> Option<Labels> {
        let (mut labels, mut is_kept) = (Labels::default(), true);
        for (index, (column, value)) in self.0.iter().zip(values).enumerate() {
            let value = value.as_deref();
            if let Some(value) = value {
                remember(seen.values.entry(index).or_default(), value);
            }
            if !column.wanted.is_empty() {
                let key = value.map(group_key);
                let matching = (column.wanted.iter().zip(0..))
                    .filter(|((_, wanted), _)| Some(wanted) == key.as_ref())
                    .map(|(_, at)| seen.matched.insert((index, at)));
                is_kept &= matching.count() > 0;
            }
            if column.makes_groups {
                labels.group = label(value);
            }
            if column.makes_strata {
                labels.stratum = label(value);
            }
        }
        is_kept.then_some(labels)
    }

    /// Notes the group of a document that is read.
    pub fn enrol(&self, values: &[Option<String>], seen: &mut Seen) -> Result<()> {
        let mut columns = self.0.iter().zip(values);
        if let Some((_, Some(value))) = columns.find(|(column, _)| column.makes_groups) {
            seen.name_group(label(Some(value)), value);
        }
        seen.check_groups()
    }

    /// Refuses a column or a value that no document had.
    pub fn check(&self, seen: &Seen) -> Result<()> {
        for (index, column) in self.0.iter().enumerate() {
            let name = excerpt(&column.name);
            let Some(values) = seen.values.get(&index) else {
                let others = match seen.columns.is_empty() {
                    true => "--metadata gives documents columns".to_owned(),
                    false => format!("the columns are {}", list(&seen.columns)),
                };
                return Err(Error::Invalid(format!(
                    "no document has a value in a column {name}; {others}"
                )));
            };
            let mut wanted = column.wanted.iter().zip(0..);
            if let Some(((value, _), _)) =
                wanted.find(|(_, at)| !seen.matched.contains(&(index, *at)))
            {
                let advice = if value.contains(',') {
                    "; give --where once for each value"
                } else {
                    ""
                };
                return Err(Error::Invalid(format!(
                    "no document has {} in the column {name}; its values are {}{advice}",
                    excerpt(value),
                    list(values)
                )));
            }
        }
        seen.check_groups()
    }
}

impl Seen {
    pub fn merge(&mut self, other: Self) {
        for name in &other.columns {
            remember(&mut self.columns, name);
        }
        for (index, values) in other.values {
            let own = self.values.entry(index).or_default();
            values.iter().for_each(|value| remember(own, value));
        }
        self.matched.extend(other.matched);
        for (label, name) in other.groups {
            self.name_group(label, &name);
        }
    }

    /// Of several spellings the first in the alphabet stands, so that the order of reading does not show.
    fn name_group(&mut self, label: u64, name: &str) {
        let known = self.groups.entry(label).or_insert_with(|| name.to_owned());
        if name < known.as_str() {
            *known = name.to_owned();
        }
    }

    pub fn check_groups(&self) -> Result<()> {
        if self.groups.len() > limits::GROUPS {
            return Err(Error::Invalid(format!(
                "the column of --by has more than the limit of {} values; choose some with --where",
                limits::GROUPS
            )));
        }
        Ok(())
    }
}

/// The groups of `--by` in their final order. There are none without that option.
#[derive(Default)]
pub(crate) struct Groups(Vec<(u64, String)>);

impl Groups {
    /// `sizes` has labels with amounts of text, which are added up.
    pub fn new(seen: &Seen, sizes: impl Iterator<Item = (u64, u64)>) -> Self {
        let mut totals: HashMap<u64, u64> = HashMap::default();
        sizes.for_each(|(label, size)| *totals.entry(label).or_default() += size);
        let name = |label| seen.groups.get(label).map_or("(none)", String::as_str);
        let mut groups: Vec<_> = totals
            .keys()
            .map(|label| (*label, name(label).to_owned()))
            .collect();
        groups.sort_by_key(|(label, name)| {
            (*label == NO_VALUE, Reverse(totals[label]), name.clone())
        });
        Self(groups)
    }

    pub fn index(&self, label: u64) -> Option<u32> {
        let index = self.0.iter().position(|(own, _)| *own == label)?;
        Some(index as u32)
    }

    /// Adds up counts, each with a label and a period, by group and period.
    pub fn tabulate(
        &self,
        periods: usize,
        counts: impl Iterator<Item = (u64, usize, u64)>,
    ) -> Vec<Vec<u64>> {
        let mut table = vec![vec![0; periods]; self.0.len()];
        for (label, period, count) in counts {
            if let Some(group) = self.index(label) {
                table[group as usize][period] += count;
            }
        }
        table
    }

    /// `words` gives a group's running words per period, by its index.
    pub fn describe(&self, words: impl Fn(usize) -> Vec<Option<u64>>) -> Vec<Group> {
        let group = |(index, (_, name)): (usize, &(u64, String))| Group {
            name: name.clone(),
            words: words(index),
        };
        self.0.iter().enumerate().map(group).collect()
    }
}

/// Numbers the values of `--balance`, given each with a period in which it occurs.
pub(crate) fn number_strata(
    column: &str,
    occurrences: impl Iterator<Item = (u64, usize)>,
) -> Result<HashMap<u64, u32>> {
    let occurrences = BTreeSet::from_iter(occurrences);
    let mut strata: Vec<u64> = occurrences.iter().map(|(stratum, _)| *stratum).collect();
    let is_shared = |pair: &[u64]| pair[0] == pair[1] && pair[0] != NO_VALUE;
    if !strata.windows(2).any(is_shared) {
        return Err(Error::Invalid(format!(
            "--balance compares each value of {} with itself, and none occurs in two periods",
            excerpt(column)
        )));
    }
    strata.dedup();
    Ok(strata.into_iter().zip(0..).collect())
}

impl Sample {
    /// The names of the documents' fields.
    pub fn column_names(&self) -> Vec<String> {
        Fields::names(self.documents.iter().map(|document| &document.fields))
    }

    /// Each document's value in a column, numbered from 0 as they turn up. Case does not count.
    pub fn column(&self, name: &str) -> Vec<Option<u32>> {
        let mut numbers: HashMap<u64, u32> = HashMap::default();
        let number = |document: &Document| {
            let (value, next) = (own_value(&document.fields, name)?, numbers.len() as u32);
            Some(*numbers.entry(label(Some(value))).or_insert(next))
        };
        self.documents.iter().map(number).collect()
    }
}
