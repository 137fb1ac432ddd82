//! A corpus as a stream of sentences, each with its document and period.

mod calendar;
mod census;
mod chunker;
mod feed;
mod metadata;
mod placing;
mod sentences;
mod survey;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::dates::names::Naming;
use crate::error::Result;
use crate::input::{Input, Source};
use crate::listing::Listing;
use crate::options::ReadOptions;
use crate::periods::{Calendar, Periods};
use crate::sample::Period;
use crate::selection::{Exclusions, Selection};
pub(crate) use crate::sync::lock;
use crate::text::Spelling;
use crate::watch::{Progress, Watch};
use crate::{formats, limits};
pub(crate) use census::Census;
pub(crate) use feed::{Chunk, Origin};
use feed::{Emit, Feed};
use metadata::Metadata;
use placing::{Rules, name_of};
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
    pub selection: Selection,
    pub exclusions: Exclusions,
    input_names: Vec<String>,
    metadata: Metadata,
    naming: Option<Naming>,
    /// Why the periods are what they are, if they were chosen by their dates.
    period_choice: Option<String>,
}

/// One pass over some of the files.
pub(crate) struct Pass<'a> {
    pub stage: &'static str,
    pub sources: Vec<&'a Source>,
    pub inputs: &'a [Input],
    pub watch: &'a Watch<'a>,
}

impl Corpus {
    /// A corpus with the periods that the options ask for, and no traits or spelling yet.
    pub fn new(listing: Listing, options: &ReadOptions) -> Result<Self> {
        let asked = Periods::from_options(options)?;
        let mut corpus = Self {
            options: options.clone(),
            metadata: Metadata::read(&listing.sources, options)?,
            sources: listing.sources,
            periods: asked.unwrap_or(Periods::Inputs(listing.input_names.clone())),
            input_names: listing.input_names,
            traits: Traits::default(),
            spelling: Spelling::default(),
            selection: Selection::of(options)?,
            exclusions: Exclusions::default(),
            naming: None,
            period_choice: None,
        };
        if corpus.periods.are_spans() || options.dates_from.is_some() {
            corpus.naming = Some(corpus.compare_names());
        } else if options.is_pooled() {
            corpus.naming = Some(corpus.compare_names()).filter(|naming| naming.is_dated);
        }
        Ok(corpus)
    }

    fn compare_names(&self) -> Naming {
        let texts = self
            .sources
            .iter()
            .filter(|source| formats::is_read(source));
        Naming::new(
            &texts
                .map(|source| name_of(source, &self.input_names))
                .collect::<Vec<_>>(),
        )
    }

    /// Divides a single input by its groups, or else by its dates, if no option says how.
    /// `first` holds the openings of a few files.
    pub fn settle_periods(
        &mut self,
        first: &[Chunk],
        inputs: &[Input],
        watch: &Watch,
    ) -> Result<()> {
        if inputs.len() > 1 || !matches!(self.periods, Periods::Inputs(_)) {
            return Ok(());
        }
        if 2 * first.iter().filter(|chunk| chunk.origin.has_group).count() > first.len() {
            self.periods = Periods::Groups;
            // A single subfolder, such as `data`, divides nothing.
            let texts = self
                .sources
                .iter()
                .filter(|source| formats::is_read(source));
            let mut folders = texts.map(Source::top_folder);
            let only = folders.next().flatten();
            if only.is_none() || folders.any(|folder| folder != only) {
                return Ok(());
            }
        }
        let naming = self.compare_names();
        let has_dated_names = naming.is_dated && self.sources.len() > 1;
        if !has_dated_names && first.iter().all(|chunk| chunk.origin.date.is_none()) {
            return Ok(());
        }
        let rules = Rules {
            naming: Some(&naming),
            ..self.rules()
        };
        let read = |source| {
            calendar::read_dates(rules, source, self.traits.token_columns(0), inputs, watch)
        };
        let calendar = self
            .sources
            .par_iter()
            .map(read)
            .try_reduce(Calendar::default, |a, b| Ok(a.merged(b)))?;
        if let Some((periods, choice)) = calendar.choose_periods() {
            (self.periods, self.period_choice, self.naming) = (periods, Some(choice), Some(naming));
        }
        Ok(())
    }

    /// Gives the periods their final names, and returns what the reader settled by itself.
    pub fn conclude(&self, census: &Census, periods: &mut [Period]) -> Result<Vec<String>> {
        census.check_options(&self.options)?;
        for period in periods {
            period.name = self.periods.final_name(&period.name, &census.years);
        }
        Ok(self
            .period_choice
            .iter()
            .cloned()
            .chain(census.choices(&self.options))
            .collect())
    }

    fn rules(&self) -> Rules<'_> {
        Rules {
            options: &self.options,
            periods: &self.periods,
            metadata: &self.metadata,
            selection: &self.selection,
            naming: self.naming.as_ref(),
            input_names: &self.input_names,
        }
    }

    fn read_source(
        &self,
        source: &Source,
        inputs: &[Input],
        watch: &Watch,
        emit: &mut Emit,
    ) -> Result<Census> {
        let columns = self.traits.token_columns(source.input);
        let mut feed = Feed::new(self.rules(), source, columns, watch, emit);
        formats::read(source, inputs, &self.options, &mut feed)?;
        feed.finish()
    }

    /// Gives every chunk to `work`, in parallel and in no fixed order, with one of a few states.
    /// Returns those states.
    pub fn scan<S: Default + Send>(
        &self,
        pass: &Pass,
        work: impl Fn(&mut S, &Chunk) + Sync,
    ) -> Result<(Vec<S>, Census)> {
        let states = Mutex::new(Vec::new());
        let run = |chunks: Vec<Chunk>| {
            let mut state = lock(&states).pop().unwrap_or_default();
            chunks.iter().for_each(|chunk| work(&mut state, chunk));
            lock(&states).push(state);
        };
        let meter = Meter::new(pass);
        let queued = AtomicUsize::new(0);
        let read = |source: &&Source| {
            let mut counted = 0;
            // A large file is read by one thread, and its chunks go to any that are idle.
            let census = rayon::in_place_scope(|scope| {
                self.read_source(source, pass.inputs, pass.watch, &mut |chunks, is_last| {
                    meter.advance(
                        source,
                        &mut counted,
                        chunks.iter().map(|chunk| chunk.bytes).sum(),
                    );
                    if is_last || queued.load(Ordering::Relaxed) >= 2 * rayon::current_num_threads()
                    {
                        run(chunks);
                    } else {
                        queued.fetch_add(1, Ordering::Relaxed);
                        scope.spawn(|_| {
                            run(chunks);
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
                    all.seen.check_groups()?;
                    Ok(all)
                })?;
        Ok((std::mem::take(&mut lock(&states)), census))
    }

    /// Gives every chunk to `work`, in order.
    pub fn scan_in_order(&self, pass: &Pass, mut work: impl FnMut(&Chunk)) -> Result<Census> {
        let meter = Meter::new(pass);
        let mut census = Census::default();
        for source in &pass.sources {
            let mut counted = 0;
            census.merge(
                self.read_source(source, pass.inputs, pass.watch, &mut |chunks, _| {
                    chunks.iter().for_each(&mut work);
                    meter.advance(
                        source,
                        &mut counted,
                        chunks.iter().map(|chunk| chunk.bytes).sum(),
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
