//! What the lists of words show of each word, beside its cells in the tables.

use std::collections::BTreeSet;

use sensedrift_analysis::findings::{Caution, Date, Sense, SenseSource};
use sensedrift_analysis::verdict::Sides;
use sensedrift_pipeline::reading::per_million;
use sensedrift_pipeline::result::{Comparison, Ranked};
use sensedrift_pipeline::wording::percent;
use serde::Serialize;

use crate::contents::Material;
use crate::detail::caption;
use crate::page::short;
use crate::passages::Quote;

const NEAR_WORDS: usize = 3;
/// Only the top words' new senses are quoted in the overview.
const QUOTED_WORDS: usize = 1000;

fn is_unset<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Entry<'a> {
    name: &'a str,
    /// What else a search finds it by.
    forms: BTreeSet<String>,
    counts: &'a [u64],
    per_million: Vec<Option<f64>>,
    row: Row<'a>,
    #[serde(skip_serializing_if = "is_unset")]
    has_event: bool,
    #[serde(skip_serializing_if = "is_unset")]
    appeared: Option<Date>,
    #[serde(skip_serializing_if = "is_unset")]
    vanished: Option<Date>,
    /// By period, in per cent: the sense that rose most, and the one that fell most.
    #[serde(skip_serializing_if = "is_unset")]
    curves: Option<[Vec<Option<u8>>; 2]>,
    /// The groups within which it changed.
    #[serde(skip_serializing_if = "is_unset")]
    changed_in: Vec<usize>,
    #[serde(skip_serializing_if = "is_unset")]
    follows_given: bool,
    /// Those in use, the commonest first. A comparison lists only those that the user's lack.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    senses: Vec<BriefSense<'a>>,
    #[serde(skip_serializing_if = "is_unset")]
    unused_senses: usize,
}

#[derive(Serialize)]
struct BriefSense<'a> {
    name: &'a str,
    caption: String,
    source: SenseSource,
    uses: u64,
    share: (f64, String),
    like: &'a [String],
    near: &'a [String],
    example: Option<Quote<'a>>,
}

/// A word on two sides.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Row<'a> {
    sides: &'a Sides,
    uses: [usize; 2],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    cautions: &'a [Caution],
    #[serde(skip_serializing_if = "is_unset")]
    explained_by: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    gained: &'a [usize],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    lost: &'a [usize],
    /// What rose most, and what fell most.
    #[serde(skip_serializing_if = "is_unset")]
    trend: [Option<Move<'a>>; 2],
}

/// A sense, or the neighbours that a type-based method found on one side alone.
#[derive(PartialEq, Serialize)]
struct Move<'a> {
    label: String,
    near: Vec<&'a str>,
    shares: Option<[String; 2]>,
}

impl<'a> Entry<'a> {
    pub fn new(material: &Material<'a>, rank: usize) -> Self {
        let (comparison, main) = (material.comparison, material.order[rank]);
        let (word, found) = (&comparison.sample.words[main.word], main.found);
        let spellings = word
            .forms
            .iter()
            .map(|form| &form.text)
            .chain([&word.lemma]);
        let mut forms: BTreeSet<_> = spellings.map(|text| text.to_lowercase()).collect();
        forms.remove(&word.name.to_lowercase());
        let curve = |sense: Option<usize>| {
            let shares = sense.iter().flat_map(|&sense| &found.senses[sense].shares);
            shares
                .map(|share| share.map(|share| (100.0 * share.share).round() as u8))
                .collect()
        };
        let moved = moved_senses(comparison, main);
        let is_unused = |sense: &&Sense| sense.counts.iter().all(|&count| count == 0);
        Self {
            name: &word.name,
            forms,
            counts: &word.counts,
            per_million: (word.counts.iter().zip(&comparison.run.periods))
                .map(|(&count, period)| per_million(count, period).map(short))
                .collect(),
            row: Row::new(comparison, main),
            has_event: main.has_event(),
            appeared: found.appeared.and_then(|event| event.date),
            vanished: found.vanished.and_then(|event| event.date),
            curves: (word.counts.len() > 2 && moved != [None; 2]).then(|| moved.map(curve)),
            changed_in: (comparison.groups_of(main.word))
                .filter_map(|row| row.group.filter(|_| row.result.changed()))
                .collect(),
            follows_given: found.has_given_senses(),
            senses: brief_senses(material, main, rank < QUOTED_WORDS),
            unused_senses: found.senses.iter().filter(is_unused).count(),
        }
    }
}

