//! Slides the window over one sentence at a time, on private copies of the rows in it.

use std::ops::Range;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rten_simd::ops::NumOps;
use rten_simd::{Isa, SimdOp};

use super::kernel::{self, GROUP};
use super::noise::Noise;
use super::rows::{Rows, SharedRows};

/// What the workers share.
pub(super) struct Model<'a> {
    pub dimensions: usize,
    pub window: usize,
    pub negatives: usize,
    pub epochs: usize,
    /// Per word number, its row and its chance of being kept.
    pub lookup: Vec<(u32, f32)>,
    pub noise: Noise,
    pub inputs: SharedRows<'a>,
    pub outputs: SharedRows<'a>,
}

/// Context words that share their negatives. More is faster, but makes the vectors noisier.
const SHARING: usize = 3;
/// The sigmoid is read from a table between these logits, and is flat outside them.
const MAX_LOGIT: f32 = 8.0;
const SIGMOID_STEPS: usize = 1024;

pub(super) struct Worker<'a, 'rows> {
    model: &'a Model<'rows>,
    random: Pcg64Mcg,
    sigmoid: [f32; SIGMOID_STEPS],
    rate: f32,
    /// The sentence's rows, after subsampling.
    sentence: Vec<u32>,
    /// The input vectors in reach, in a ring, and what each was when it was fetched.
    window: Rows,
    fetched: Rows,
    /// Places in the ring.
    contexts: Vec<usize>,
    /// The word in the middle, then its negatives.
    targets: Vec<u32>,
    outputs: Rows,
    gradients: Vec<[f32; GROUP]>,
}

impl<'a, 'rows> Worker<'a, 'rows> {
    pub fn new(model: &'a Model<'rows>, seed: u64) -> Self {
        let (ring, width) = (2 * model.window + 1, model.dimensions);
        let logit =
            |step: usize| ((step as f32 + 0.5) / SIGMOID_STEPS as f32 * 2.0 - 1.0) * MAX_LOGIT;
        Self {
            model,
            random: Pcg64Mcg::seed_from_u64(seed),
            sigmoid: std::array::from_fn(|step| 1.0 / (1.0 + (-logit(step)).exp())),
            rate: 0.0,
            sentence: Vec::new(),
            window: Rows::zeros(ring, width),
            fetched: Rows::zeros(ring, width),
            contexts: Vec::new(),
            targets: Vec::new(),
            outputs: Rows::zeros(GROUP, width),
            gradients: Vec::new(),
        }
    }

    pub fn train(&mut self, words: &[u32], rate: f32) {
        self.rate = rate;
        self.sentence.clear();
        for word in words {
            let (row, chance) = self.model.lookup[*word as usize];
            if self.random.random::<f32>() < chance {
                self.sentence.push(row);
            }
        }
        if self.sentence.len() > 1 {
            self.dispatch();
        }
    }

    #[inline(always)]
    fn ring_place(&self, position: usize) -> usize {
        position % (2 * self.model.window + 1)
    }

    #[inline(always)]
    fn fetch(&mut self, position: usize) {
        let place = self.ring_place(position);
        let row = self.window.row_mut(place);
        row.copy_from_slice(&self.model.inputs.lock(self.sentence[position]));
        self.fetched.row_mut(place).copy_from_slice(row);
    }

    /// Adds only the change, since the row may have been moved meanwhile from elsewhere.
    #[inline(always)]
    fn hand_back(&mut self, position: usize) {
        let place = self.ring_place(position);
        let pairs = self.window.row(place).iter().zip(self.fetched.row(place));
        let mut shared = self.model.inputs.lock(self.sentence[position]);
        for (value, (now, before)) in shared.iter_mut().zip(pairs) {
            *value += now - before;
        }
    }

    fn choose_contexts(&mut self, middle: usize) {
        let reach = self.random.random_range(1..=self.model.window);
        self.contexts.clear();
        for position in middle.saturating_sub(reach)..self.sentence.len().min(middle + reach + 1) {
            if position != middle {
                self.contexts.push(self.ring_place(position));
            }
        }
    }

    fn draw_targets(&mut self, middle: usize) {
        self.targets.clear();
        self.targets.push(self.sentence[middle]);
        for _ in 0..self.model.negatives {
            let negative = self.model.noise.draw(&mut self.random);
            if negative != self.sentence[middle] {
                self.targets.push(negative);
            }
        }
    }

    #[inline(always)]
    fn step(&mut self, ops: impl NumOps<f32>, contexts: Range<usize>) {
        let contexts = &self.contexts[contexts];
        for (index, group) in self.targets.chunks(GROUP).enumerate() {
            // A rate of zero switches off the rows that a short group leaves unfilled.
            let (mut rates, mut labels) = ([0.0; GROUP], [0.0; GROUP]);
            rates[..group.len()].fill(self.rate);
            labels[0] = f32::from(index == 0);
            for (row, target) in group.iter().enumerate() {
                self.outputs
                    .row_mut(row)
                    .copy_from_slice(&self.model.outputs.lock(*target));
            }
            kernel::dots(
                ops,
                &self.window,
                contexts,
                &self.outputs,
                &mut self.gradients,
            );
            for logits in &mut self.gradients {
                for row in 0..GROUP {
                    let step =
                        (logits[row] + MAX_LOGIT) * (SIGMOID_STEPS as f32 / (2.0 * MAX_LOGIT));
                    let predicted = self.sigmoid[(step as u32 as usize).min(SIGMOID_STEPS - 1)];
                    logits[row] = (labels[row] - predicted) * rates[row];
                }
            }
            kernel::update(
                ops,
                &mut self.window,
                contexts,
                &mut self.outputs,
                &self.gradients,
            );
            for (row, target) in group.iter().enumerate() {
                let mut shared = self.model.outputs.lock(*target);
                for (value, change) in shared.iter_mut().zip(self.outputs.row(row)) {
                    *value += change;
                }
            }
        }
    }
}

impl SimdOp for &mut Worker<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let (length, reach) = (self.sentence.len(), self.model.window);
        for ahead in 0..length + 2 * reach {
            if ahead < length {
                self.fetch(ahead);
            }
            if (reach..length + reach).contains(&ahead) {
                self.choose_contexts(ahead - reach);
                let count = self.contexts.len();
                let parts = count.div_ceil(SHARING);
                for part in 0..parts {
                    self.draw_targets(ahead - reach);
                    self.step(isa.f32(), part * count / parts..(part + 1) * count / parts);
                }
            }
            if ahead >= 2 * reach {
                self.hand_back(ahead - 2 * reach);
            }
        }
    }
}
