//! Gold change scores, and finding a word among them.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, bail};
use sensedrift_analysis::labels::number_labels;
use sensedrift_analysis::measures::{ChangeRule, ClusterCounts};
use sensedrift_corpus::gold::{ScoreColumn, ScoreSet, read_scores};
use sensedrift_corpus::{Sample, lemma_of};

use sensedrift_pipeline::factors::gold_cluster;
use sensedrift_pipeline::session::Session;
use sensedrift_pipeline::wording::listed;

/// Graded and binary change for one language or pair of periods. Either may be missing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Truth {
    pub name: String,
    pub graded: Option<ScoreColumn>,
    pub binary: Option<ScoreColumn>,
}

impl Truth {
    /// Every set in a gold file or folder: its usual columns, or else the one named.
    pub fn read(path: &Path, column: Option<&str>) -> Result<Vec<Self>> {
        read_scores(path)?
            .iter()
            .map(|set| Self::from_set(set, column))
            .collect()
    }

    fn from_set(set: &ScoreSet, column: Option<&str>) -> Result<Self> {
        let chosen: Vec<&ScoreColumn> = match column {
            Some(name) => vec![require_column(set, name)?],
            None if set.columns.len() == 1 => vec![&set.columns[0]],
            None => [
                ["change_graded", "graded", "score"],
                ["change_binary", "binary", "changed"],
            ]
            .iter()
            .filter_map(|names| set.column(names))
            .collect(),
        };
        if chosen.is_empty() {
            bail!(
                "choose the gold column with --gold-column: {}",
                column_names(set)
            );
        }
        let of_kind = |binary| {
            chosen
                .iter()
                .rfind(|column| column.is_binary() == binary)
                .copied()
                .cloned()
        };
        Ok(Self {
            name: set.name.clone(),
            graded: of_kind(false),
            binary: of_kind(true),
        })
    }

    /// The truth for a sample of two periods: the set in `path` that fits it, or else what the
    /// sample's own gold clusters say by SemEval's definitions.
    pub fn for_sample(
        session: &Session,
        sample: &Sample,
        path: Option<&Path>,
    ) -> Result<Option<Self>> {
        let truth = match path {
            Some(path) => Some(Self::fitting(sample, path)?),
            None => Self::from_clusters(sample),
        };
        if let Some(gold) = truth
            .as_ref()
            .and_then(|truth| truth.graded.as_ref().or(truth.binary.as_ref()))
        {
            let words = || sample.words.iter().map(|word| (&*word.name, 0.0));
            let (absent, without_gold) = unmatched(words, gold);
            for (words, cause) in [
                (absent, "Gold words not in the input"),
                (without_gold, "Words with no gold score"),
            ] {
                if !words.is_empty() {
                    session.monitor.say(&format!(
                        "{cause}, left out of the figures: {}.",
                        listed(words)
                    ));
                }
            }
        }
        Ok(truth)
    }

    fn fitting(sample: &Sample, path: &Path) -> Result<Self> {
        let names: Vec<&str> = sample.periods.iter().map(|period| &*period.name).collect();
        let shared = |truth: &Self| {
            let gold = Lookup::new(
                truth
                    .graded
                    .iter()
                    .chain(&truth.binary)
                    .take(1)
                    .flat_map(ScoreColumn::scored),
            );
            sample
                .words
                .iter()
                .filter(|word| gold.find(&word.name).is_some())
                .count()
        };
        let sets = Self::read(path, None)?;
        let best = sets
            .into_iter()
            .max_by_key(|set| (set.name == names.join("_"), shared(set)));
        match best.filter(|set| shared(set) > 0) {
            Some(set) => Ok(set),
            None => bail!("{} has none of the words in the input", path.display()),
        }
    }

    fn from_clusters(sample: &Sample) -> Option<Self> {
        let (mut graded, mut binary) = (Vec::new(), Vec::new());
        for word in &sample.words {
            let [old, new] = [0, 1].map(|period| {
                let uses = word
                    .uses
                    .iter()
                    .filter(|word_use| sample.period_of(word_use) == period);
                uses.filter_map(gold_cluster).collect::<Vec<_>>()
            });
            let labels = number_labels(old.iter().chain(&new));
            let counts = ClusterCounts::new(&labels[..old.len()], &labels[old.len()..]);
            if let Some(change) = counts.graded() {
                let changed = counts.binary([ChangeRule::SEMEVAL; 2]).any();
                graded.push((word.name.clone(), Some(change)));
                binary.push((word.name.clone(), Some(f64::from(changed))));
            }
        }
        let column = |name: &str, values| {
            Some(ScoreColumn {
                name: name.into(),
                values,
            })
        };
        (!graded.is_empty()).then(|| Self {
            name: "the input's gold clusters".into(),
            graded: column("graded", graded),
            binary: column("binary", binary),
        })
    }
}

