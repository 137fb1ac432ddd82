//! The methods that see whole corpora instead of sampled uses.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, bail, ensure};
use rayon::prelude::*;
use sensedrift_analysis::findings::{Contrast, Figures, Pair, WordResult, period_pairs};
use sensedrift_analysis::measures::cosine_distance;
use sensedrift_analysis::types::skipgram::SkipGram;
use sensedrift_analysis::types::{Embedding, Text, baselines, procrustes};
use sensedrift_corpus::{Input, Sample, visit_sentences};

use crate::result::{Comparison, Run, WordVectorFiles, bare_word};
use crate::session::Session;
use crate::settings::Settings;
use crate::type_options::{TypeMethod, TypeOptions};

const NEIGHBOURS: usize = 10;

/// Corpora as numbered words, read once for any number of methods.
pub struct Corpora {
    /// The periods and the targets, which have no uses.
    pub sample: Sample,
    vocabulary: Vec<String>,
    texts: Vec<Text>,
    targets: Vec<u32>,
}

impl Corpora {
    pub fn read(session: &Session, inputs: &[Input]) -> Result<Self> {
        ensure!(
            session.cluster.is_none(),
            "a type-based method runs on one machine: leave out client"
        );
        session.settings.types.resolve()?;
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
            .choices
            .iter()
            .for_each(|choice| session.monitor.say(choice));
        visited
            .skipped
            .iter()
            .for_each(|skipped| session.note(skipped));
        let targets: Vec<u32> = visited.words.iter().map(|word| number(word)).collect();
        let ordered = visited.periods.into_iter();
        let (texts, periods): (Vec<Text>, _) = ordered
            .map(|(key, period)| (texts.remove(&key).unwrap_or_default(), period))
            .unzip();
        let counts = |word: u32| texts.iter().map(|text| text.count(word)).collect();
        let words = visited
            .words
            .iter()
            .zip(&targets)
            .map(|(name, &word)| bare_word(name, counts(word)));
        let sample = Sample {
            periods,
            words: words.collect(),
            skipped: visited.skipped,
            left_out: visited.left_out,
            choices: visited.choices,
            ..Sample::default()
        };
        Ok(Self {
            sample,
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
        inputs: &[Input],
        given: &TypeOptions,
    ) -> Result<Comparison> {
        let (method, (options, label)) =
            (given.method.unwrap_or(TypeMethod::Sgns), given.resolve()?);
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
        let settings = Settings {
            types: TypeOptions::resolved(method, options, label),
            threads: Some(rayon::current_num_threads()),
            ..session.settings.clone()
        };
        let mut run = Run::new(inputs, settings, &self.sample);
        let mut words = vec![WordResult::default(); self.targets.len()];
        for [old, new] in period_pairs(self.sample.periods.len(), 0) {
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
            let scored: Vec<f64> = rows
                .iter()
                .filter_map(|row| Some(row.figures.as_ref()?.score))
                .collect();
            let labels = label.label_among(&scored, population.as_ref().unwrap_or(&scored));
            let figures = rows.iter_mut().filter_map(|row| row.figures.as_mut());
            figures
                .zip(labels)
                .for_each(|(figures, changed)| figures.changed = changed);
            words
                .iter_mut()
                .zip(rows)
                .for_each(|(word, row)| word.pairs.push(row));
            run.pairs.push(Pair {
                periods: [old, new],
                drift: None,
                tested_in_stretches: false,
            });
        }
        words
            .iter_mut()
            .for_each(WordResult::take_overall_from_pairs);
        for embedding in &embeddings {
            for (word, nearest) in words
                .iter_mut()
                .zip(embedding.neighbours(&self.targets, NEIGHBOURS))
            {
                let named =
                    |(other, cosine): (u32, f32)| (self.vocabulary[other as usize].clone(), cosine);
                word.neighbours
                    .push(nearest.into_iter().map(named).collect());
            }
        }
        let vectors = (method == TypeMethod::Sgns)
            .then(|| WordVectorFiles::Trained(self.vocabulary.clone(), embeddings));
        Ok(Comparison {
            run,
            sample: self.sample.clone(),
            words,
            vectors,
        })
    }

    fn row(&self, word: u32, pair: [usize; 2], value: Option<f64>, needed: u64) -> Contrast {
        let counts = pair.map(|period| self.texts[period].count(word));
        let unscored = match counts.iter().position(|count| *count < needed) {
            Some(side) => Some(format!(
                "{} uses in {}, and {needed} are needed",
                counts[side], self.sample.periods[pair[side]].name
            )),
            None => value
                .is_none()
                .then(|| "no context words in one period".into()),
        };
        Contrast {
            figures: value.filter(|_| unscored.is_none()).map(|score| Figures {
                score,
                ..Figures::default()
            }),
            unscored,
            ..Contrast::of_pair(pair, counts.map(|count| count as usize))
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
        let (old, new) = (
            &self.sample.periods[moving].name,
            &self.sample.periods[fixed].name,
        );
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
}