fn brief_senses<'a>(material: &Material<'a>, row: Ranked<'a>, quotes: bool) -> Vec<BriefSense<'a>> {
    let comparison = material.comparison;
    let all: Vec<usize> = (0..comparison.run.periods.len()).collect();
    let brief = |(number, sense): (usize, &'a Sense)| {
        let is_lacking = sense.source == SenseSource::New && row.found.has_given_senses();
        let (uses, share) = (sense.uses_in(&all), row.found.share(number, &all));
        let typical = sense.typical.first().filter(|_| is_lacking && quotes);
        (uses > 0 && (is_lacking || comparison.run.senses_only)).then(|| BriefSense {
            name: &sense.name,
            caption: caption(comparison, row.word, number),
            source: sense.source,
            uses,
            share: (short(share), percent(share)),
            like: if is_lacking { &sense.synonyms } else { &[] },
            near: if is_lacking {
                &sense.context_words
            } else {
                &[]
            },
            example: typical
                .map(|&index| Quote::new(material, &comparison.sample.words[row.word].uses[index])),
        })
    };
    let mut senses: Vec<_> = row
        .found
        .senses
        .iter()
        .enumerate()
        .filter_map(brief)
        .collect();
    senses.sort_by_key(|sense| std::cmp::Reverse(sense.uses));
    senses
}

/// Of a word that changed.
fn moved_senses(comparison: &Comparison, row: Ranked) -> [Option<usize>; 2] {
    match row.result.changed() {
        true => comparison.rose_and_fell(row),
        false => [None; 2],
    }
}

impl<'a> Row<'a> {
    pub fn new(comparison: &Comparison, row: Ranked<'a>) -> Self {
        let [rose, fell] = moved_senses(comparison, row);
        let trend = [(rose, 1), (fell, 0)].map(|(sense, side)| match sense {
            Some(sense) => Some(Move::of_sense(comparison, row, sense, side)),
            None => Move::of_neighbours(row, side),
        });
        Self {
            sides: &row.result.sides,
            uses: row.result.uses,
            cautions: &row.result.cautions,
            explained_by: row.result.explained_by.as_deref(),
            gained: &row.result.gained,
            lost: &row.result.lost,
            trend,
        }
    }
}

impl<'a> Move<'a> {
    /// Its words are from the `side` on which it is larger, and so never from another time.
    fn of_sense(comparison: &Comparison, row: Ranked<'a>, number: usize, side: usize) -> Self {
        let (sense, sides) = (&row.found.senses[number], &row.result.sides);
        let fullest = sides[side]
            .iter()
            .max_by_key(|&&period| sense.counts[period]);
        let near = fullest.and_then(|&period| sense.context_by_period.get(period));
        let near = near.unwrap_or(&sense.context_words).iter().take(NEAR_WORDS);
        let is_named = sense.source == SenseSource::Given || !sense.synonyms.is_empty();
        Self {
            label: match is_named {
                true => comparison.sense_label(row.word, number),
                false => String::new(),
            },
            near: near.map(String::as_str).collect(),
            shares: Some(
                sides
                    .each_ref()
                    .map(|side| percent(row.found.share(number, side))),
            ),
        }
    }

    fn of_neighbours(row: Ranked<'a>, side: usize) -> Option<Self> {
        let list = |side: usize| row.found.neighbours.get(*row.result.sides[side].first()?);
        let (own, other) = (list(side)?, list(1 - side)?);
        let names = own.iter().map(|(name, _)| name.as_str());
        let near = names.filter(|name| other.iter().all(|(shared, _)| shared != name));
        let near: Vec<_> = near.take(NEAR_WORDS).collect();
        (!near.is_empty()).then(|| Self {
            label: String::new(),
            near,
            shares: None,
        })
    }
}
