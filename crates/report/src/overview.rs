//! The data about a whole run: what a report reads at once, and two lists that can wait.

use std::collections::HashMap;

use sensedrift_analysis::findings::Pair;
use sensedrift_analysis::verdict::FALSE_DISCOVERY_RATE;
use sensedrift_corpus::{LeftOutKind, Origin, Period, Skipped};
use sensedrift_pipeline::factors::ClusterBias;
use sensedrift_pipeline::result::{Comparison, warning};
use sensedrift_pipeline::table::Table;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::contents::Material;
use crate::entries::{Entry, Row};
use crate::page::short;
use crate::{factors, methods, settings};

/// Many words in many periods would fill the page with scores alone. Beyond this many, a word has
/// only its verdict.
const MAX_ROWS: usize = 50_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Overview<'a> {
    version: &'a str,
    kind: &'static str,
    explanation: &'static str,
    inputs: Vec<&'a str>,
    origin: Origin,
    periods: Vec<DatedPeriod<'a>>,
    groups: Vec<&'a str>,
    pairs: Vec<TalliedPair<'a>>,
    false_discovery_rate: f64,
    /// The words scored, those of them that changed, and those that appeared or vanished.
    tally: [u64; 3],
    sample_advice: Option<String>,
    /// Best first, as in `verdicts`.
    words: Vec<Entry<'a>>,
    verdicts: Table,
    /// How many words from the top have a row for every pair.
    with_all_pairs: usize,
    /// By caution.
    warnings: Map<String, Value>,
    choices: Vec<String>,
    skipped: Vec<Skipped>,
    settings: Vec<(String, String)>,
    methods: String,
    /// None if no word has enough uses to test.
    bias: Option<BiasCheck>,
}

#[derive(Serialize)]
struct DatedPeriod<'a> {
    #[serde(flatten)]
    period: &'a Period,
    label: &'a str,
    year: Option<f64>,
    /// The dates of its first and last text.
    span: Option<[f64; 2]>,
}

#[derive(Serialize)]
struct TalliedPair<'a> {
    #[serde(flatten)]
    pair: &'a Pair,
    /// The words scored, and those of them that changed.
    tally: [u64; 2],
}

#[derive(Serialize)]
struct BiasCheck {
    table: Table,
    verdict: String,
    explanation: &'static str,
}

impl<'a> Overview<'a> {
    pub fn new(material: &'a Material<'a>) -> Self {
        let Material {
            comparison,
            order,
            paths,
            ..
        } = material;
        let (run, sample) = (&comparison.run, &comparison.sample);
        let without_folders = |texts: &[String]| -> Vec<String> {
            texts.iter().map(|text| paths.hide_within(text)).collect()
        };
        Self {
            version: &run.sensedrift,
            kind: match run.method {
                Some(_) => "types",
                None if run.senses_only => "senses",
                None => "compare",
            },
            explanation: methods::explanation(run),
            inputs: run.inputs.iter().map(|input| paths.hide(input)).collect(),
            origin: settings::origin(run),
            periods: dated_periods(material),
            groups: sample.groups.iter().map(|group| &*group.name).collect(),
            pairs: tallied_pairs(comparison),
            false_discovery_rate: FALSE_DISCOVERY_RATE,
            tally: comparison.tally(),
            sample_advice: comparison.sample_advice().filter(|_| run.method.is_none()),
            words: (0..order.len())
                .map(|rank| Entry::new(material, rank))
                .collect(),
            verdicts: comparison.verdicts(order.iter().copied()).rounded(),
            with_all_pairs: with_all_pairs(comparison),
            warnings: warnings(comparison),
            choices: without_folders(&run.choices),
            skipped: (run.skipped.iter())
                .map(|skipped| Skipped {
                    reason: paths.hide_within(&skipped.reason),
                    count: skipped.count,
                    examples: without_folders(&skipped.examples),
                })
                .collect(),
            settings: settings::of_run(run, Some(sample.min_uses), paths),
            methods: methods::paragraph(comparison, paths),
            bias: ClusterBias::of_senses(comparison).map(|bias| BiasCheck {
                table: factors::overall(&bias).rounded(),
                verdict: bias.verdict(),
                explanation: factors::EXPLANATION,
            }),
        }
    }
}

fn dated_periods<'a>(material: &'a Material) -> Vec<DatedPeriod<'a>> {
    let comparison = material.comparison;
    let mut spans = vec![None; comparison.run.periods.len()];
    for document in &comparison.sample.documents {
        if let Some(year) = document.year() {
            let [first, last] = spans[document.period as usize].get_or_insert([year; 2]);
            (*first, *last) = (year.min(*first), year.max(*last));
        }
    }
    let periods = comparison.run.periods.iter().zip(&material.period_labels);
    (periods.zip(comparison.period_years()).zip(spans))
        .map(|(((period, label), year), span)| DatedPeriod {
            period,
            label,
            year: year.map(short),
            span,
        })
        .collect()
}

fn tallied_pairs(comparison: &Comparison) -> Vec<TalliedPair<'_>> {
    let mut tallies = HashMap::<[usize; 2], [u64; 2]>::new();
    for row in comparison.words.iter().flat_map(|word| &word.pairs) {
        let [scored, changed] = tallies.entry(row.periods()).or_default();
        *scored += u64::from(row.figures.is_some());
        *changed += u64::from(row.changed());
    }
    (comparison.run.pairs.iter())
        .map(|pair| TalliedPair {
            pair,
            tally: tallies.get(&pair.periods).copied().unwrap_or_default(),
        })
        .collect()
}

fn warnings(comparison: &Comparison) -> Map<String, Value> {
    let rows = (comparison.words.iter()).flat_map(|word| word.pairs.iter().chain([&word.overall]));
    rows.flat_map(|row| &row.cautions)
        .filter_map(|&caution| Some((json!(caution).as_str()?.into(), warning(caution).into())))
        .collect()
}

fn with_all_pairs(comparison: &Comparison) -> usize {
    match comparison.run.pairs.len() {
        0 | 1 => comparison.words.len(),
        _ => (comparison.words.len()).min(MAX_ROWS / (2 * comparison.run.periods.len())),
    }
}

/// Rows of `scores.tsv`, best first.
#[derive(Serialize)]
pub(crate) struct Pairs<'a> {
    scores: Table,
    /// For each of its rows, the word's rank and what else is shown.
    rows: Vec<(usize, Row<'a>)>,
}

/// Empty with one pair of periods, whose rows are the verdicts.
pub(crate) fn pairs<'a>(
    Material {
        comparison, order, ..
    }: &Material<'a>,
) -> Pairs<'a> {
    let top = order[..with_all_pairs(comparison)].iter();
    let ranks: HashMap<usize, usize> = top.map(|row| row.word).zip(0..).collect();
    let mut ranking = comparison.ranking();
    ranking.retain(|row| comparison.run.pairs.len() > 1 && ranks.contains_key(&row.word));
    Pairs {
        rows: (ranking.iter())
            .map(|&row| (ranks[&row.word], Row::new(comparison, row)))
            .collect(),
        scores: comparison.scores(ranking).rounded(),
    }
}

pub(crate) fn left_out(material: &Material) -> Vec<(LeftOutKind, String, String, u64)> {
    let hidden = |text| material.paths.hide_within(text);
    (material.comparison.sample.left_out.iter())
        .map(|item| {
            (
                item.kind,
                hidden(&item.name),
                hidden(&item.reason),
                item.count,
            )
        })
        .collect()
}
