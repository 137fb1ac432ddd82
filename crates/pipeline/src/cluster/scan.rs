//! Sampling a corpus in shards, each on a worker that sees the same files.

use std::borrow::Cow;
use std::path::MAIN_SEPARATOR;

use anyhow::Result;
use sensedrift_corpus::{Input, PartialSample, Sample, Scan, Shard, WordCounts};
use serde::de::DeserializeOwned;

use super::task::{Task, run_all};
use crate::session::{Cluster, Session};

/// Enough to use the workers that a batch queue has yet to start.
const FEWEST_SHARDS: usize = 16;

/// The sample that one machine would draw. `None` for use tables and inputs held in memory, which
/// are read where they are.
pub(crate) fn read(
    session: &Session,
    cluster: &dyn Cluster,
    inputs: &[Input],
) -> Result<Option<Sample>> {
    // A worker has its own working folder.
    let here = std::env::current_dir()?.join("");
    let (mut anchored, mut any_relative) = (Vec::new(), false);
    for input in inputs {
        let Input::Path(path) = input else {
            return Ok(None);
        };
        any_relative |= path.is_relative();
        anchored.push(Input::Path(here.join(path)));
    }
    let options = &session.settings.read;
    let Some(mut scan) = session.watching(|watch| Scan::plan(&anchored, options, watch))? else {
        return Ok(None);
    };
    let shards = Shards {
        session,
        cluster,
        count: scan.files().min(FEWEST_SHARDS.max(2 * cluster.slots()?)),
    };
    if scan.needs_counts() {
        let task = |shard| Task::Count(Cow::Borrowed(&scan), shard);
        let counts = shards.merged("Counting words", task, WordCounts::merge)?;
        scan.choose_words(&counts)?;
    }
    let task = |shard| Task::Sample(Cow::Borrowed(&scan), shard);
    let mut sample = scan.finish(shards.merged("Sampling uses", task, PartialSample::merge)?)?;

    // Name files as the user did.
    let prefix = here.display().to_string();
    if any_relative && prefix != MAIN_SEPARATOR.to_string() {
        let examples = sample.skipped.iter_mut().flat_map(|s| &mut s.examples);
        for example in examples.chain(sample.left_out.iter_mut().map(|file| &mut file.name)) {
            *example = example.replacen(&prefix, "", 1);
        }
    }
    Ok(Some(sample))
}

struct Shards<'a> {
    session: &'a Session,
    cluster: &'a dyn Cluster,
    count: usize,
}

impl Shards<'_> {
    fn merged<'t, T: Default + DeserializeOwned>(
        &self,
        stage: &str,
        task: impl Fn(Shard) -> Task<'t>,
        merge: fn(&mut T, T),
    ) -> Result<T> {
        let (mut all, mut done, of) = (T::default(), 0, self.count);
        self.session.monitor.progress(stage, 0, of as u64);
        let task = |index| task(Shard { index, of });
        run_all(self.session, self.cluster, of, task, |_, answer| {
            merge(&mut all, serde_json::from_slice(answer)?);
            done += 1;
            self.session.monitor.progress(stage, done, of as u64);
            Ok(())
        })?;
        Ok(all)
    }
}
