//! The data of one word's page. It names uses by their indices; their texts are stored apart.

use std::collections::BTreeMap;

use sensedrift_analysis::findings::{ContextShift, Date, Figures, Mover, SenseSource};
use sensedrift_analysis::shares::Share;
use sensedrift_corpus::Form;
use sensedrift_pipeline::result::Comparison;
use sensedrift_pipeline::wording::percent;
use serde::Serialize;

use crate::contents::Material;
use crate::page::short;
use crate::settings::is_sampled;

const EXAMPLES: usize = 3;
const MAX_FORMS: usize = 40;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Detail<'a> {
    story: String,
    senses: Vec<SenseDetail<'a>>,
    /// By period, the uses that have a sense.
    totals: Vec<u64>,
    forms: &'a [Form],
    form_count: usize,
    /// Periods, each with its least usual uses.
    novel: Vec<(usize, Vec<usize>)>,
    context: Option<Context<'a>>,
    groups: Vec<GroupVerdict<'a>>,
    neighbours: &'a [Vec<(String, f32)>],
    use_count: usize,
    is_sample: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SenseDetail<'a> {
    name: &'a str,
    caption: String,
    source: SenseSource,
    gloss: Option<&'a str>,
    synonyms: &'a [String],
    words: &'a [String],
    words_by_period: &'a [Vec<String>],
    words_by_branch: &'a BTreeMap<u32, Vec<String>>,
    #[serde(flatten)]
    all: Shares<'a>,
    groups: Vec<Shares<'a>>,
    /// Its share on the older and the newer side of the verdict.
    sides: [String; 2],
    typical: Vec<usize>,
    first: Option<First>,
}

/// By period.
#[derive(Serialize)]
struct Shares<'a> {
    counts: &'a [u64],
    /// The share, its interval, and the share as it is written.
    shares: Vec<Option<(f64, f64, f64, String)>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct First {
    index: usize,
    in_corpus: bool,
}

#[derive(Serialize)]
struct Context<'a> {
    shift: f64,
    q: f64,
    sides: [String; 2],
    /// The uses on each side.
    totals: [u64; 2],
    rose: Vec<MoverDetail<'a>>,
    fell: Vec<MoverDetail<'a>>,
}

#[derive(Serialize)]
struct MoverDetail<'a> {
    text: &'a str,
    sense: u32,
    counts: [u64; 2],
}

#[derive(Serialize)]
struct GroupVerdict<'a> {
    figures: Option<&'a Figures>,
    date: Option<Date>,
    note: String,
}

/// A sense's name, and what it means.
pub(crate) fn caption(comparison: &Comparison, word: usize, sense: usize) -> String {
    let name = &comparison.words[word].senses[sense].name;
    match comparison.sense_label(word, sense) {
        label if label.is_empty() || label == *name => name.clone(),
        label => format!("{name}: {label}"),
    }
}

impl<'a> Detail<'a> {
    pub fn new(material: &Material<'a>, index: usize) -> Self {
        let comparison = material.comparison;
        let (word, result) = (&comparison.sample.words[index], &comparison.words[index]);
        let periods = comparison.run.periods.len();
        let mut telling = comparison.telling_periods(index).to_vec();
        telling.dedup();
        telling.retain(|_| periods > 1 || result.has_given_senses());
        Self {
            story: comparison.story(index, &material.period_labels),
            senses: (0..result.senses.len())
                .map(|sense| SenseDetail::new(comparison, index, sense))
                .collect(),
            totals: (0..periods)
                .map(|period| result.uses_in(&[period]))
                .collect(),
            forms: &word.forms[..word.forms.len().min(MAX_FORMS)],
            form_count: word.forms.len(),
            novel: (telling.into_iter())
                .map(|period| (period, comparison.novel_uses(index, period, EXAMPLES)))
                .collect(),
            context: (result.context.as_ref()).map(|shift| Context::new(comparison, index, shift)),
            groups: (comparison.groups_of(index))
                .map(|row| GroupVerdict {
                    figures: row.figures(),
                    date: row.date(),
                    note: comparison.note(row),
                })
                .collect(),
            neighbours: &result.neighbours,
            use_count: word.uses.len(),
            is_sample: is_sampled(&comparison.run, word),
        }
    }

    /// The uses that the page quotes.
    pub fn examples(&self) -> Vec<usize> {
        let of_senses = self.senses.iter().flat_map(|sense| {
            (sense.typical.iter()).chain(sense.first.as_ref().map(|first| &first.index))
        });
        let novel = self.novel.iter().flat_map(|(_, uses)| uses);
        of_senses.chain(novel).copied().collect()
    }
}

impl<'a> SenseDetail<'a> {
    fn new(comparison: &'a Comparison, word: usize, number: usize) -> Self {
        let result = &comparison.words[word];
        let sense = &result.senses[number];
        Self {
            name: &sense.name,
            caption: caption(comparison, word, number),
            source: sense.source,
            gloss: sense.gloss.as_deref(),
            synonyms: &sense.synonyms,
            words: &sense.context_words,
            words_by_period: &sense.context_by_period,
            words_by_branch: &sense.context_by_branch,
            all: Shares::new(&sense.counts, &sense.shares),
            groups: (sense.groups.iter())
                .map(|group| Shares::new(&group.counts, &group.shares))
                .collect(),
            sides: (result.overall.sides.each_ref())
                .map(|side| percent(result.share(number, side))),
            typical: comparison.typical_uses(word, number, EXAMPLES),
            first: comparison
                .first_attestation(word, number)
                .map(|first| First {
                    index: first.index,
                    in_corpus: first.in_corpus,
                }),
        }
    }
}

impl<'a> Shares<'a> {
    fn new(counts: &'a [u64], shares: &[Option<Share>]) -> Self {
        let written =
            |Share {
                 share,
                 interval: [low, high],
             }| { (short(share), short(low), short(high), percent(share)) };
        Self {
            counts,
            shares: shares.iter().map(|share| share.map(written)).collect(),
        }
    }
}

impl<'a> Context<'a> {
    fn new(comparison: &Comparison, word: usize, shift: &'a ContextShift) -> Self {
        let sides = shift.sides.each_ref();
        let on_sides = |mover: &'a Mover| MoverDetail {
            text: &mover.text,
            sense: mover.sense,
            counts: sides.map(|side| side.iter().map(|&period| mover.counts[period]).sum()),
        };
        Self {
            shift: shift.shift,
            q: shift.q,
            sides: sides.map(|side| comparison.side_name(side)),
            totals: sides.map(|side| comparison.words[word].uses_in(side)),
            rose: shift.rose.iter().map(on_sides).collect(),
            fell: shift.fell.iter().map(on_sides).collect(),
        }
    }
}
