//! Encoding passages in batches, each on a worker that keeps the model loaded.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use sensedrift_encoder::{
    ByteRange, Checkpoint, Encoded, Encoder, Load, Passage, Pooling, Request,
};
use serde::{Deserialize, Serialize};

use super::{Cluster, Task, run_all};
use crate::Session;
use crate::vectors::{pack, unpack};

/// A model as a worker finds it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Recipe {
    name_or_folder: String,
    signature: String,
    pooling: Pooling,
    load: Load,
    arithmetic: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Batch {
    recipe: Recipe,
    request: Request,
    /// Each text with its targets and bystanders.
    passages: Vec<(String, Vec<ByteRange>, Vec<ByteRange>)>,
}

/// The client's side of encoding.
pub(crate) struct Encoding<'a> {
    session: &'a Session,
    recipe: Recipe,
    request: &'a Request,
}

impl<'a> Encoding<'a> {
    pub fn new(
        session: &'a Session,
        checkpoint: &Checkpoint,
        mut load: Load,
        request: &'a Request,
    ) -> Result<Self> {
        let mut name = PathBuf::from(&session.settings.model);
        if name.is_dir() {
            name = std::path::absolute(name)?;
        }
        // A newer worker can round as an older client does.
        let coarse = Load {
            without_vnni: true,
            ..load
        };
        load.without_vnni = coarse.arithmetic() == load.arithmetic();
        let recipe = Recipe {
            name_or_folder: name.to_string_lossy().into_owned(),
            signature: checkpoint.signature()?,
            pooling: checkpoint.pooling(),
            load,
            arithmetic: load.arithmetic().into(),
        };
        Ok(Self {
            session,
            recipe,
            request,
        })
    }

    /// Gives `sink` the vectors of passages `0..count`, and whether the arithmetic was the client's.
    pub fn run<'p>(
        &self,
        cluster: &dyn Cluster,
        count: usize,
        passage: impl Fn(usize) -> Passage<'p>,
        mut sink: impl FnMut(usize, Encoded, bool) -> Result<()>,
    ) -> Result<()> {
        let size = (count / (4 * cluster.slots()?.max(1))).clamp(16, 512);
        let indices = |number: usize| number * size..count.min((number + 1) * size);
        let owned = |passage: Passage| (passage.text.into(), passage.targets, passage.bystanders);
        let task = |number| {
            Task::Encode(Batch {
                recipe: self.recipe.clone(),
                request: self.request.clone(),
                passages: indices(number).map(&passage).map(owned).collect(),
            })
        };
        let receive = |number, answer: &[u8]| {
            let damaged = "a worker's answer is damaged";
            let (&alike, mut rows) = answer.split_first().context(damaged)?;
            let mut next = || take_row(&mut rows).context(damaged);
            indices(number).try_for_each(|index| sink(index, next()?, alike == 1))
        };
        run_all(self.session, cluster, count.div_ceil(size), task, receive)
    }
}

fn take_row(rows: &mut &[u8]) -> Option<Encoded> {
    let (length, rest) = rows.split_first_chunk()?;
    let (row, rest) = rest.split_at_checked(u64::from_le_bytes(*length) as usize)?;
    *rows = rest;
    unpack(0, row)
}

impl Batch {
    /// Answers whether the arithmetic was the client's, and then with each passage's row.
    pub(super) fn run(self) -> Result<Vec<u8>> {
        let passages = self
            .passages
            .iter()
            .map(|(text, targets, bystanders)| Passage {
                text,
                targets: targets.clone(),
                bystanders: bystanders.clone(),
            });
        let passages: Vec<_> = passages.collect();
        let alike = self.recipe.load.arithmetic() == self.recipe.arithmetic;
        let mut answer = vec![u8::from(alike)];
        for encoded in self.recipe.encoder()?.encode(&passages, &self.request)? {
            let row = pack(0, &encoded);
            answer.extend((row.len() as u64).to_le_bytes());
            answer.extend(row);
        }
        Ok(answer)
    }
}

impl Recipe {
    /// One model stays loaded in a process, for all its threads.
    fn encoder(&self) -> Result<Arc<Encoder>> {
        static LOADED: Mutex<Option<(Recipe, Arc<Encoder>)>> = Mutex::new(None);
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, encoder)) = loaded.as_ref().filter(|(recipe, _)| recipe.serves(self)) {
            return Ok(encoder.clone());
        }
        *loaded = None;
        let checkpoint = Checkpoint::open(&self.name_or_folder, None)?;
        let checkpoint = checkpoint.with_pooling(Some(self.pooling))?;
        ensure!(
            checkpoint.signature()? == self.signature,
            "its copy of {} is not the client's",
            self.name_or_folder
        );
        let encoder = Arc::new(Encoder::load(&checkpoint, self.load)?);
        Ok(loaded.insert((self.clone(), encoder)).1.clone())
    }

    /// Whether this is the `wanted` model, perhaps with more layers.
    fn serves(&self, wanted: &Self) -> bool {
        let mut shortened = self.clone();
        shortened.load.depth = self.load.depth.min(wanted.load.depth);
        shortened == *wanted
    }
}
