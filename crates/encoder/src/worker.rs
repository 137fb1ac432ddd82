//! Fills batches, runs them and pools their states into vectors.

use crate::backend::Backend;
use crate::error::Result;
use crate::preparer::Preparer;
use crate::request::{Encoded, Passage, Request};
use crate::segments::Segment;
use crate::transformer::{Batch, Transformer, Workspace};

/// One thread's share of the work.
pub(crate) struct Worker<'a, B: Backend> {
    preparer: &'a Preparer,
    transformer: &'a Transformer<B>,
    request: &'a Request,
    /// Every layer that some layer set needs, in rising order.
    layers: Vec<usize>,
    workspace: Workspace<B>,
    batch: Batch,
    /// For each span in the batch: its passage in `results`, its index there, and its rows.
    spans: Vec<(usize, usize, std::ops::Range<usize>)>,
    results: Vec<(usize, Encoded)>,
}

impl<'a, B: Backend> Worker<'a, B> {
    pub fn new(
        preparer: &'a Preparer,
        transformer: &'a Transformer<B>,
        request: &'a Request,
    ) -> Self {
        let is_needed = |layer: &usize| {
            request
                .layer_sets
                .iter()
                .any(|set| set.layers().contains(layer))
        };
        let layers = (0..=request.depth()).filter(is_needed).collect();
        let (workspace, batch, spans, results) = Default::default();
        Self {
            preparer,
            transformer,
            request,
            layers,
            workspace,
            batch,
            spans,
            results,
        }
    }

    /// Takes passages until a batch is full and encodes them; `None` when none is left.
    pub fn run_next<'p>(
        &mut self,
        take: impl Fn() -> Option<(usize, Passage<'p>)>,
    ) -> Result<Option<Vec<(usize, Encoded)>>> {
        let full = self.transformer.backend.batch_pieces();
        let mut taken = 0;
        while taken < full
            && let Some((index, passage)) = take()
        {
            let (ids, segments) = self.preparer.prepare(&passage, self.request)?;
            let vectors = vec![None; passage.targets.len() + passage.bystanders.len()];
            let pieces = segments
                .iter()
                .map(|segment| segment.extent.indices().len() + 2)
                .sum();
            self.results.push((index, Encoded { vectors, pieces }));
            taken += pieces;
            for segment in segments {
                if self.batch.ids.len() >= full {
                    self.run_batch()?;
                }
                self.add(&ids, segment);
            }
        }
        self.run_batch()?;
        Ok(Some(std::mem::take(&mut self.results)).filter(|results| !results.is_empty()))
    }

    fn add(&mut self, ids: &[u32], Segment { extent, spans }: Segment) {
        let (batch, splitter) = (&mut self.batch, &self.preparer.splitter);
        let first = batch.ids.len();
        batch.push(
            [
                &[splitter.opening],
                &ids[extent.indices()],
                &[splitter.closing],
            ]
            .concat(),
        );
        let row_of = |piece: usize| first + 1 + piece - extent.start;
        for (index, pieces) in spans {
            let rows = match self.preparer.marking {
                Some(_) => first..batch.ids.len(),
                None => row_of(pieces.start)..row_of(pieces.end),
            };
            batch.wanted.extend(rows.clone());
            self.spans.push((self.results.len() - 1, index, rows));
        }
    }

    /// Runs the model, and averages each span's pieces over each set's layers.
    fn run_batch(&mut self) -> Result<()> {
        let mut batch = std::mem::take(&mut self.batch);
        if batch.ids.is_empty() {
            return Ok(());
        }
        batch.wanted.sort_unstable();
        batch.wanted.dedup();
        let states = self
            .transformer
            .forward(&batch, &self.layers, &mut self.workspace)?;
        let width = self.transformer.width();
        for (passage, span, rows) in self.spans.drain(..) {
            let first = batch.wanted_index(rows.start);
            let mut vector = vec![0.0; self.request.layer_sets.len() * width];
            for (set, mean) in self
                .request
                .layer_sets
                .iter()
                .zip(vector.chunks_exact_mut(width))
            {
                let share = 1.0 / (set.layers().len() * rows.len()) as f32;
                let layers = self.layers.iter().zip(&states);
                for (_, states) in layers.filter(|(layer, _)| set.layers().contains(layer)) {
                    for row in states[first * width..][..rows.len() * width].chunks_exact(width) {
                        mean.iter_mut()
                            .zip(row)
                            .for_each(|(mean, value)| *mean += share * value);
                    }
                }
            }
            self.results[passage].1.vectors[span] = Some(vector);
        }
        Ok(())
    }
}
