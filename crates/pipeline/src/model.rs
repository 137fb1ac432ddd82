//! The encoder behind its cache. The model is loaded only when some passage is not cached.

use std::hash::Hash;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use sensedrift_encoder::{
    Adapter, Checkpoint, Encoded, Encoder, Load, Passage, Pooling, Request, Window,
};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::cache::Cache;
use crate::session::Session;
use crate::settings::Settings;
use crate::{cluster, preset};

/// How much work a kill can lose.
const SAVE_EVERY: Duration = Duration::from_secs(1);
const LOOKUPS_AT_ONCE: usize = 256;

pub struct Model<'a> {
    pub session: &'a Session,
    pub checkpoint: Checkpoint,
    /// With the number of layers that it has loaded.
    encoder: Option<(Encoder, usize)>,
    cache: Option<Cache>,
    pub work: Work,
}

/// What a model has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub passages_encoded: u64,
    pub passages_from_cache: u64,
    pub pieces_encoded: u64,
    /// Loading the model included.
    pub encoding_seconds: f64,
}

impl<'a> Model<'a> {
    /// Finds the model that the settings name, downloading it if need be.
    /// It has the adapter that they ask for, by `--adapter` or by `--preset`.
    pub fn open(session: &'a Session) -> Result<Self> {
        Self::with(session, Self::checkpoint(session)?, None)
    }

    /// The model that the settings name, with no adapter yet.
    pub(crate) fn checkpoint(session: &Session) -> Result<Checkpoint> {
        let monitor = session.monitor.clone();
        let watcher = Arc::new(move |done: u64, total: u64| {
            monitor.progress("Downloading the model (MB)", done >> 20, total >> 20);
        });
        let checkpoint = preset::open_model(session.settings.model_name(), Some(watcher))?;
        Ok(checkpoint.with_pooling(session.settings.pooling)?)
    }

    /// Where the settings ask for no adapter, it has the built-in one with the id `needed`.
    pub(crate) fn with(
        session: &'a Session,
        mut checkpoint: Checkpoint,
        needed: Option<&str>,
    ) -> Result<Self> {
        let adapter = match (&session.settings.adapter, session.settings.preset) {
            (Some(folder), _) => Some(Adapter::open(folder)?),
            (None, Some(name)) => Some(name.preset().adapter()?),
            (None, None) => needed.map_or(Ok(None), preset::built_in_adapter)?,
        };
        if let Some(adapter) = adapter {
            checkpoint = checkpoint.with_adapter(adapter)?;
        }
        if checkpoint.pooling() == Pooling::Marked {
            ensure!(
                matches!(session.settings.window, None | Some(Window::Full)),
                "--window has no effect on this model, which reads each use with its target marked \
                 and the context that it was trained on"
            );
        }
        let mut model = Self {
            session,
            checkpoint,
            encoder: None,
            cache: None,
            work: Work::default(),
        };
        if !session.settings.no_cache {
            model.cache = Cache::open().map_or_else(|error| model.recover(error), Some);
        }
        Ok(model)
    }

    pub fn adapter_id(&self) -> Option<String> {
        self.checkpoint.adapter().map(|adapter| adapter.id().into())
    }

    /// The session's settings, with what the model decides filled in.
    pub fn settings(&self) -> Settings {
        let (mut settings, pooling) = (self.session.settings.clone(), self.checkpoint.pooling());
        settings.pooling = Some(pooling);
        settings.model = Some(settings.model_name().into());
        settings.window = Some(match pooling {
            Pooling::Marked => Window::Full,
            Pooling::Target => settings.request(Vec::new()).window,
        });
        settings
    }

