//! Scores against gold data: Spearman's ρ for graded change, accuracy and F1 for binary.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, bail};
use sensedrift_analysis::labelling::Labelling;
use sensedrift_analysis::measures::Measure;
use sensedrift_analysis::stats::{Confusion, spearman, spearman_interval};
use sensedrift_corpus::gold::{ScoreColumn, ScoreSet, read_scores};
use serde::{Deserialize, Serialize};

use crate::truth::{Truth, paired, require_column, unmatched};
use sensedrift_pipeline::output;
use sensedrift_pipeline::table::Kind::{Count, Figure, Label};
use sensedrift_pipeline::table::Table;
use sensedrift_pipeline::wording::listed;

/// The columns that are predictions, besides the measures.
const PREDICTIONS: [&str; 6] = [
    "score",
    "changed",
    "graded",
    "binary",
    "change_graded",
    "change_binary",
];
/// Missing words that the terminal lists.

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[command(about = None, long_about = None)]
pub struct EvaluateOptions {
    /// The columns of SCORES to evaluate [default: score, changed and every measure]
    #[arg(
        long,
        visible_alias = "measure",
        value_name = "NAMES",
        value_delimiter = ','
    )]
    pub column: Vec<String>,

    /// The column of GOLD to use [default: its graded and binary change]
    #[arg(long, value_name = "NAME")]
    pub gold_column: Option<String>,

    /// Also turn graded scores into labels, by top:7, threshold:0.4 or deviations:1 (above the
    /// mean). The words in GOLD are the ones ranked
    #[arg(long, value_name = "RULE")]
    pub label: Option<Labelling>,

    /// Where SCORES has several: the pair of periods, as OLD_NEW, or the language
    #[arg(long, value_name = "NAME")]
    pub pair: Option<String>,

    /// The seed of the bootstrap
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
}

