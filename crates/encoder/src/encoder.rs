//! Passages in, vectors out: loading a model, and sharing its work among threads.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use serde::{Deserialize, Serialize};

use crate::backend::Backend;
#[cfg(feature = "candle")]
use crate::candle::Candle;
use crate::checkpoint::Checkpoint;
use crate::cpu::Cpu;
use crate::device::Device;
use crate::error::{Error, Result};
use crate::preparer::Preparer;
use crate::request::{Encoded, Passage, Precision, Request};
use crate::transformer::Transformer;
use crate::worker::Worker;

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
            (Device::Cpu, _) => self.cpu().arithmetic(),
            (Device::Cuda(_), Precision::Fast) => "f16 on CUDA",
            (Device::Cuda(_), Precision::Exact) => "f32 on CUDA",
            (Device::Metal, Precision::Fast) => "f16 on Metal",
            (Device::Metal, Precision::Exact) => "f32 on Metal",
            (Device::CandleCpu, Precision::Fast) => "f16 on candle",
            (Device::CandleCpu, Precision::Exact) => "f32 on candle",
        }
    }

    fn cpu(&self) -> Cpu {
        Cpu::new(self.precision, self.without_vnni)
    }
}

pub struct Encoder {
    preparer: Preparer,
    engine: Engine,
    depth: usize,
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
            let transformer = Transformer::load(
                Candle::new(load.device, load.precision)?,
                config,
                weights,
                depth,
            )?;
            return Ok(Self::Candle(transformer.into()));
        }
        let transformer = Transformer::load(load.cpu(), config, weights, depth)?;
        Ok(Self::Cpu(transformer.into()))
    }
}

impl Encoder {
    pub fn load(checkpoint: &Checkpoint, load: Load) -> Result<Self> {
        let depth = load.depth.unwrap_or(checkpoint.depth());
        check_depth(depth, checkpoint.depth())?;
        let (preparer, engine) = rayon::join(
            || Preparer::load(checkpoint),
            || Engine::load(checkpoint, &load, depth),
        );
        Ok(Self {
            preparer: preparer?,
            engine: engine?,
            depth,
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
                    let mut worker = Worker::new(&self.preparer, transformer, request);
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
}

fn check_depth(wanted: usize, available: usize) -> Result<()> {
    if wanted > available {
        let reason = format!("there is no layer {wanted}: the model has layers 0 to {available}");
        return Err(Error::BadRequest(reason));
    }
    Ok(())
}
