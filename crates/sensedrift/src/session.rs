//! What every command runs within: its settings, its threads and whoever is watching.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};
use sensedrift_corpus::{Input, Origin, Sample, Skipped, Watch};

use crate::{Cluster, Settings};

/// Follows a run. Called from any thread.
pub trait Monitor: Send + Sync {
    /// Something that the user should know, as a whole sentence.
    fn say(&self, message: &str);

    /// How far a stage has come. It is over when `done` reaches `total`.
    fn progress(&self, stage: &str, done: u64, total: u64);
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

    /// Reads and samples `inputs`, and says what was found.
    pub fn read(&self, inputs: &[Input]) -> Result<Sample> {
        let on_cluster = |cluster| crate::cluster::read(self, cluster, inputs).transpose();
        let sample = self
            .cluster
            .as_deref()
            .and_then(on_cluster)
            .unwrap_or_else(|| {
                self.watching(|watch| sensedrift_corpus::read(inputs, &self.settings.read, watch))
            })?;
        self.describe(&sample);
        Ok(sample)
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

    pub fn describe(&self, sample: &Sample) {
        let mut uses = vec![0; sample.periods.len()];
        for word_use in sample.words.iter().flat_map(|word| &word.uses) {
            uses[sample.period_of(word_use)] += 1;
        }
        for (period, uses) in sample.periods.iter().zip(uses) {
            let size = match period.words {
                Some(words) => format!(
                    "{}, {}",
                    counted(period.documents, "document"),
                    counted(words, "word")
                ),
                None => counted(uses, "use"),
            };
            let language = period.language.as_deref().unwrap_or("unknown");
            self.monitor.say(&format!(
                "Period {}: {size}, language {language}.",
                period.name
            ));
        }
        sample.skipped.iter().for_each(|skipped| self.note(skipped));
        if sample.origin == Origin::WordList {
            sample
                .words
                .iter()
                .for_each(|word| self.monitor.say(&describe_matches(sample, word)));
        }
    }
}

fn describe_matches(sample: &Sample, word: &sensedrift_corpus::Word) -> String {
    if word.forms.is_empty() {
        return format!("{}: not found.", word.name);
    }
    let forms: Vec<&str> = word.forms.iter().map(|form| &*form.text).collect();
    let rate = |(&count, period): (&u64, &sensedrift_corpus::Period)| {
        format!("{:.1}", per_million(count, period).unwrap_or(0.0))
    };
    let rates: Vec<String> = word.counts.iter().zip(&sample.periods).map(rate).collect();
    format!(
        "{}: matches {}; per million words {}.",
        word.name,
        forms.join(", "),
        rates.join(", ")
    )
}

/// A count as a rate, if the period's size is known.
pub fn per_million(count: u64, period: &sensedrift_corpus::Period) -> Option<f64> {
    period
        .words
        .filter(|&words| words > 0)
        .map(|words| count as f64 * 1e6 / words as f64)
}

/// "1 use", "9,107 uses".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        indicatif::HumanCount(count),
        if count == 1 { "" } else { "s" }
    )
}
