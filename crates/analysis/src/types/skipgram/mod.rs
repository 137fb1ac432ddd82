//! Skip-gram with negative sampling (Mikolov et al. 2013).
//!
//! The objective, schedule, subsampling and noise are word2vec's. For speed, a few context words
//! at a time share their negatives, which turns many vector operations into three small matrix
//! products (Ji et al. 2016), and a word's vector is fetched once for all the windows it is in.

mod kernel;
mod noise;
mod rows;
mod worker;

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::embedding::Embedding;
use super::text::Text;
use crate::vectors::Vectors;
use noise::Noise;
use rows::Rows;
use worker::{Model, Worker};

const FIRST_RATE: f32 = 0.025;
const LAST_RATE: f32 = 0.0001;
/// Sentences that a worker takes at a time.
const BATCH: usize = 64;

/// The defaults are those of the system that won DIACR-Ita.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SkipGram {
    pub dimensions: usize,
    /// The widest context, in words a side.
    pub window: usize,
    pub negatives: usize,
    /// The share of the text above which a word is thinned out; 0 keeps everything.
    pub subsampling: f64,
    pub epochs: usize,
    /// Rarer words are removed before training.
    pub min_count: u64,
}

impl Default for SkipGram {
    fn default() -> Self {
        Self {
            dimensions: 300,
            window: 10,
            negatives: 5,
            subsampling: 0.001,
            epochs: 5,
            min_count: 5,
        }
    }
}

impl SkipGram {
    /// Trains on `workers` threads of the current pool. `go_on` hears of the running words just
    /// read, and can end training early.
    /// With one worker a seed always gives the same vectors; with more, updates interleave freely.
    pub fn train(
        self,
        text: &Text,
        seed: u64,
        workers: usize,
        go_on: &(dyn Fn(u64) -> bool + Sync),
    ) -> Embedding {
        let options = Self {
            dimensions: self.dimensions.max(1),
            window: self.window.max(1),
            ..self
        };
        let mut words: Vec<u32> = (0..text.counts.len() as u32).collect();
        words.retain(|word| text.count(*word) >= self.min_count.max(1));
        words.sort_by_key(|word| Reverse(text.count(*word)));

        let width = options.dimensions;
        let (mut inputs, mut outputs) = (
            Rows::zeros(words.len(), width),
            Rows::zeros(words.len(), width),
        );
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        for row in 0..words.len() {
            inputs.row_mut(row)[..width]
                .fill_with(|| random.random_range(-1.0..1.0) / width as f32);
        }
        let model = Model {
            dimensions: self.dimensions,
            window: self.window,
            negatives: self.negatives,
            epochs: self.epochs,
            lookup: self.lookup(text, &words),
            noise: Noise::new(words.iter().map(|word| text.count(*word))),
            inputs: inputs.share(),
            outputs: outputs.share(),
        };
        let next_batch = AtomicUsize::new(0);
        let seeds: Vec<u64> = (0..workers.max(1)).map(|_| random.random()).collect();
        seeds
            .par_iter()
            .for_each(|seed| work(&model, text, &next_batch, *seed, go_on));

        let values = (0..words.len()).flat_map(|row| &inputs.row(row)[..width]);
        let vectors = Vectors::new(values.copied().collect(), width);
        Embedding::new(words, vectors)
    }

    fn lookup(self, text: &Text, words: &[u32]) -> Vec<(u32, f32)> {
        let total: u64 = words.iter().map(|word| text.count(*word)).sum();
        let mut lookup = vec![(0, 0.0); text.counts.len()];
        for (row, word) in (0..).zip(words) {
            let ratio = self.subsampling * total as f64 / text.count(*word) as f64;
            let kept = if ratio > 0.0 {
                ratio.sqrt() + ratio
            } else {
                1.0
            };
            lookup[*word as usize] = (row, kept as f32);
        }
        lookup
    }
}

/// Takes batches of sentences in order, epoch after epoch, until none is left.
fn work(
    model: &Model,
    text: &Text,
    next_batch: &AtomicUsize,
    seed: u64,
    go_on: &(dyn Fn(u64) -> bool + Sync),
) {
    let mut worker = Worker::new(model, seed);
    let (batches, epochs) = (text.sentences().len().div_ceil(BATCH), model.epochs);
    loop {
        let batch = next_batch.fetch_add(1, Ordering::Relaxed);
        if batch >= batches * epochs {
            return;
        }
        let (epoch, first) = (batch / batches, batch % batches * BATCH);
        let mut read = 0;
        for index in first..text.sentences().len().min(first + BATCH) {
            let sentence = text.sentence(index);
            let within =
                (text.ends[index] - sentence.len()) as f32 / text.running_words().max(1) as f32;
            let done = (epoch as f32 + within) / epochs as f32;
            worker.train(sentence, FIRST_RATE + (LAST_RATE - FIRST_RATE) * done);
            read += sentence.len() as u64;
        }
        if !go_on(read) {
            return;
        }
    }
}