pub(crate) fn two_periods(sample: &Sample) -> anyhow::Result<()> {
    let names = listed(sample.periods.iter().map(|period| &period.name));
    anyhow::ensure!(
        sample.periods.len() == 2,
        "this needs two periods, and the input has {names}; choose with --periods"
    );
    Ok(())
}

pub(crate) fn require_column<'a>(set: &'a ScoreSet, name: &str) -> Result<&'a ScoreColumn> {
    match set.column(&[name]) {
        Some(column) => Ok(column),
        None => bail!(
            "there is no column {name:?} with numbers in it; there are {}",
            column_names(set)
        ),
    }
}

fn column_names(set: &ScoreSet) -> String {
    set.columns
        .iter()
        .map(|column| &*column.name)
        .collect::<Vec<_>>()
        .join(", ")
}

/// Finds a word as it is spelt, or else the only one that differs in case or lacks the tag.
pub(crate) struct Lookup<'a> {
    exact: HashMap<&'a str, f64>,
    loose: HashMap<String, Vec<&'a str>>,
}

impl<'a> Lookup<'a> {
    pub fn new(values: impl IntoIterator<Item = (&'a str, f64)>) -> Self {
        let exact: HashMap<_, _> = values.into_iter().collect();
        let mut loose: HashMap<_, Vec<_>> = HashMap::new();
        for word in exact.keys() {
            loose
                .entry(lemma_of(word).to_lowercase())
                .or_default()
                .push(*word);
        }
        Self { exact, loose }
    }

    pub fn find(&self, word: &str) -> Option<(&'a str, f64)> {
        let is_tagged = |word: &str| lemma_of(word) != word;
        let found = self.exact.get_key_value(word).or_else(|| {
            let alike = self.loose.get(&lemma_of(word).to_lowercase())?.iter();
            // `tip_nn` is never `tip_vb`.
            let mut fitting = alike.filter(|other| {
                !(is_tagged(word) && is_tagged(other))
                    || other.to_lowercase() == word.to_lowercase()
            });
            let only = fitting.next().filter(|_| fitting.next().is_none())?;
            self.exact.get_key_value(only)
        });
        found.map(|(word, value)| (*word, *value))
    }
}

/// Per gold word, the prediction that belongs to it. A loose match never takes a prediction that
/// another gold word would claim as its own.
pub(crate) fn match_words<'a>(
    predicted: impl IntoIterator<Item = (&'a str, f64)>,
    gold: &ScoreColumn,
) -> Vec<Option<(&'a str, f64)>> {
    let (predicted, golds) = (Lookup::new(predicted), Lookup::new(gold.scored()));
    let mutual = |word: &str| {
        predicted
            .find(word)
            .filter(|(found, _)| golds.find(found).is_some_and(|back| back.0 == word))
    };
    gold.scored().map(|(word, _)| mutual(word)).collect()
}

/// Pairs of a prediction and its truth, for the words that have both.
pub(crate) fn paired<'a>(
    predicted: impl IntoIterator<Item = (&'a str, f64)>,
    gold: &ScoreColumn,
) -> Vec<(f64, f64)> {
    let matches = match_words(predicted, gold).into_iter().zip(gold.scored());
    matches
        .filter_map(|(found, (_, truth))| Some((found?.1, truth)))
        .collect()
}

/// The gold words that have no prediction, and the predicted words that have no truth.
pub(crate) fn unmatched<'a, Words: Iterator<Item = (&'a str, f64)>>(
    predicted: impl Fn() -> Words,
    gold: &ScoreColumn,
) -> (Vec<String>, Vec<String>) {
    let matches = match_words(predicted(), gold);
    let used: HashSet<&str> = matches.iter().flatten().map(|(word, _)| *word).collect();
    let absent = gold
        .scored()
        .zip(&matches)
        .filter(|(_, found)| found.is_none());
    let unused = predicted().filter(|(word, _)| !used.contains(word));
    (
        absent.map(|((word, _), _)| word.to_owned()).collect(),
        unused.map(|(word, _)| word.to_owned()).collect(),
    )
}
