//! Attention for a whole batch in a few large products.
//!
//! Inputs of similar length are padded to one length and masked. Only attention is padded: every
//! other operation sees the inputs end to end.

use std::collections::BTreeMap;
use std::ops::Range;

use candle_core::{Result, Tensor};

use crate::backend::Attention;

/// How a batch's rows are dealt into padded groups. It serves every layer.
///
/// Its indices count one head of one row at a time, so a single lookup both pads and puts the
/// heads first.
#[derive(Default)]
pub(crate) struct Plan {
    inputs: Vec<Attention>,
    groups: Vec<Group>,
    /// Where each head of each query is among the groups' results.
    restore: Option<Tensor>,
}

struct Group {
    inputs: usize,
    queries: Tensor,
    keys: Tensor,
    /// Added to the scores: minus infinity for a key that is padding.
    mask: Tensor,
}

fn padded_length(length: usize) -> usize {
    length.next_multiple_of(if length <= 64 { 16 } else { 64 })
}

impl Plan {
    pub fn attend(
        &mut self,
        [queries, keys, values]: [&Tensor; 3],
        inputs: &[Attention],
        heads: usize,
    ) -> Result<Tensor> {
        let restore = match &self.restore {
            Some(restore) if self.inputs == inputs => restore.clone(),
            _ => self.make(queries, inputs, heads)?,
        };
        let head_width = queries.dim(1)? / heads;
        // Scaled before the product, which could otherwise overflow f16.
        let scaled = (queries * (head_width as f64).sqrt().recip())?;
        let mix = |group: &Group| {
            let pad = |states: &Tensor, places| {
                let by_head = states.reshape(((), head_width))?;
                let shape = (group.inputs, heads, (), head_width);
                by_head.index_select(places, 0)?.reshape(shape)
            };
            let scores = pad(&scaled, &group.queries)?.matmul(&pad(keys, &group.keys)?.t()?)?;
            let weights = candle_nn::ops::softmax_last_dim(&scores.broadcast_add(&group.mask)?)?;
            let mixed = weights.matmul(&pad(values, &group.keys)?)?;
            mixed.reshape(((), head_width))
        };
        let mixed = self.groups.iter().map(mix).collect::<Result<Vec<_>>>()?;
        let in_order = Tensor::cat(&mixed, 0)?.index_select(&restore, 0)?;
        in_order.reshape(queries.shape())
    }

    fn make(&mut self, all_queries: &Tensor, inputs: &[Attention], heads: usize) -> Result<Tensor> {
        let device = all_queries.device();
        let mut by_length = BTreeMap::<usize, Vec<&Attention>>::new();
        for input in inputs.iter().filter(|input| !input.queries.is_empty()) {
            let length = padded_length(input.keys.len());
            by_length.entry(length).or_default().push(input);
        }
        // Padding repeats the last row, so that it is always a finite number.
        let place = |rows: &Range<usize>, at: usize, head: usize| {
            (rows.start + at).min(rows.end - 1) * heads + head
        };
        let mut restore = vec![0; all_queries.dim(0)? * heads];
        let (mut groups, mut results_before) = (Vec::new(), 0);
        for (length, members) in by_length {
            let most_queries = members.iter().map(|input| input.queries.len()).max();
            let (mut queries, mut keys, mut mask) = (Vec::new(), Vec::new(), Vec::new());
            for input in &members {
                for head in 0..heads {
                    for at in 0..most_queries.unwrap_or(0) {
                        let query = place(&input.queries, at, head);
                        if at < input.queries.len() {
                            restore[query] = (results_before + queries.len()) as u32;
                        }
                        queries.push(query as u32);
                    }
                    keys.extend((0..length).map(|at| place(&input.keys, at, head) as u32));
                }
                mask.extend(std::iter::repeat_n(0.0, input.keys.len()));
                mask.resize(mask.len().next_multiple_of(length), f32::NEG_INFINITY);
            }
            results_before += queries.len();
            let mask = Tensor::from_vec(mask, (members.len(), 1, 1, length), device)?;
            groups.push(Group {
                inputs: members.len(),
                queries: Tensor::new(queries, device)?,
                keys: Tensor::new(keys, device)?,
                mask: mask.to_dtype(all_queries.dtype())?,
            });
        }
        let restore = Tensor::new(restore, device)?;
        *self = Self {
            inputs: inputs.to_vec(),
            groups,
            restore: Some(restore.clone()),
        };
        Ok(restore)
    }
}
