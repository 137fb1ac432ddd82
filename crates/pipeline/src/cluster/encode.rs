//! Handing passages to the workers in batches.

use std::path::Path;

use anyhow::{Context, Result};
use sensedrift_encoder::{Checkpoint, Encoded, Load, Passage, Request};

use super::batch::{Batch, Recipe};
use super::task::{Task, run_all};
use crate::cache::unpack;
use crate::session::{Cluster, Session};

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
        // Workers have their own working folder, and perhaps another revision under the same name.
        let given = session.settings.model_name();
        let name = given
            .rsplit_once('@')
            .filter(|_| !Path::new(given).is_dir())
            .map_or(given, |(name, _)| name);
        let name_or_folder = match Path::new(name).is_dir() {
            true => std::path::absolute(name)?.to_string_lossy().into_owned(),
            false => format!("{name}@{}", checkpoint.revision()?),
        };
        // A newer worker can round as an older client does.
        let coarse = Load {
            without_vnni: true,
            ..load
        };
        load.without_vnni = coarse.arithmetic() == load.arithmetic();
        let folder = session
            .settings
            .adapter
            .as_ref()
            .map(std::path::absolute)
            .transpose()?;
        let recipe = Recipe {
            name_or_folder,
            signature: checkpoint.signature()?,
            adapter: checkpoint.adapter().map(|adapter| adapter.id().into()),
            adapter_folder: folder,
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
