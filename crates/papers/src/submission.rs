//! Answers in the form that the shared tasks take.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use sensedrift_analysis::labelling::Labelling;
use sensedrift_corpus::gold::{ScoreColumn, ScoreSet};
use sensedrift_corpus::{Table, nfc};

use sensedrift_pipeline::wording::listed;

use crate::evaluate::{choose_sets, is_labels};
use crate::truth::{match_words, require_column};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Task {
    /// answer/task1/LANGUAGE.txt with labels and answer/task2/LANGUAGE.txt with scores
    #[default]
    Semeval,
    /// answer.txt with labels
    DiacrIta,
}

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
#[command(about = None, long_about = None)]
pub struct SubmitOptions {
    /// The shared task
    #[arg(long, value_enum, default_value_t)]
    pub task: Task,

    /// The name of SemEval's answer files
    #[arg(long, value_name = "NAME", default_value = "english")]
    pub language: String,

    /// The task's list of targets, which gives the answers their spelling and order [default: the
    /// words in SCORES]
    #[arg(long, value_name = "FILE")]
    pub targets: Option<PathBuf>,

    /// The column to answer with [default: score, with the labels in changed]
    #[arg(long, value_name = "NAME")]
    pub column: Option<String>,

    /// Label the column by top:7, threshold:0.4 or deviations:1 (above the mean)
    #[arg(long, value_name = "RULE")]
    pub label: Option<Labelling>,

    /// Where SCORES has several pairs of periods: the one to take, as OLD_NEW
    #[arg(long, value_name = "NAME")]
    pub pair: Option<String>,
}

/// The paths and contents of a submission. A task rejects answers with gaps, so those are errors.
pub fn submission(scores: &Path, options: &SubmitOptions) -> Result<Vec<(String, String)>> {
    if options.language.is_empty()
        || !options
            .language
            .chars()
            .all(|c| c.is_alphanumeric() || "-_".contains(c))
    {
        bail!("--language names a file, so it must be a plain word such as german");
    }
    let sets = choose_sets(scores, options.pair.as_deref())?;
    let [set] = &sets[..] else {
        bail!(
            "choose one of {} with --pair",
            listed(sets.iter().map(|set| &set.name))
        );
    };
    let column = match &options.column {
        Some(name) => require_column(set, name)?,
        None => set
            .column(&["score", "change_graded"])
            .unwrap_or(&set.columns[0]),
    };
    let targets: Vec<String> = match &options.targets {
        Some(path) => Table::read(path, &[])?
            .rows
            .iter()
            .map(|row| nfc(row.get(0)))
            .collect(),
        None => column.values.iter().map(|(word, _)| word.clone()).collect(),
    };
    let graded = answers(column, &targets)?;
    let labels = match options.label {
        Some(rule) => rule.label(&graded).into_iter().map(f64::from).collect(),
        None if is_labels(column) => graded.clone(),
        None => answers(own_labels(set, options)?, &targets)?,
    };
    let lines = |values| answer_file(&targets, values);
    Ok(match options.task {
        Task::Semeval => vec![
            (
                format!("answer/task1/{}.txt", options.language),
                lines(&labels),
            ),
            (
                format!("answer/task2/{}.txt", options.language),
                lines(&graded),
            ),
        ],
        Task::DiacrIta => vec![("answer.txt".into(), lines(&labels))],
    })
}

pub(crate) fn answer_file(words: &[String], values: &[f64]) -> String {
    words
        .iter()
        .zip(values)
        .map(|(word, value)| format!("{word}\t{value}\n"))
        .collect()
}

/// The labels that came with the default score. They would not belong to another column.
fn own_labels<'a>(set: &'a ScoreSet, options: &SubmitOptions) -> Result<&'a ScoreColumn> {
    let is_default = options.column.as_deref().is_none_or(|name| name == "score");
    match set
        .column(&["changed", "change_binary", "binary"])
        .filter(|_| is_default)
    {
        Some(labels) => Ok(labels),
        None => bail!("say how to label these scores, as in --label top:7 or --label deviations:1"),
    }
}

fn answers(column: &ScoreColumn, targets: &[String]) -> Result<Vec<f64>> {
    let values = targets
        .iter()
        .map(|word| (word.clone(), Some(0.0)))
        .collect();
    let found = match_words(
        column.scored(),
        &ScoreColumn {
            values,
            ..ScoreColumn::default()
        },
    );
    let mut missing = targets
        .iter()
        .zip(&found)
        .filter(|(_, found)| found.is_none())
        .peekable();
    if missing.peek().is_some() {
        bail!(
            "a submission needs every target, and {} is empty for {}",
            column.name,
            listed(missing.map(|(word, _)| word))
        );
    }
    Ok(found
        .into_iter()
        .flatten()
        .map(|(_, value)| value)
        .collect())
}
