//! The data that a report parses at once: the run, and every word's scores.

use std::collections::{BTreeSet, HashMap};

use sensedrift_analysis::verdict::FALSE_DISCOVERY_RATE;
use sensedrift_corpus::{Origin, Period, Skipped};
use serde::Serialize;

use super::paths::Paths;
use super::{methods, short, story};
use crate::Comparison;
use crate::compare::{Figures, Pair, PairResult};
use crate::papers::{Bias, Grid};

/// Many words in many periods would fill the page with scores alone. Beyond this many, a word has
/// only its main pair.
const MAX_ROWS: usize = 100_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Overview<'a> {
    version: &'a str,
    inputs: Vec<&'a str>,
    origin: Origin,
    periods: &'a [Period],
    period_labels: Vec<String>,
    pairs: &'a [Pair],
    false_discovery_rate: f64,
    /// The columns of the extra measures.
    measures: Vec<&'a str>,
    /// Best first.
    words: Vec<WordScores<'a>>,
    /// How many words from the top have a row for every pair.
    with_all_pairs: usize,
    remarks: Vec<Remark>,
    skipped: Vec<Skipped>,
    settings: Vec<(String, String)>,
    methods: String,
    /// None if no word has enough uses to test.
    bias: Option<BiasCheck>,
}

#[derive(Serialize)]
struct BiasCheck {
    table: Grid,
    verdict: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct WordScores<'a> {
    name: &'a str,
    counts: &'a [u64],
    main_pair: usize,
    rows: Vec<Row>,
}

/// The pair, the uses compared, an index into `remarks`, and the figures.
#[derive(Serialize)]
struct Row(usize, [usize; 2], usize, Option<RowFigures>);

/// Score, its interval, changed, p, q, APD and the extra measures.
#[derive(Serialize)]
struct RowFigures(f64, f64, f64, u8, f64, f64, f64, Vec<Option<f64>>);

/// Why a row has no score, or why to doubt it. Most rows share theirs with others.
#[derive(Serialize)]
struct Remark {
    note: String,
    warnings: Vec<&'static str>,
}

impl<'a> Overview<'a> {
    pub fn new(comparison: &'a Comparison, order: &[usize], paths: &Paths) -> Self {
        let run = &comparison.run;
        let figures = comparison
            .words
            .iter()
            .flat_map(|word| &word.pairs)
            .filter_map(|pair| pair.figures.as_ref());
        let measures: BTreeSet<&str> = figures
            .flat_map(|figures| figures.measures.keys().map(String::as_str))
            .collect();
        let measures: Vec<&str> = measures.into_iter().filter(|&name| name != "apd").collect();

        let (mut remarks, mut numbers) = (Vec::new(), HashMap::new());
        let mut row = |pair: usize, result: &PairResult| {
            let number = *numbers.entry(result.note()).or_insert_with_key(|note| {
                let warnings = result
                    .cautions
                    .iter()
                    .copied()
                    .map(story::warning)
                    .collect();
                remarks.push(Remark {
                    note: note.clone(),
                    warnings,
                });
                remarks.len() - 1
            });
            Row(
                pair,
                result.uses,
                number,
                result
                    .figures
                    .as_ref()
                    .map(|figures| RowFigures::of(figures, &measures)),
            )
        };
        let with_all_pairs = order.len().min(MAX_ROWS / run.pairs.len().max(1));
        let scores = |(rank, &index): (usize, &usize)| {
            let (word, result) = (&comparison.sample.words[index], &comparison.words[index]);
            let main_pair = result.main_pair();
            let pairs = result
                .pairs
                .iter()
                .enumerate()
                .filter(|&(pair, _)| rank < with_all_pairs || pair == main_pair);
            WordScores {
                name: &word.name,
                counts: &word.counts,
                main_pair,
                rows: pairs.map(|(pair, result)| row(pair, result)).collect(),
            }
        };
        let words = order.iter().enumerate().map(scores).collect();
        let without_folders = |skipped: &Skipped| Skipped {
            reason: paths.hide_within(&skipped.reason),
            count: skipped.count,
            examples: skipped
                .examples
                .iter()
                .map(|example| paths.hide_within(example))
                .collect(),
        };
        Self {
            version: &run.sensedrift,
            inputs: run.inputs.iter().map(|input| paths.hide(input)).collect(),
            origin: run.origin,
            periods: &run.periods,
            period_labels: comparison.period_labels(),
            pairs: &run.pairs,
            false_discovery_rate: FALSE_DISCOVERY_RATE,
            measures,
            words,
            with_all_pairs,
            remarks,
            skipped: run.skipped.iter().map(without_folders).collect(),
            settings: paths.settings(&run.settings),
            methods: methods::paragraph(comparison),
            bias: Bias::of_comparison(comparison).ok().map(|bias| BiasCheck {
                table: bias.table(),
                verdict: bias.verdict,
            }),
        }
    }
}

impl RowFigures {
    fn of(figures: &Figures, measures: &[&str]) -> Self {
        let extra = measures
            .iter()
            .map(|&name| figures.measures.get(name).copied().map(short));
        let [p, q] = [figures.p, figures.q].map(|value| (value * 1e6).round().max(1.0) / 1e6);
        let [score, low, high, apd] = [
            figures.score,
            figures.score_low,
            figures.score_high,
            figures.apd,
        ]
        .map(short);
        Self(
            score,
            low,
            high,
            figures.changed.into(),
            p,
            q,
            apd,
            extra.collect(),
        )
    }
}
