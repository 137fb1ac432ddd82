//! The forward pass of a BERT-style encoder (Devlin et al. 2019), over any [`Backend`].

use crate::backend::{Attention, Backend, Dense, Norm};
use crate::checkpoint::{Config, Table, Weights};
use crate::error::Result;

/// Inputs laid end to end, with no padding.
#[derive(Default)]
pub(crate) struct Batch {
    pub ids: Vec<u32>,
    /// Each input's rows, as both queries and keys.
    pub inputs: Vec<Attention>,
    /// The rows whose states are needed, in rising order.
    pub wanted: Vec<usize>,
}

pub(crate) struct Transformer<B: Backend> {
    pub backend: B,
    config: Config,
    words: Table,
    /// Position embeddings, with that of the first segment type added.
    positions: Vec<f32>,
    embedding_norm: B::Norm,
    layers: Vec<Layer<B>>,
}

struct Layer<B: Backend> {
    query_key_value: B::Linear,
    attention_out: B::Linear,
    attention_norm: B::Norm,
    expand: B::Linear,
    contract: B::Linear,
    output_norm: B::Norm,
}

/// One thread's buffers.
pub(crate) struct Workspace<B: Backend> {
    states: B::States,
    kept: B::States,
    projections: [B::States; 3],
    mixed: B::States,
    expanded: [B::States; 1],
    update: [B::States; 1],
    scratch: B::Scratch,
}

impl<B: Backend> Default for Workspace<B> {
    fn default() -> Self {
        let (states, kept, projections, mixed, expanded, update, scratch) = Default::default();
        Self {
            states,
            kept,
            projections,
            mixed,
            expanded,
            update,
            scratch,
        }
    }
}

impl Norm {
    fn read(config: &Config, weights: &Weights, name: &str) -> Result<Self> {
        let read = |part| weights.read(&format!("{name}.LayerNorm.{part}"), &[config.hidden_size]);
        Ok(Self {
            scale: read("weight")?,
            shift: read("bias")?,
            epsilon: config.layer_norm_eps,
        })
    }
}

impl<B: Backend> Layer<B> {
    fn load(backend: &B, config: &Config, weights: &Weights, index: usize) -> Result<Self> {
        let (width, inner) = (config.hidden_size, config.intermediate_size);
        let prefix = format!("encoder.layer.{index}");
        let norm = |name| backend.norm(Norm::read(config, weights, &format!("{prefix}.{name}"))?);
        let linear = |names: &[&str], inputs: usize, outputs: usize| {
            let parts = names.iter().map(|name| {
                Ok(Dense {
                    weights: weights
                        .read(&format!("{prefix}.{name}.weight"), &[outputs, inputs])?,
                    bias: weights.read(&format!("{prefix}.{name}.bias"), &[outputs])?,
                    inputs,
                })
            });
            backend.linear(parts.collect::<Result<_>>()?)
        };
        let attention = [
            "attention.self.query",
            "attention.self.key",
            "attention.self.value",
        ];
        Ok(Self {
            query_key_value: linear(&attention, width, width)?,
            attention_out: linear(&["attention.output.dense"], width, width)?,
            attention_norm: norm("attention.output")?,
            expand: linear(&["intermediate.dense"], width, inner)?,
            contract: linear(&["output.dense"], inner, width)?,
            output_norm: norm("output")?,
        })
    }
}

