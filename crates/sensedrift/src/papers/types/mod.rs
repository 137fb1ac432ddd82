//! The methods that see whole corpora instead of sampled uses.

mod files;
mod options;

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, bail};
use rayon::prelude::*;
use sensedrift_analysis::labelling::Labelling;
use sensedrift_analysis::measures::cosine_distance;
use sensedrift_analysis::types::skipgram::SkipGram;
use sensedrift_analysis::types::{Embedding, Text, baselines, procrustes};
use sensedrift_corpus::{Input, Period, Skipped, visit_sentences};
use serde::{Deserialize, Serialize};

use crate::Session;
use crate::compare::period_pairs;

pub use options::{TypeMethod, TypeOptions};

const NEIGHBOURS: usize = 10;

/// Corpora as numbered words, read once for any number of methods.
pub struct Corpora {
    pub periods: Vec<Period>,
    pub skipped: Vec<Skipped>,
    pub(super) vocabulary: Vec<String>,
    texts: Vec<Text>,
    targets: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TypeScore {
    pub word: String,
    pub periods: [String; 2],
    pub counts: [u64; 2],
    pub score: Option<f64>,
    pub changed: Option<bool>,
    pub note: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Neighbours {
    pub word: String,
    pub period: String,
    /// With their cosines, nearest first.
    pub nearest: Vec<(String, f32)>,
}

/// What a type-based method found. Only skip-gram has neighbours and vectors.
pub struct TypeComparison {
    /// Best first.
    pub scores: Vec<TypeScore>,
    pub neighbours: Vec<Neighbours>,
    /// Per period, centred, and aligned with the next period's.
    pub embeddings: Vec<Embedding>,
}

impl Corpora {
    pub fn read(session: &Session, inputs: &[Input]) -> Result<Self> {
        let (mut numbers, mut vocabulary) = (HashMap::<String, u32>::new(), Vec::new());
        let mut number = |word: &str| {
            numbers.get(word).copied().unwrap_or_else(|| {
                vocabulary.push(word.to_owned());
                *numbers
                    .entry(word.to_owned())
                    .or_insert(vocabulary.len() as u32 - 1)
            })
        };
        let mut texts: HashMap<usize, Text> = HashMap::new();
        let visited = session.watching(|watch| {
            visit_sentences(inputs, &session.settings.read, watch, |period, words| {
                texts
                    .entry(period)
                    .or_default()
                    .push_sentence(words.iter().map(|word| number(word)));
            })
        })?;
        visited
            .skipped
            .iter()
            .for_each(|skipped| session.note(skipped));
        if visited.periods.len() < 2 {
            bail!(
                "there is only one period: give one input for each period, or --periods or --every"
            );
        }
        if visited.words.is_empty() {
            bail!(
                "no word is frequent enough in two periods: give more text, a lower --min-uses, or --words"
            );
        }
        let targets = visited.words.iter().map(|word| number(word)).collect();
        let ordered = visited.periods.into_iter();
        let (texts, periods) = ordered
            .map(|(key, period)| (texts.remove(&key).unwrap_or_default(), period))
            .unzip();
        Ok(Self {
            periods,
            skipped: visited.skipped,
            vocabulary,
            texts,
            targets,
        })
    }

    /// Scores the targets. Labels by mean and deviation take those from the shared vocabulary for
    /// skip-gram, and from the targets for the baselines.
    pub fn compare(
        &self,
        session: &Session,
        method: TypeMethod,
        options: SkipGram,
        label: Labelling,
    ) -> Result<TypeComparison> {
        let mut embeddings = match method {
            TypeMethod::Sgns => self.train(session, options)?,
            _ => Vec::new(),
        };
        for later in (1..embeddings.len()).rev() {
            embeddings[later - 1] = self.aligned(&embeddings, [later - 1, later])?;
        }
        let needed = options
            .min_count
            .max(session.settings.read.min_uses.unwrap_or(0) as u64);
        let mut scores = Vec::new();
        for [old, new] in period_pairs(self.periods.len()) {
            let (before, after) = (&self.texts[old], &self.texts[new]);
            let (values, population) = match method {
                TypeMethod::Frequency => {
                    let difference =
                        |word: &u32| Some(baselines::frequency_difference(before, after, *word));
                    (self.targets.iter().map(difference).collect(), None)
                }
                TypeMethod::Collocations => (
                    baselines::collocation_distances(before, after, &self.targets, options.window),
                    None,
                ),
                TypeMethod::Sgns => {
                    let realigned = (new != old + 1)
                        .then(|| self.aligned(&embeddings, [old, new]))
                        .transpose()?;
                    let (before, after) = (
                        realigned.as_ref().unwrap_or(&embeddings[old]),
                        &embeddings[new],
                    );
                    let distance =
                        |word: &u32| cosine_distance(before.vector(*word)?, after.vector(*word)?);
                    (
                        self.targets.iter().map(distance).collect(),
                        Some(procrustes::shared_distances(before, after)),
                    )
                }
            };
            let rows = self.targets.iter().zip(values);
            let mut rows: Vec<_> = rows
                .map(|(word, value)| self.row(*word, [old, new], value, needed))
                .collect();
            let scored: Vec<f64> = rows.iter().filter_map(|row| row.score).collect();
            let labels = label.label_among(&scored, population.as_ref().unwrap_or(&scored));
            for (row, changed) in rows
                .iter_mut()
                .filter(|row| row.score.is_some())
                .zip(labels)
            {
                row.changed = Some(changed);
            }
            scores.extend(rows);
        }
        scores.sort_by(|a, b| b.score.unwrap_or(-1.0).total_cmp(&a.score.unwrap_or(-1.0)));
        Ok(TypeComparison {
            scores,
            neighbours: self.neighbours(&embeddings),
            embeddings,
        })
    }

    fn row(&self, word: u32, pair: [usize; 2], value: Option<f64>, needed: u64) -> TypeScore {
        let counts = pair.map(|period| self.texts[period].count(word));
        let periods = pair.map(|period| self.periods[period].name.clone());
        let note = match (counts.iter().position(|count| *count < needed), value) {
            (Some(side), _) => format!(
                "{} uses in {}, and {needed} are needed",
                counts[side], periods[side]
            ),
            (None, None) => "no context words in one period".into(),
            (None, Some(_)) => String::new(),
        };
        let (word, score) = (
            self.vocabulary[word as usize].clone(),
            value.filter(|_| note.is_empty()),
        );
        TypeScore {
            word,
            periods,
            counts,
            score,
            changed: None,
            note,
        }
    }

    /// Trains the periods side by side, sharing out the threads.
    fn train(&self, session: &Session, options: SkipGram) -> Result<Vec<Embedding>> {
        let total = self
            .texts
            .iter()
            .map(|text| (text.running_words() * options.epochs) as u64)
            .sum();
        let done = AtomicU64::new(0);
        let go_on = |words| {
            let done = done.fetch_add(words, Ordering::Relaxed) + words;
            session.monitor.progress("Training skip-gram", done, total);
            session.check_cancelled().is_ok()
        };
        let workers = rayon::current_num_threads() / self.texts.len().max(1);
        let train = |(period, text): (usize, &Text)| {
            let seed = session.settings.read.seed.wrapping_add(period as u64);
            let mut embedding = options.train(text, seed, workers, &go_on);
            procrustes::centre(&mut embedding);
            embedding
        };
        let embeddings = self.texts.par_iter().enumerate().map(train).collect();
        session.check_cancelled().map(|()| embeddings)
    }

    fn aligned(&self, embeddings: &[Embedding], [moving, fixed]: [usize; 2]) -> Result<Embedding> {
        let (old, new) = (&self.periods[moving].name, &self.periods[fixed].name);
        let shared = embeddings[moving]
            .words()
            .iter()
            .filter(|word| embeddings[fixed].vector(**word).is_some())
            .count();
        // With no more words than dimensions, a rotation can fit far too much of any change.
        let dimensions = embeddings[fixed].vectors().width();
        match procrustes::align(&embeddings[moving], &embeddings[fixed])
            .filter(|_| shared > dimensions)
        {
            Some(aligned) => Ok(aligned),
            None => bail!(
                "{old} and {new} share {shared} frequent words, too few to align {dimensions} dimensions; \
                 use more text, or lower --dimensions or --min-count"
            ),
        }
    }

    fn neighbours(&self, embeddings: &[Embedding]) -> Vec<Neighbours> {
        let found: Vec<_> = embeddings
            .iter()
            .map(|embedding| embedding.neighbours(&self.targets, NEIGHBOURS))
            .collect();
        let name = |word: u32| self.vocabulary[word as usize].clone();
        let mut lists = Vec::new();
        for (index, word) in self.targets.iter().enumerate() {
            for (period, found) in self.periods.iter().zip(&found) {
                let nearest = found[index]
                    .iter()
                    .map(|(other, cosine)| (name(*other), *cosine))
                    .collect();
                lists.push(Neighbours {
                    word: name(*word),
                    period: period.name.clone(),
                    nearest,
                });
            }
        }
        lists
    }
}
