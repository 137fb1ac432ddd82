//! A batch of passages on a worker, which keeps the model loaded.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use sensedrift_encoder::{Adapter, ByteRange, Encoder, Load, Passage, Pooling, Request};
use serde::{Deserialize, Serialize};

use crate::cache::pack;
use crate::preset::{built_in_adapter, open_model};

/// A model as a worker finds it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Recipe {
    pub name_or_folder: String,
    pub signature: String,
    /// Its id.
    pub adapter: Option<String>,
    /// None for a built-in one.
    pub adapter_folder: Option<PathBuf>,
    pub pooling: Pooling,
    pub load: Load,
    pub arithmetic: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Batch {
    pub recipe: Recipe,
    pub request: Request,
    /// Each text with its targets and bystanders.
    pub passages: Vec<(String, Vec<ByteRange>, Vec<ByteRange>)>,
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
        let checkpoint = open_model(&self.name_or_folder, None)?;
        let mut checkpoint = checkpoint.with_pooling(Some(self.pooling))?;
        if let Some(id) = &self.adapter {
            let adapter = match &self.adapter_folder {
                Some(folder) => Some(Adapter::open(folder)?).filter(|adapter| adapter.id() == id),
                None => built_in_adapter(id)?,
            };
            checkpoint =
                checkpoint.with_adapter(adapter.context("its adapter is not the client's")?)?;
        }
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