/// One pair of periods or one language against its truth.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evaluation {
    pub name: String,
    pub graded: Vec<GradedResult>,
    pub binary: Vec<BinaryResult>,
    /// Gold words that some column has no score for. They are left out of its figures.
    pub unscored: Vec<String>,
    /// Scored words that the gold data lacks.
    pub not_in_gold: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GradedResult {
    pub column: String,
    pub words: usize,
    /// `None` if either side does not vary.
    pub spearman: Option<f64>,
    /// The middle 95% of a bootstrap over words.
    pub interval: Option<(f64, f64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BinaryResult {
    pub column: String,
    pub accuracy: f64,
    pub f1: f64,
    pub counts: Confusion,
}

/// Evaluates a file or folder of scores against a file or folder of gold data.
pub fn evaluate(scores: &Path, gold: &Path, options: &EvaluateOptions) -> Result<Vec<Evaluation>> {
    let sets = choose_sets(scores, options.pair.as_deref())?;
    let truths = Truth::read(gold, options.gold_column.as_deref())?;
    let mut pairs: Vec<(&ScoreSet, &Truth)> = match (&sets[..], &truths[..]) {
        ([set], [truth]) => vec![(set, truth)],
        _ => Vec::new(),
    };
    if pairs.is_empty() {
        let truth_of = |set: &ScoreSet| truths.iter().find(|truth| truth.name == set.name);
        pairs.extend(sets.iter().filter_map(|set| Some((set, truth_of(set)?))));
    }
    if pairs.is_empty() {
        bail!(
            "it is unclear what to compare: the scores are for {} and the gold data for {}; choose the scores with --pair, or name one gold file",
            listed(sets.iter().map(|set| &set.name)),
            listed(truths.iter().map(|truth| &truth.name)),
        );
    }
    let context = || format!("{} against {}", scores.display(), gold.display());
    pairs
        .into_iter()
        .map(|(set, truth)| Evaluation::new(set, truth, options).with_context(context))
        .collect()
}

pub(crate) fn choose_sets(path: &Path, pair: Option<&str>) -> Result<Vec<ScoreSet>> {
    output::recover(path)?;
    let mut sets = read_scores(path)?;
    let names = listed(sets.iter().map(|set| &set.name));
    sets.retain(|set| pair.is_none_or(|name| set.name == name));
    if sets.is_empty() {
        bail!("--pair must be one of {names}");
    }
    Ok(sets)
}

impl Evaluation {
    pub fn new(scores: &ScoreSet, truth: &Truth, options: &EvaluateOptions) -> Result<Self> {
        let mut evaluation = Self {
            name: truth.name.clone(),
            ..Self::default()
        };
        for column in predictions(scores, &options.column)? {
            if let Some(gold) = truth.graded.as_ref().filter(|_| !is_labels(column)) {
                let pairs = evaluation.pair_up(column, gold)?;
                evaluation.graded.push(GradedResult {
                    column: column.name.clone(),
                    words: pairs.len(),
                    spearman: spearman(&pairs),
                    interval: spearman_interval(&pairs, options.seed),
                });
            }
            let rule = if is_labels(column) {
                Some(Labelling::Threshold(0.5))
            } else {
                options.label
            };
            if let (Some(gold), Some(rule)) = (&truth.binary, rule) {
                let counts = confusion(&evaluation.pair_up(column, gold)?, rule);
                let rule = if is_labels(column) {
                    String::new()
                } else {
                    format!(" {rule}")
                };
                let (accuracy, f1) = (counts.accuracy(), counts.f1());
                evaluation.binary.push(BinaryResult {
                    column: column.name.clone() + &rule,
                    accuracy,
                    f1,
                    counts,
                });
            }
        }
        if evaluation.graded.is_empty() && evaluation.binary.is_empty() {
            bail!(match truth.binary {
                Some(_) =>
                    "the gold data is binary and the scores are graded; say how to label them, as in --label top:7",
                None => "the gold data is graded and the scores are binary",
            });
        }
        for words in [&mut evaluation.unscored, &mut evaluation.not_in_gold] {
            words.sort();
            words.dedup();
        }
        Ok(evaluation)
    }

    /// Pairs scores with their truth, and notes the words that only one side has.
    fn pair_up(&mut self, column: &ScoreColumn, gold: &ScoreColumn) -> Result<Vec<(f64, f64)>> {
        let pairs = paired(column.scored(), gold);
        if pairs.is_empty() {
            bail!(
                "they share no word: the scores have {} and the gold data {}",
                listed(column.scored().map(|(word, _)| word)),
                listed(gold.scored().map(|(word, _)| word)),
            );
        }
        let (unscored, not_in_gold) = unmatched(|| column.scored(), gold);
        self.unscored.extend(unscored);
        self.not_in_gold.extend(not_in_gold);
        Ok(pairs)
    }
}

/// Labels the predictions of pairs by a rule, and counts them against the truth.
pub(crate) fn confusion(pairs: &[(f64, f64)], rule: Labelling) -> Confusion {
    let (scores, truth): (Vec<f64>, Vec<bool>) = pairs
        .iter()
        .map(|(score, truth)| (*score, *truth == 1.0))
        .unzip();
    Confusion::new(rule.label(&scores).into_iter().zip(truth))
}

/// Whether a column holds labels. Graded scores can happen to be all 0 or 1.
pub(crate) fn is_labels(column: &ScoreColumn) -> bool {
    let is_graded_measure = column
        .name
        .parse()
        .is_ok_and(|measure: Measure| !measure.is_binary());
    column.is_binary() && !is_graded_measure && !["score", "change_graded"].contains(&&*column.name)
}

fn predictions<'a>(set: &'a ScoreSet, names: &[String]) -> Result<Vec<&'a ScoreColumn>> {
    if !names.is_empty() {
        return names.iter().map(|name| require_column(set, name)).collect();
    }
    let is_usual = |name: &str| {
        PREDICTIONS.contains(&&*name.to_lowercase()) || name.parse::<Measure>().is_ok()
    };
    let any_usual = set.columns.iter().any(|column| is_usual(&column.name));
    Ok(set
        .columns
        .iter()
        .filter(|column| !any_usual || is_usual(&column.name))
        .collect())
}

impl fmt::Display for Evaluation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let graded = Table::of(&self.graded)
            .column("column", Label, |result| &result.column)
            .column("words", Count, |result| result.words)
            .column("spearman", Figure, |result| result.spearman)
            .column("low", Figure, |result| Some(result.interval?.0))
            .column("high", Figure, |result| Some(result.interval?.1))
            .titled(format!(
                "Graded change ({}), with a 95% bootstrap interval",
                self.name
            ));
        let binary = Table::of(&self.binary)
            .column("column", Label, |result| &result.column)
            .column("words", Count, |result| result.counts.total())
            .column("accuracy", Figure, |result| result.accuracy)
            .column("f1", Figure, |result| result.f1)
            .column("precision", Figure, |result| result.counts.precision())
            .column("recall", Figure, |result| result.counts.recall())
            .column("majority", Figure, |result| {
                result.counts.majority_accuracy()
            })
            .titled(format!("Binary change ({})", self.name));
        let tables = [graded, binary]
            .into_iter()
            .filter(|table| !table.rows.is_empty());
        write!(
            out,
            "{}",
            tables
                .map(|table| table.to_string())
                .collect::<Vec<_>>()
                .join("\n")
        )?;
        for (words, cause) in [
            (&self.unscored, "Gold words with no score"),
            (&self.not_in_gold, "Scored words not in the gold data"),
        ] {
            if !words.is_empty() {
                writeln!(
                    out,
                    "{cause}, left out ({}): {}",
                    words.len(),
                    listed(words)
                )?;
            }
        }
        Ok(())
    }
}