impl<B: Backend> Transformer<B> {
    /// Loads the first `depth` layers.
    pub fn load(backend: B, config: &Config, weights: &Weights, depth: usize) -> Result<Self> {
        let width = config.hidden_size;
        let table = |name| weights.table(&format!("embeddings.{name}_embeddings.weight"), width);
        let (position_table, type_table) = (table("position")?, table("token_type")?);
        let mut positions = Vec::new();
        for position in 0..config.max_pieces() {
            let mut row = vec![0.0; width];
            position_table.add_row(config.first_position + position, &mut row)?;
            type_table.add_row(0, &mut row)?;
            positions.extend(row);
        }
        let (words, embedding_norm) = (
            table("word")?,
            backend.norm(Norm::read(config, weights, "embeddings")?)?,
        );
        let (config, layers) = (config.clone(), Vec::new());
        let mut model = Self {
            backend,
            config,
            words,
            positions,
            embedding_norm,
            layers,
        };

        // A back end may fit its rounding to the first input that a layer gets.
        let (mut probe, mut work) = (Batch::default(), Workspace::default());
        probe.push(model.config.probe());
        model.embed(&probe, &mut work.states)?;
        let read = |index: usize| {
            (index < depth).then(|| Layer::load(&model.backend, &model.config, weights, index))
        };
        let (mut layers, mut next) = (Vec::new(), read(0));
        while let Some(layer) = next.take().transpose()? {
            // Reading a layer takes about as long as rounding the one before.
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| next = read(layers.len() + 1));
                model.apply(&layer, &probe, false, &mut work)
            })?;
            layers.push(layer);
        }
        model.layers = layers;
        Ok(model)
    }

    pub fn width(&self) -> usize {
        self.config.hidden_size
    }

    /// The states of the batch's wanted rows after each of `layers`, which must rise.
    pub fn forward(
        &self,
        batch: &Batch,
        layers: &[usize],
        work: &mut Workspace<B>,
    ) -> Result<Vec<Vec<f32>>> {
        let backend = &self.backend;
        let depth = layers.last().copied().unwrap_or(0);
        let mut results = Vec::new();
        for index in 0..=depth {
            let is_last = index > 0 && index == depth;
            match index {
                0 => self.embed(batch, &mut work.states)?,
                _ => self.apply(&self.layers[index - 1], batch, is_last, work)?,
            }
            if is_last {
                results.push(backend.download(&work.states)?);
            } else if layers.contains(&index) {
                backend.gather(&work.states, &batch.wanted, &mut work.kept)?;
                results.push(backend.download(&work.kept)?);
            }
        }
        Ok(results)
    }

    fn embed(&self, batch: &Batch, states: &mut B::States) -> Result<()> {
        let width = self.config.hidden_size;
        let mut values = Vec::with_capacity(batch.ids.len() * width);
        for input in &batch.inputs {
            values.extend_from_slice(&self.positions[..input.keys.len() * width]);
        }
        for (&id, row) in batch.ids.iter().zip(values.chunks_exact_mut(width)) {
            self.words.add_row(id as usize, row)?;
        }
        self.backend.upload(&values, width, states)?;
        self.backend.normalise(states, None, &self.embedding_norm)
    }

    /// Runs one layer. The last needs keys and values for all rows, but the rest for wanted rows only.
    fn apply(
        &self,
        layer: &Layer<B>,
        batch: &Batch,
        is_last: bool,
        work: &mut Workspace<B>,
    ) -> Result<()> {
        let backend = &self.backend;
        let Workspace {
            states,
            kept,
            projections,
            mixed,
            expanded,
            update,
            scratch,
        } = work;
        let heads = self.config.num_attention_heads;
        let attention_in = &layer.query_key_value;
        if is_last {
            backend.project(
                (states, None),
                attention_in,
                1,
                &mut projections[1..],
                scratch,
            )?;
            backend.gather(states, &batch.wanted, kept)?;
            std::mem::swap(states, kept);
            backend.project(
                (states, None),
                attention_in,
                0,
                &mut projections[..1],
                scratch,
            )?;
            backend.attend(projections, &batch.wanted_inputs(), heads, mixed, scratch)?;
        } else {
            backend.project((states, None), attention_in, 0, projections, scratch)?;
            backend.attend(projections, &batch.inputs, heads, mixed, scratch)?;
        }
        backend.project((mixed, None), &layer.attention_out, 0, update, scratch)?;
        backend.normalise(states, Some(&update[0]), &layer.attention_norm)?;

        backend.project((states, None), &layer.expand, 0, expanded, scratch)?;
        let activated = (&mut expanded[0], Some(self.config.activation));
        backend.project(activated, &layer.contract, 0, update, scratch)?;
        backend.normalise(states, Some(&update[0]), &layer.output_norm)
    }
}

impl Batch {
    pub fn push(&mut self, input: impl IntoIterator<Item = u32>) {
        let first = self.ids.len();
        self.ids.extend(input);
        let rows = first..self.ids.len();
        self.inputs.push(Attention {
            queries: rows.clone(),
            keys: rows,
        });
    }

    /// Where a row stands among the wanted ones.
    pub fn wanted_index(&self, row: usize) -> usize {
        self.wanted.partition_point(|&wanted| wanted < row)
    }

    /// The inputs, with queries for the wanted rows only.
    fn wanted_inputs(&self) -> Vec<Attention> {
        let narrow = |Attention { keys, .. }: &Attention| Attention {
            queries: self.wanted_index(keys.start)..self.wanted_index(keys.end),
            keys: keys.clone(),
        };
        self.inputs.iter().map(narrow).collect()
    }
}
