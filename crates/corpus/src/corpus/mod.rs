//! A corpus as a stream of sentences, each with its document and period.

mod feed;
mod metadata;
mod sentences;
mod survey;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::input::Source;
use crate::periods::Periods;
use crate::text::Spelling;
use crate::{Input, Progress, ReadOptions, Result, Watch, limits};
pub(crate) use feed::{Block, Census, Origin};
use metadata::Metadata;
pub(crate) use sentences::{Sentence, Tags, find_words};
pub(crate) use survey::Traits;

/// The files of a corpus, and all that is needed to read any of them alone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Corpus {
    pub options: ReadOptions,
    pub sources: Vec<Source>,
    pub periods: Periods,
    pub traits: Traits,
    pub spelling: Spelling,
    input_names: Vec<String>,
    metadata: Metadata,
}

/// One pass over some of the files.
pub(crate) struct Pass<'a> {
    pub stage: &'static str,
    pub sources: Vec<&'a Source>,
    pub inputs: &'a [Input],
    pub watch: &'a Watch<'a>,
}

impl Corpus {
    /// Gives every block to `work`, in parallel and in no fixed order, with one of a few states.
    /// Returns those states.
    pub fn scan<S: Default + Send>(
        &self,
        pass: &Pass,
        work: impl Fn(&mut S, &Block) + Sync,
    ) -> Result<(Vec<S>, Census)> {
        let states = Mutex::new(Vec::new());
        let run = |blocks: Vec<Block>| {
            let mut state = lock(&states).pop().unwrap_or_default();
            blocks.iter().for_each(|block| work(&mut state, block));
            lock(&states).push(state);
        };
        let meter = Meter::new(pass);
        let queued = AtomicUsize::new(0);
        let read = |source: &&Source| {
            let mut counted = 0;
            // A large file is read by one thread, and its blocks go to any that are idle.
            let census = rayon::in_place_scope(|scope| {
                self.read_source(source, pass.inputs, pass.watch, &mut |blocks, is_last| {
                    meter.advance(
                        source,
                        &mut counted,
                        blocks.iter().map(|block| block.bytes).sum(),
                    );
                    if is_last || queued.load(Ordering::Relaxed) >= 2 * rayon::current_num_threads()
                    {
                        run(blocks);
                    } else {
                        queued.fetch_add(1, Ordering::Relaxed);
                        scope.spawn(|_| {
                            run(blocks);
                            queued.fetch_sub(1, Ordering::Relaxed);
                        });
                    }
                    Ok(())
                })
            });
            meter.advance(source, &mut counted, source.bytes);
            census
        };
        let census =
            pass.sources
                .par_iter()
                .map(read)
                .try_reduce(Census::default, |mut all, more| {
                    all.merge(more);
                    limits::check_periods(all.documents.len())?;
                    Ok(all)
                })?;
        Ok((std::mem::take(&mut lock(&states)), census))
    }

    /// Gives every block to `work`, in order.
    pub fn scan_in_order(&self, pass: &Pass, mut work: impl FnMut(&Block)) -> Result<Census> {
        let meter = Meter::new(pass);
        let mut census = Census::default();
        for source in &pass.sources {
            let mut counted = 0;
            census.merge(
                self.read_source(source, pass.inputs, pass.watch, &mut |blocks, _| {
                    blocks.iter().for_each(&mut work);
                    meter.advance(
                        source,
                        &mut counted,
                        blocks.iter().map(|block| block.bytes).sum(),
                    );
                    Ok(())
                })?,
            );
            meter.advance(source, &mut counted, source.bytes);
            limits::check_periods(census.documents.len())?;
        }
        Ok(census)
    }
}

/// A lock is poisoned only by a panic, which rayon passes on anyway.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// Reports progress by the files' sizes on disk, which their text only approximates.
struct Meter<'a> {
    pass: &'a Pass<'a>,
    done: AtomicU64,
    total: u64,
}

impl<'a> Meter<'a> {
    fn new(pass: &'a Pass) -> Self {
        let total = pass.sources.iter().map(|source| source.bytes).sum();
        Self {
            pass,
            done: AtomicU64::new(0),
            total,
        }
    }

    fn advance(&self, source: &Source, counted: &mut u64, bytes: u64) {
        let step = bytes.min(source.bytes - *counted);
        *counted += step;
        let done = self.done.fetch_add(step, Ordering::Relaxed) + step;
        // A thousand reports are enough for any bar.
        let tick = self.total / 1000 + 1;
        if done / tick != (done - step) / tick || (step > 0 && done == self.total) {
            (self.pass.watch.progress)(Progress {
                stage: self.pass.stage,
                done,
                total: self.total,
            });
        }
    }
}
