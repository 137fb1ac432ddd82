//! Passages in, vectors out: loading a model, and sharing its work among threads.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use serde::{Deserialize, Serialize};

use crate::backend::Backend;
#[cfg(feature = "candle")]
use crate::candle::Candle;
use crate::cpu::Cpu;
use crate::marking::Marking;
use crate::pieces::Splitter;
use crate::segments::{self, Segment};
use crate::transformer::Transformer;
use crate::worker::Worker;
use crate::{ByteRange, Checkpoint, Device, Error, Passage, Precision, Request, Result};

/// How to load a model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Load {
    pub precision: Precision,
    pub device: Device,
    /// Load only this many layers; all of them by default.
    pub depth: Option<usize>,
    /// Do the arithmetic of `fast` as x86 processors without VNNI must, with slightly coarser weights.
    pub without_vnni: bool,
}

impl Load {
    /// Names the arithmetic that this machine will use, which shapes the vectors' last digits.
    pub fn arithmetic(&self) -> &'static str {
        match (self.device, self.precision) {
            (Device::Cpu, _) => Cpu::new(self).arithmetic(),
            (Device::Cuda(_), Precision::Fast) => "f16 on CUDA",
            (Device::Cuda(_), Precision::Exact) => "f32 on CUDA",
            (Device::Metal, Precision::Fast) => "f16 on Metal",
            (Device::Metal, Precision::Exact) => "f32 on Metal",
            (Device::CandleCpu, Precision::Fast) => "f16 on candle",
            (Device::CandleCpu, Precision::Exact) => "f32 on candle",
        }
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
    pub(crate) splitter: Splitter,
    pub(crate) marking: Option<Marking>,
    engine: Engine,
    pub(crate) width: usize,
    depth: usize,
    max_pieces: usize,
}

enum Engine {
    Cpu(Box<Transformer<Cpu>>),
    #[cfg(feature = "candle")]
    Candle(Box<Transformer<Candle>>),
}

impl Engine {
    fn load(checkpoint: &Checkpoint, load: &Load, depth: usize) -> Result<Self> {
        let (config, weights) = (&checkpoint.config, &checkpoint.weights);
        load.device.check()?;
        #[cfg(feature = "candle")]
        if load.device != Device::Cpu {
            let transformer = Transformer::load(Candle::new(load)?, config, weights, depth)?;
            return Ok(Self::Candle(transformer.into()));
        }
        let transformer = Transformer::load(Cpu::new(load), config, weights, depth)?;
        Ok(Self::Cpu(transformer.into()))
    }
}

impl Encoder {
    pub fn load(checkpoint: &Checkpoint, load: Load) -> Result<Self> {
        let depth = load.depth.unwrap_or(checkpoint.depth());
        check_depth(depth, checkpoint.depth())?;
        let (splitter, engine) = rayon::join(
            || checkpoint.splitter(),
            || Engine::load(checkpoint, &load, depth),
        );
        let splitter = splitter?;
        let marking = (checkpoint.marked_pieces).map(|most| Marking::new(&splitter, most));
        Ok(Self {
            marking: marking.transpose()?,
            splitter,
            engine: engine?,
            width: checkpoint.width(),
            depth,
            max_pieces: checkpoint.config.max_pieces(),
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
        sink: impl FnMut(usize, Encoded) -> ControlFlow<()>,
    ) -> Result<()> {
        check_depth(request.depth(), self.depth)?;
        let next = AtomicUsize::new(0);
        let take = || {
            let index = next.fetch_add(1, Ordering::Relaxed);
            (index < count).then(|| (index, passage(index)))
        };
        let threads = rayon::current_num_threads().min(count);
        match &self.engine {
            Engine::Cpu(transformer) => self.run(transformer, threads, &take, request, sink),
            // One queue of large batches keeps a GPU busy.
            #[cfg(feature = "candle")]
            Engine::Candle(transformer) => self.run(transformer, 1, &take, request, sink),
        }
    }

    fn run<'a, B: Backend>(
        &self,
        transformer: &Transformer<B>,
        threads: usize,
        take: &(dyn Fn() -> Option<(usize, Passage<'a>)> + Sync),
        request: &Request,
        mut sink: impl FnMut(usize, Encoded) -> ControlFlow<()>,
    ) -> Result<()> {
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(4 * threads);
            for _ in 0..threads {
                let sender = sender.clone();
                // The matrix library spreads over the current pool; batches are parallel already.
                let serial = rayon::ThreadPoolBuilder::new().num_threads(1).build();
                let serial = serial.map_err(|error| Error::BadRequest(error.to_string()))?;
                let work = move || {
                    let mut worker = Worker::new(self, transformer, request);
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
    pub(crate) fn prepare(
        &self,
        passage: &Passage,
        request: &Request,
    ) -> Result<(Vec<u32>, Vec<Segment>)> {
        for &ByteRange { start, end } in passage.targets.iter().chain(&passage.bystanders) {
            if passage.text.get(start..end).is_none() {
                let length = passage.text.len();
                return Err(Error::BadRequest(format!(
                    "bytes {start} to {end} are not whole characters of a text of {length} bytes"
                )));
            }
        }
        if let Some(marking) = &self.marking {
            return marking.mark(&self.splitter, passage);
        }
        let seen = segments::within_reach(passage, request.window, self.max_pieces);
        let pieces = self.splitter.split(&passage.text[seen.start..seen.end])?;
        let locate = |(index, span): (usize, &ByteRange)| {
            let (start, end) = (
                span.start.checked_sub(seen.start)?,
                span.end.checked_sub(seen.start)?,
            );
            Some((index, pieces.covering(ByteRange { start, end })?))
        };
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
