//! Trains a linear head that brings the uses of a sense together and keeps senses apart.

use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;

use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::{Rng, RngCore, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::head_loss::{LabelledUse, add_class_gradient, pair_gradient};
use crate::vectors::{Vectors, add_scaled, dot};

const OUTPUTS: usize = 192;
const DROPOUT: f32 = 0.1;
/// A lemma with one sense teaches less, and is drawn this much as often.
const ONE_SENSE_CHANCE: f32 = 0.3;
const LEMMAS_A_STEP: usize = 96;
const USES_A_LEMMA: usize = 8;
const LEARNING_RATE: f32 = 2e-3;
const WEIGHT_DECAY: f32 = 0.05;

/// Returns the head's weights, a row per output; `None` if no lemma has two senses, or if
/// `on_step` stops the training. `vectors` must be standardised.
pub fn train_head(
    vectors: &Vectors,
    labels: &[LabelledUse],
    steps: usize,
    seed: u64,
    mut on_step: impl FnMut(usize) -> ControlFlow<()>,
) -> Option<Vectors> {
    let sampler = Sampler::new(labels)?;
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let classes = labels
        .iter()
        .filter_map(|label| label.class)
        .max()
        .unwrap_or(0) as usize
        + 1;
    let outputs = OUTPUTS.min(vectors.width());
    let dropout = (DROPOUT * 256.0) as u8;
    let mut head = Adam::new(
        outputs,
        vectors.width(),
        (vectors.width() as f32).sqrt().recip(),
        &mut random,
    );
    let mut classifier = Adam::new(classes, outputs, 0.17, &mut random);

    for step in 0..steps {
        let rows = sampler.draw(&mut random);
        let batch: Vec<LabelledUse> = rows.iter().map(|&row| labels[row]).collect();
        let mut inputs = vectors.select(rows);
        let mut dice = vec![0; inputs.width()];
        for row in inputs.rows_mut() {
            random.fill_bytes(&mut dice);
            row.iter_mut()
                .zip(&dice)
                .for_each(|(value, &die)| *value *= f32::from(die >= dropout));
        }
        let projected = inputs.dots(&head.weights);
        let mut unit = projected.clone();
        unit.normalise();

        let mut gradient = pair_gradient(&unit, &batch);
        let class_gradient = add_class_gradient(&unit, &batch, &classifier.weights, &mut gradient);
        // Back through the scaling to unit length.
        for ((gradient, unit), projected) in
            gradient.rows_mut().zip(unit.rows()).zip(projected.rows())
        {
            add_scaled(gradient, -dot(gradient, unit), unit);
            let length = dot(projected, unit).max(1e-6);
            gradient.iter_mut().for_each(|value| *value /= length);
        }
        let rate = LEARNING_RATE * (1.0 - step as f32 / steps as f32);
        head.step(
            &Vectors::product(gradient.matrix().transpose(), inputs.matrix()),
            rate,
        );
        classifier.step(&class_gradient, rate);
        on_step(step + 1).continue_value()?;
    }
    Some(head.weights)
}

/// Draws lemmas and senses by the root of their frequency, so that common ones do not take over.
struct Sampler {
    lemmas: Vec<(Vec<usize>, WeightedIndex<f32>)>,
    chances: WeightedIndex<f32>,
}

impl Sampler {
    fn new(labels: &[LabelledUse]) -> Option<Self> {
        let (mut by_lemma, mut sense_sizes) = (
            BTreeMap::<u32, Vec<usize>>::new(),
            HashMap::<u32, f32>::new(),
        );
        for (row, label) in labels.iter().enumerate() {
            by_lemma.entry(label.lemma).or_default().push(row);
            *sense_sizes.entry(label.sense).or_default() += 1.0;
        }
        let is_ambiguous = |rows: &Vec<usize>| {
            rows.iter()
                .any(|&row| labels[row].sense != labels[rows[0]].sense)
        };
        by_lemma.retain(|_, rows| rows.len() > 1);
        by_lemma.values().find(|rows| is_ambiguous(rows))?;
        let chance = |rows: &Vec<usize>| {
            (rows.len() as f32).sqrt()
                * if is_ambiguous(rows) {
                    1.0
                } else {
                    ONE_SENSE_CHANCE
                }
        };
        let chances = WeightedIndex::new(by_lemma.values().map(chance)).ok()?;
        let with_chances = |rows: Vec<usize>| {
            let chances = WeightedIndex::new(
                rows.iter()
                    .map(|&row| sense_sizes[&labels[row].sense].sqrt().recip()),
            );
            Some((rows, chances.ok()?))
        };
        Some(Self {
            lemmas: by_lemma
                .into_values()
                .map(with_chances)
                .collect::<Option<_>>()?,
            chances,
        })
    }

    fn draw(&self, random: &mut Pcg64Mcg) -> Vec<usize> {
        let mut drawn = Vec::new();
        for _ in 0..LEMMAS_A_STEP {
            let (rows, chances) = &self.lemmas[self.chances.sample(random)];
            drawn.extend((0..USES_A_LEMMA).map(|_| rows[chances.sample(random)]));
        }
        drawn
    }
}

/// Weights under AdamW (Loshchilov and Hutter 2019).
struct Adam {
    weights: Vectors,
    /// Running means of each weight's gradient and of its square.
    moments: Vec<[f32; 2]>,
    steps: i32,
}

impl Adam {
    fn new(rows: usize, width: usize, range: f32, random: &mut Pcg64Mcg) -> Self {
        let values = (0..rows * width)
            .map(|_| random.random_range(-range..range))
            .collect();
        Self {
            weights: Vectors::new(values, width),
            moments: vec![[0.0; 2]; rows * width],
            steps: 0,
        }
    }

    fn step(&mut self, gradient: &Vectors, rate: f32) {
        const MEMORY: [f32; 2] = [0.9, 0.999];
        self.steps += 1;
        let debias = MEMORY.map(|memory| (1.0 - memory.powi(self.steps)).recip());
        let weights = self.weights.values_mut().iter_mut().zip(&mut self.moments);
        for ((weight, [mean, square]), slope) in weights.zip(gradient.values()) {
            *mean += (1.0 - MEMORY[0]) * (slope - *mean);
            *square += (1.0 - MEMORY[1]) * (slope * slope - *square);
            *weight -= rate
                * (*mean * debias[0] / ((*square * debias[1]).sqrt() + 1e-8)
                    + WEIGHT_DECAY * *weight);
        }
    }
}
