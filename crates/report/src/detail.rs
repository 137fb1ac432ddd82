//! The data of one word's page.

use std::collections::{BTreeSet, HashMap};

use sensedrift_corpus::Form;
use sensedrift_pipeline::result::{Comparison, Ranked, citation, excerpt};
use sensedrift_pipeline::wording::percent;
use serde::Serialize;

use crate::budget::Level;
use crate::page::short;
use crate::paths::Paths;

const EXAMPLES: usize = 3;
/// More would not make the map any clearer.
const MAX_USES: usize = 2000;
const MAX_FORMS: usize = 40;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Detail<'a> {
    level: Level,
    story: String,
    senses: Vec<SenseDetail<'a>>,
    /// By period, the uses that have a sense.
    totals: Vec<u64>,
    gained: &'a [usize],
    lost: &'a [usize],
    forms: &'a [Form],
    form_count: usize,
    /// An older and a newer period, each with indices into `uses`.
    novel: [(usize, Vec<usize>); 2],
    documents: Vec<Source<'a>>,
    uses: Vec<UseDetail>,
    use_count: usize,
}

#[derive(Serialize)]
struct SenseDetail<'a> {
    counts: &'a [u64],
    /// By period, as a number and as it is written.
    shares: Vec<(f64, String)>,
    /// On the older and the newer side of the verdict.
    sides: [String; 2],
    words: &'a [String],
    /// Indices into `uses`.
    typical: Vec<usize>,
}

/// A document's citation, date, period and own columns.
#[derive(Serialize)]
struct Source<'a>(String, Option<&'a str>, u32, Vec<(&'a str, &'a str)>);

/// The excerpt, an index into `documents`, and the sense with its place on the map.
#[derive(Serialize)]
struct UseDetail([String; 3], usize, Option<(u32, f64, f64)>);

impl<'a> Detail<'a> {
    pub fn new(
        comparison: &'a Comparison,
        Ranked { word: index, .. }: Ranked,
        level: Level,
        paths: &Paths,
        period_labels: &[String],
    ) -> Self {
        let sample = &comparison.sample;
        let (word, result) = (&sample.words[index], &comparison.words[index]);
        let examples = if level == Level::Summary { 0 } else { EXAMPLES };
        let typical: Vec<_> = (0..result.senses.len())
            .map(|sense| comparison.typical_uses(index, sense, examples))
            .collect();
        let novel = comparison
            .telling_periods(index)
            .map(|period| (period, comparison.novel_uses(index, period, examples)));

        let mut kept: BTreeSet<usize> = typical
            .iter()
            .chain(novel.iter().map(|(_, uses)| uses))
            .flatten()
            .copied()
            .collect();
        if level == Level::Everything {
            let count = word.uses.len().min(MAX_USES);
            kept.extend((0..count).map(|step| step * word.uses.len() / count));
        }
        let kept: Vec<usize> = kept.into_iter().collect();
        let renumbered = |chosen: Vec<usize>| {
            chosen
                .iter()
                .filter_map(|index| kept.binary_search(index).ok())
                .collect()
        };

        let (mut documents, mut numbers) = (Vec::new(), HashMap::new());
        let use_detail = |&index: &usize| {
            let word_use = &word.uses[index];
            let document = *numbers
                .entry(sample.passage_of(word_use).document)
                .or_insert_with(|| {
                    let document = sample.document_of(word_use);
                    documents.push(Source(
                        citation(document, paths.hide(&document.name)),
                        document.date.as_deref(),
                        document.period,
                        document
                            .fields
                            .iter()
                            .map(|(name, value)| (name, paths.hide(value)))
                            .collect(),
                    ));
                    documents.len() - 1
                });
            let found = result.uses.get(index).copied().flatten();
            let found = found.map(|found| {
                (
                    found.sense,
                    short(found.place[0].into()),
                    short(found.place[1].into()),
                )
            });
            UseDetail(excerpt(sample, word_use), document, found)
        };
        let uses = kept.iter().map(use_detail).collect();
        let senses = result.senses.iter().zip(typical).enumerate();
        let periods = || 0..sample.periods.len();
        let written = |share| (short(share), percent(share));
        Self {
            level,
            story: comparison.story(index, period_labels),
            senses: senses
                .map(|(number, (sense, typical))| SenseDetail {
                    shares: periods()
                        .map(|period| written(result.share(number, &[period])))
                        .collect(),
                    counts: &sense.counts,
                    sides: result
                        .overall
                        .sides
                        .each_ref()
                        .map(|side| percent(result.share(number, side))),
                    words: &sense.context_words,
                    typical: renumbered(typical),
                })
                .collect(),
            totals: periods().map(|period| result.uses_in(&[period])).collect(),
            gained: &result.overall.gained,
            lost: &result.overall.lost,
            forms: &word.forms[..word.forms.len().min(MAX_FORMS)],
            form_count: word.forms.len(),
            novel: novel.map(|(period, uses)| (period, renumbered(uses))),
            documents,
            uses,
            use_count: word.uses.len(),
        }
    }
}
