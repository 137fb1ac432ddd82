//! Passages in, vectors out: batching, threads and pooling.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use crate::cpu::Cpu;
use crate::pieces::Splitter;
use crate::segments::{self, Segment};
use crate::transformer::{Backend, Batch, Transformer, Workspace};
use crate::{ByteRange, Checkpoint, Error, Passage, Precision, Request, Result};

/// How to load a model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Load {
    pub precision: Precision,
    /// Load only this many layers; all of them by default.
    pub depth: Option<usize>,
    /// Do the arithmetic of `fast` as x86 processors without VNNI must, with slightly coarser weights.
    pub without_vnni: bool,
}

impl Load {
    /// Names the arithmetic that this machine will use, which shapes the vectors' last digits.
    pub fn arithmetic(&self) -> &'static str {
        Cpu::new(self).arithmetic()
    }
}

/// The vectors of one passage.
#[derive(Clone, Debug, PartialEq)]
pub struct Encoded {
    /// One for each target and then each bystander: the layer sets' vectors, end to end. A span
    /// has none if the tokeniser dropped it, or if it is a bystander outside every window.
    pub vectors: Vec<Option<Vec<f32>>>,
    /// How many pieces the model was given.
    pub pieces: usize,
}

pub struct Encoder {
    splitter: Splitter,
    transformer: Transformer<Cpu>,
    width: usize,
    depth: usize,
    max_pieces: usize,
}

impl Encoder {
    pub fn load(checkpoint: &Checkpoint, load: Load) -> Result<Self> {
        let Checkpoint {
            config, weights, ..
        } = checkpoint;
        let depth = load.depth.unwrap_or(checkpoint.depth());
        check_depth(depth, checkpoint.depth())?;
        let (splitter, transformer) = rayon::join(
            || checkpoint.splitter(),
            || Transformer::load(Cpu::new(&load), config, weights, depth),
        );
        Ok(Self {
            splitter: splitter?,
            transformer: transformer?,
            width: checkpoint.width(),
            depth,
            max_pieces: config.max_pieces(),
        })
    }

    /// Encodes all `passages` and returns their vectors in order.
    pub fn encode(&self, passages: &[Passage], request: &Request) -> Result<Vec<Encoded>> {
        let mut results = Vec::new();
        self.stream(
            passages.len(),
            |index| passages[index].clone(),
            request,
            |index, encoded| {
                results.push((index, encoded));
                ControlFlow::Continue(())
            },
        )?;
        results.sort_by_key(|(index, _)| *index);
        Ok(results.into_iter().map(|(_, encoded)| encoded).collect())
    }

    /// Encodes passages `0..count` on as many threads as the current rayon pool has. `sink` runs
    /// on the calling thread, gets them in any order, and can stop the work.
    pub fn stream<'a>(
        &self,
        count: usize,
        passage: impl Fn(usize) -> Passage<'a> + Sync,
        request: &Request,
        mut sink: impl FnMut(usize, Encoded) -> ControlFlow<()>,
    ) -> Result<()> {
        check_depth(request.depth(), self.depth)?;
        let next = AtomicUsize::new(0);
        let take = || {
            let index = next.fetch_add(1, Ordering::Relaxed);
            (index < count).then(|| (index, passage(index)))
        };
        let threads = rayon::current_num_threads().min(count);
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(4 * threads);
            for _ in 0..threads {
                let (sender, take) = (sender.clone(), &take);
                // The matrix library spreads over the current pool; batches are parallel already.
                let serial = rayon::ThreadPoolBuilder::new().num_threads(1).build();
                let serial = serial.map_err(|error| Error::BadRequest(error.to_string()))?;
                let work = move || {
                    let mut worker = Worker::new(self, &self.transformer, request);
                    while let Some(finished) = worker.run_next(take).transpose() {
                        if sender.send(finished).is_err() {
                            break;
                        }
                    }
                };
                scope.spawn(move || serial.install(work));
            }
            drop(sender);
            for finished in receiver {
                for (index, encoded) in finished? {
                    if sink(index, encoded).is_break() {
                        return Ok(());
                    }
                }
            }
            Ok(())
        })
    }

    /// A passage's piece ids, and the segments that its spans need.
    fn prepare(&self, passage: &Passage, request: &Request) -> Result<(Vec<u32>, Vec<Segment>)> {
        for &ByteRange { start, end } in passage.targets.iter().chain(&passage.bystanders) {
            if passage.text.get(start..end).is_none() {
                let length = passage.text.len();
                return Err(Error::BadRequest(format!(
                    "bytes {start} to {end} are not whole characters of a text of {length} bytes"
                )));
            }
        }
        let pieces = self.splitter.split(passage.text)?;
        let locate = |(index, &span)| Some((index, pieces.covering(span)?));
        let targets = (0..).zip(&passage.targets).filter_map(locate).collect();
        let mut segments = segments::cut(
            pieces.ids.len(),
            targets,
            request.window,
            self.max_pieces - 2,
        );
        for (index, found) in (passage.targets.len()..)
            .zip(&passage.bystanders)
            .filter_map(locate)
        {
            segments::add_bystander(&mut segments, index, found);
        }
        Ok((pieces.ids, segments))
    }
}

fn check_depth(wanted: usize, available: usize) -> Result<()> {
    if wanted > available {
        let reason = format!("there is no layer {wanted}: the model has layers 0 to {available}");
        return Err(Error::BadRequest(reason));
    }
    Ok(())
}

/// One thread's share of the work.
struct Worker<'a, B: Backend> {
    encoder: &'a Encoder,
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
    fn new(encoder: &'a Encoder, transformer: &'a Transformer<B>, request: &'a Request) -> Self {
        let is_needed = |layer: &usize| {
            request
                .layer_sets
                .iter()
                .any(|set| set.layers().contains(layer))
        };
        let layers = (0..=request.depth()).filter(is_needed).collect();
        let (workspace, batch, spans, results) = Default::default();
        Self {
            encoder,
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
    fn run_next<'p>(
        &mut self,
        take: impl Fn() -> Option<(usize, Passage<'p>)>,
    ) -> Result<Option<Vec<(usize, Encoded)>>> {
        let full = self.transformer.backend.batch_pieces();
        let mut taken = 0;
        while taken < full
            && let Some((index, passage)) = take()
        {
            let (ids, segments) = self.encoder.prepare(&passage, self.request)?;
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
        let (batch, splitter) = (&mut self.batch, &self.encoder.splitter);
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
            let rows = row_of(pieces.start)..row_of(pieces.end);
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
        let width = self.encoder.width;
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
