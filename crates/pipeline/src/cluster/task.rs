//! A task, as the client sends it and as a worker does it.

use std::borrow::Cow;

use anyhow::{Context, Result, ensure};
use sensedrift_corpus::{Scan, Shard, Watch};
use serde::{Deserialize, Serialize};

use super::batch::Batch;
use crate::session::{Cluster, Session};

#[derive(Serialize, Deserialize)]
pub(super) enum Task<'a> {
    Count(Cow<'a, Scan>, Shard),
    Sample(Cow<'a, Scan>, Shard),
    Encode(Batch),
}

/// Comes before a task, which no other version is sure to read or answer alike.
#[derive(Serialize, Deserialize)]
struct Header {
    version: String,
    threads: usize,
}

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Does one task that a [`Cluster`] was given, and returns its answer.
pub fn run_task(message: &[u8]) -> Result<Vec<u8>> {
    let mut reader = serde_json::Deserializer::from_slice(message);
    let Header { version, threads } = Header::deserialize(&mut reader)?;
    ensure!(
        version == VERSION,
        "a worker has sensedrift {VERSION}, and the client {version}"
    );
    let task = Task::deserialize(&mut reader)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    let answer = pool.build()?.install(|| {
        let watch = &Watch::default();
        match task {
            Task::Count(scan, shard) => Ok(serde_json::to_vec(&scan.count(shard, &[], watch)?)?),
            Task::Sample(scan, shard) => {
                Ok(serde_json::to_vec(&scan.sample(shard, &[], watch)?)?)
            }
            Task::Encode(batch) => batch.run(),
        }
    });
    answer.context("on a worker")
}

/// Runs tasks `0..count`, and gives `sink` their answers in any order. Only a few are under way
/// for each slot, so memory does not grow with the job.
pub(super) fn run_all<'a>(
    session: &Session,
    cluster: &dyn Cluster,
    count: usize,
    task: impl Fn(usize) -> Task<'a>,
    mut sink: impl FnMut(usize, &[u8]) -> Result<()>,
) -> Result<()> {
    let header = serde_json::to_vec(&Header {
        version: VERSION.into(),
        // The cluster runs a task on each of its threads.
        threads: session.settings.threads.unwrap_or(1),
    })?;
    let (mut submitted, mut answered) = (0, 0);
    while answered < count {
        // The surplus lets a cluster that scales itself see that there is more to do.
        while submitted < count.min(answered + 3 * cluster.slots()? + 16) {
            session.check_cancelled()?;
            let mut message = header.clone();
            serde_json::to_writer(&mut message, &task(submitted))?;
            cluster.submit(submitted, &message)?;
            submitted += 1;
        }
        session.check_cancelled()?;
        for (number, answer) in cluster.finished()? {
            sink(number, &answer)?;
            answered += 1;
        }
    }
    Ok(())
}