    /// Gives `sink` the vectors of passages `0..count`, in any order.
    pub fn encode<'p>(
        &mut self,
        stage: &str,
        count: usize,
        passage: impl Fn(usize) -> Passage<'p> + Sync,
        request: &Request,
        mut sink: impl FnMut(usize, &Encoded) -> Result<()>,
    ) -> Result<()> {
        let (session, started) = (self.session, Instant::now());
        let load = session.settings.load(request);
        let mut shared = Xxh3::new();
        // Another release may round differently.
        env!("CARGO_PKG_VERSION").hash(&mut shared);
        (self.checkpoint.fingerprint()?, load.arithmetic(), request).hash(&mut shared);
        let key = |index| {
            let mut hash = shared.clone();
            passage(index).hash(&mut hash);
            hash.digest128()
        };
        let mut done = 0;
        let mut deliver = |index, encoded: &Encoded| {
            done += 1;
            session.monitor.progress(stage, done, count as u64);
            session
                .check_cancelled()
                .and_then(|()| sink(index, encoded))
        };

        let mut missing = Vec::new();
        for first in (0..count).step_by(LOOKUPS_AT_ONCE) {
            let indices = first..count.min(first + LOOKUPS_AT_ONCE);
            let found =
                self.with_cache(|cache| cache.get(&indices.clone().map(key).collect::<Vec<_>>()));
            let mut found = found.into_iter().flatten();
            for index in indices {
                match found.next().flatten() {
                    Some(encoded) => deliver(index, &encoded)?,
                    None => missing.push(index),
                }
            }
        }
        self.work.passages_from_cache += (count - missing.len()) as u64;

        let (mut unsaved, mut saved_at) = (Vec::new(), Instant::now());
        let keep = |model: &mut Self, at: usize, encoded: Encoded, fits_key: bool| {
            model.work.passages_encoded += 1;
            model.work.pieces_encoded += encoded.pieces as u64;
            let outcome = deliver(missing[at], &encoded);
            unsaved.extend(fits_key.then(|| (key(missing[at]), encoded)));
            if saved_at.elapsed() > SAVE_EVERY {
                model.with_cache(|cache| cache.put(&unsaved));
                (unsaved, saved_at) = (Vec::new(), Instant::now());
            }
            outcome
        };
        if !missing.is_empty() {
            let outcome = self.run(
                load,
                missing.len(),
                |at| passage(missing[at]),
                request,
                keep,
            );
            self.with_cache(|cache| cache.put(&unsaved));
            outcome?;
        }
        self.work.encoding_seconds += started.elapsed().as_secs_f64();
        Ok(())
    }

    /// Runs the model, here or on the cluster. `keep` is told whether the arithmetic was `load`'s.
    fn run<'p>(
        &mut self,
        load: Load,
        count: usize,
        passage: impl Fn(usize) -> Passage<'p> + Sync,
        request: &Request,
        mut keep: impl FnMut(&mut Self, usize, Encoded, bool) -> Result<()>,
    ) -> Result<()> {
        let session = self.session;
        if let Some(cluster) = session.cluster.as_deref() {
            let mut all_alike = true;
            let job = cluster::Encoding::new(session, &self.checkpoint, load, request)?;
            job.run(cluster, count, passage, |at, encoded, alike| {
                all_alike &= alike;
                keep(self, at, encoded, alike)
            })?;
            if !all_alike {
                session.monitor.say(
                    "Some workers have an older processor, so the scores' last digits may differ \
                     from this machine's. --precision exact avoids that.",
                );
            }
            return Ok(());
        }
        let (encoder, depth) = match self.encoder.take() {
            Some(loaded) if loaded.1 >= request.depth() => loaded,
            _ => (Encoder::load(&self.checkpoint, load)?, request.depth()),
        };
        let mut outcome = Ok(());
        encoder.stream(count, passage, request, |at, encoded| {
            outcome = keep(self, at, encoded, true);
            match outcome {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        })?;
        self.encoder = Some((encoder, depth));
        outcome
    }

    /// The vectors of each passage's spans, in order and in memory.
    pub fn encode_all<'p>(
        &mut self,
        stage: &str,
        count: usize,
        passage: impl Fn(usize) -> Passage<'p> + Sync,
        request: &Request,
    ) -> Result<Vec<Vec<Option<Vec<f32>>>>> {
        let mut all = vec![Vec::new(); count];
        self.encode(stage, count, passage, request, |index, encoded| {
            all[index].clone_from(&encoded.vectors);
            Ok(())
        })?;
        Ok(all)
    }

    /// Where vectors go that do not fit in memory. The temporary folder may itself be memory.
    pub(crate) fn spill_folder(&self) -> std::path::PathBuf {
        Cache::folder().unwrap_or_else(|_| std::env::temp_dir())
    }

    /// A failing cache slows a run down, but never stops it.
    fn with_cache<T>(&mut self, action: impl FnOnce(&mut Cache) -> Result<T>) -> Option<T> {
        let error = match action(self.cache.as_mut()?) {
            Ok(value) => return Some(value),
            Err(error) => error,
        };
        self.cache = None;
        self.cache = self.recover(error);
        None
    }

    fn recover(&self, error: anyhow::Error) -> Option<Cache> {
        let fresh = Cache::is_damage(&error)
            .then(|| Cache::clear().and_then(|()| Cache::open()).ok())
            .flatten();
        self.session.monitor.say(&match fresh {
            Some(_) => "The vector cache was damaged, and has been started afresh.".into(),
            None => format!("Going on without the vector cache: {error:#}."),
        });
        fresh
    }
}
