//! The data that a report parses at once: the run, and every word's scores.

use std::collections::HashMap;

use sensedrift_analysis::findings::{Caution, Pair};
use sensedrift_analysis::verdict::{FALSE_DISCOVERY_RATE, Sides};
use sensedrift_corpus::{Origin, Period, Skipped};
use sensedrift_pipeline::factors::ClusterBias;
use sensedrift_pipeline::reading::per_million;
use sensedrift_pipeline::result::{Comparison, Ranked, warning};
use sensedrift_pipeline::table::Table;
use serde::Serialize;

use crate::methods;
use crate::page::short;
use crate::paths::Paths;

/// Many words in many periods would fill the page with scores alone. Beyond this many, a word has
/// only its verdict.
const MAX_ROWS: usize = 50_000;
const TREND_WORDS: usize = 4;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Overview<'a> {
    version: &'a str,
    inputs: Vec<&'a str>,
    origin: Origin,
    periods: &'a [Period],
    period_labels: Vec<String>,
    pairs: &'a [Pair],
    false_discovery_rate: f64,
    /// The words scored, those of them that changed, and those that appeared or vanished.
    tally: [u64; 3],
    sample_advice: Option<String>,
    /// Best first, as in `verdicts`.
    words: Vec<Word<'a>>,
    verdicts: Table,
    /// Best first, with an entry in `rows` for each row.
    scores: Table,
    /// The word's rank, and an index into `pairs`.
    rows: Vec<(usize, usize, Row<'a>)>,
    /// How many words from the top have a row for every pair.
    with_all_pairs: usize,
    warnings: Vec<(Caution, &'static str)>,
    choices: Vec<String>,
    skipped: Vec<Skipped>,
    settings: Vec<(String, String)>,
    methods: String,
    /// None if no word has enough uses to test.
    bias: Option<BiasCheck>,
}

#[derive(Serialize)]
struct BiasCheck {
    table: Table,
    verdict: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Word<'a> {
    name: &'a str,
    counts: &'a [u64],
    per_million: Vec<Option<f64>>,
    appeared_or_vanished: bool,
    /// The periods on each side of its verdict, and its uses there.
    sides: &'a Sides,
    uses: [usize; 2],
    row: Row<'a>,
}

/// The cautions, and the context words of the senses that rose and fell.
#[derive(Serialize)]
struct Row<'a>(&'a [Caution], [&'a [String]; 2]);

impl<'a> Overview<'a> {
    pub fn new(comparison: &'a Comparison, order: &[Ranked<'a>], paths: &Paths) -> Self {
        let run = &comparison.run;
        let mut ranks = vec![0; order.len()];
        order
            .iter()
            .enumerate()
            .for_each(|(rank, main)| ranks[main.word] = rank);
        let with_all_pairs = order.len().min(MAX_ROWS / (2 * run.periods.len()));
        let mut ranking = comparison.ranking();
        ranking.retain(|row| ranks[row.word] < with_all_pairs);
        let mut warnings = Vec::new();
        let mut row = |&row: &Ranked<'a>| {
            for &caution in &row.result.cautions {
                let entry = (caution, warning(caution));
                warnings.extend((!warnings.contains(&entry)).then_some(entry));
            }
            let words = |sense: Option<usize>| match sense
                .filter(|_| row.figures().is_some_and(|figures| figures.changed))
            {
                Some(sense) => comparison.words[row.word].senses[sense]
                    .context_words
                    .chunks(TREND_WORDS)
                    .next()
                    .unwrap_or_default(),
                None => &[],
            };
            Row(
                &row.result.cautions,
                comparison.rose_and_fell(row).map(words),
            )
        };
        let pairs: HashMap<_, _> = run.pairs.iter().map(|pair| pair.periods).zip(0..).collect();
        let rows = ranking
            .iter()
            .filter_map(|found| {
                Some((
                    ranks[found.word],
                    *pairs.get(&found.result.periods())?,
                    row(found),
                ))
            })
            .collect();
        let word = |main: &Ranked<'a>| {
            let word = &comparison.sample.words[main.word];
            let rates = word.counts.iter().zip(&run.periods);
            Word {
                name: &word.name,
                counts: &word.counts,
                per_million: rates
                    .map(|(&count, period)| per_million(count, period).map(short))
                    .collect(),
                appeared_or_vanished: main.has_event(),
                sides: &main.result.sides,
                uses: main.result.uses,
                row: row(main),
            }
        };
        let words = order.iter().map(word).collect();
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
            tally: comparison.tally(),
            sample_advice: comparison.sample_advice(),
            words,
            verdicts: comparison.verdicts(order.iter().copied()).rounded(),
            scores: comparison.scores(ranking).rounded(),
            rows,
            with_all_pairs,
            warnings,
            choices: run
                .choices
                .iter()
                .map(|choice| paths.hide_within(choice))
                .collect(),
            skipped: run.skipped.iter().map(without_folders).collect(),
            settings: paths.settings(&run.settings),
            methods: methods::paragraph(comparison),
            bias: ClusterBias::of_senses(comparison).map(|bias| BiasCheck {
                table: bias.table(String::new()).rounded(),
                verdict: bias.verdict(),
            }),
        }
    }
}
