//! What every command runs within: its settings, its threads and whoever is watching.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};
use sensedrift_corpus::{Skipped, Watch};

use crate::settings::Settings;

/// Follows a run. Called from any thread.
pub trait Monitor: Send + Sync {
    /// Something that the user should know, as a whole sentence.
    fn say(&self, message: &str);

    /// How far a stage has come. It is over when `done` reaches `total`.
    fn progress(&self, stage: &str, done: u64, total: u64);
}

/// Carries tasks to other machines; see [`crate::cluster`].
pub trait Cluster: Send + Sync {
    /// How many tasks it can run at once, for now.
    fn slots(&self) -> Result<usize>;

    fn submit(&self, number: usize, task: &[u8]) -> Result<()>;

    /// The answers that have come since the last call, with their tasks' numbers. It may wait a
    /// moment for one.
    fn finished(&self) -> Result<Vec<(usize, Vec<u8>)>>;
}

/// A monitor that shows nothing.
pub struct Silent;

impl Monitor for Silent {
    fn say(&self, _: &str) {}

    fn progress(&self, _: &str, _: u64, _: u64) {}
}

/// The error of a run whose [`Session::cancel`] flag was set.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Cancelled;

#[derive(Clone)]
pub struct Session {
    pub settings: Settings,
    pub monitor: Arc<dyn Monitor>,
    /// Set it from another thread to end the run soon.
    pub cancel: Arc<AtomicBool>,
    /// Where to scan and encode, if not here.
    pub cluster: Option<Arc<dyn Cluster>>,
}

/// Far more than any machine has cores; a slip of the finger should not exhaust the system.
const MAX_THREADS: usize = 4096;

impl Session {
    pub fn new(settings: Settings, monitor: Arc<dyn Monitor>) -> Self {
        Self {
            settings,
            monitor,
            cancel: Arc::default(),
            cluster: None,
        }
    }

    /// Runs `work` on a pool with as many threads as the settings ask for.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let threads = self.settings.threads.unwrap_or(0);
        if threads > MAX_THREADS {
            bail!("--threads is limited to {MAX_THREADS}");
        }
        if self.cluster.is_none() {
            self.settings.device.check()?;
        }
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()?
            .install(work)
    }

    pub fn check_cancelled(&self) -> Result<()> {
        if self.cancel.load(Ordering::Relaxed) {
            bail!(Cancelled);
        }
        Ok(())
    }

    /// Gives `work` this session's progress display and cancel flag, as the readers take them.
    pub fn watching<T>(
        &self,
        work: impl FnOnce(&Watch) -> sensedrift_corpus::Result<T>,
    ) -> Result<T> {
        let progress =
            &|at: sensedrift_corpus::Progress| self.monitor.progress(at.stage, at.done, at.total);
        let result = work(&Watch {
            progress,
            cancel: &self.cancel,
        });
        self.check_cancelled()?;
        Ok(result?)
    }

    /// Says what was left out or repaired.
    pub fn note(&self, skipped: &Skipped) {
        let examples = match skipped.examples.join("; ") {
            none if none.is_empty() => none,
            some => format!(" ({some})"),
        };
        self.monitor.say(&format!(
            "Note: {} {}{examples}.",
            skipped.count, skipped.reason
        ));
    }
}
