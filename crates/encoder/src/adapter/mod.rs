//! LoRA adapters in PEFT's format. They are merged into the weights as those are read, before any
//! back end sees them, and so cost nothing at run time.

mod config;
mod modules;
mod update;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, fs};

use xxhash_rust::xxh3::Xxh3;

use crate::error::{Error, Result};
use crate::tensors::{self, Tensor, Tensors};
use config::Config;
pub(crate) use update::Update;

/// Changes to a model's weights. Cloning is cheap.
#[derive(Clone)]
pub struct Adapter {
    name: String,
    id: String,
    base_model: Option<String>,
    /// Tensors that were trained whole. An update applies on top of one.
    replacements: Tensors,
    updates: BTreeMap<String, Arc<Update>>,
}

impl Adapter {
    /// Reads a folder that PEFT's `save_pretrained` wrote.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self> {
        let (folder, name) = (folder.as_ref(), folder.as_ref().display().to_string());
        let config = fs::read(folder.join("adapter_config.json")).map_err(|error| {
            Error::adapter(
                &name,
                format!("its adapter_config.json cannot be read: {error}"),
            )
        })?;
        let files = ["adapter_model.safetensors", "adapter_model.bin"];
        let path = files
            .iter()
            .map(|file| folder.join(file))
            .find(|path| path.exists());
        let missing = || Error::adapter(&name, format!("it has no {}", files.join(" or ")));
        Self::new(&name, &config, tensors::open(&path.ok_or_else(missing)?)?)
    }

    /// Takes the contents of `adapter_config.json` and `adapter_model.safetensors`. Errors will
    /// call the adapter `name`.
    pub fn from_bytes(name: &str, config: &[u8], weights: &[u8]) -> Result<Self> {
        Self::new(name, config, tensors::from_bytes(Path::new(name), weights)?)
    }

    /// Identifies the changes, whatever the adapter's file format, key prefix or place.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The name or folder of the model that it was trained on, if it says. Shapes alone cannot
    /// tell two models of one size apart.
    pub fn base_model(&self) -> Option<&str> {
        self.base_model.as_deref()
    }

    fn new(name: &str, config: &[u8], tensors: Tensors) -> Result<Self> {
        let refused = |reason| Error::adapter(name, reason);
        let config = Config::parse(config).map_err(refused)?;
        let (mut replacements, mut updates) = (Tensors::new(), BTreeMap::new());
        for (prefix, module) in modules::sort(&tensors).map_err(refused)? {
            for (part, tensor) in module.replacements() {
                replacements.insert(format!("{prefix}.{part}"), tensor);
            }
            for (part, update) in module.updates(&config).map_err(refused)? {
                updates.insert(format!("{prefix}.{part}"), Arc::new(update));
            }
        }
        if replacements.is_empty() && updates.is_empty() {
            return Err(refused("it changes nothing in the encoder".into()));
        }
        Ok(Self {
            name: name.into(),
            id: identify(&replacements, &updates)?,
            base_model: config
                .base_model_name_or_path
                .filter(|name| !name.is_empty()),
            replacements,
            updates,
        })
    }

    pub(crate) fn replacement(&self, tensor: &str) -> Option<&Tensor> {
        self.replacements.get(tensor)
    }

    pub(crate) fn update(&self, tensor: &str) -> Option<Arc<Update>> {
        self.updates.get(tensor).cloned()
    }

    /// Fails unless the model has every tensor that is changed, in the same shape.
    pub(crate) fn check_fit(&self, model: &Tensors) -> Result<()> {
        let replaced = self
            .replacements
            .iter()
            .map(|(name, tensor)| (name, &tensor.shape));
        let updated = self
            .updates
            .iter()
            .map(|(name, update)| (name, &update.shape));
        for (name, shape) in replaced.chain(updated) {
            let reason = match model.get(name) {
                Some(found) if found.shape == *shape => continue,
                Some(found) => format!("its {name} has shape {shape:?}, not {:?}", found.shape),
                None => format!("the model has no {name}"),
            };
            let base = self.base_model().unwrap_or("another model");
            return Err(Error::adapter(
                &self.name,
                format!("{reason}. It was made for {base}"),
            ));
        }
        Ok(())
    }
}

impl fmt::Debug for Adapter {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Adapter({}, {})", self.name, self.id)
    }
}

/// Heads store this, so it must never change.
fn identify(replacements: &Tensors, updates: &BTreeMap<String, Arc<Update>>) -> Result<String> {
    let mut hash = Xxh3::new();
    for (name, tensor) in replacements {
        hash.update(name.as_bytes());
        // A row at a time, as it may be the whole embedding table.
        let reader = tensor.reader();
        for row in 0..tensor.rows() {
            hash.update(bytemuck::cast_slice(&reader.rows(row..row + 1)?));
        }
    }
    for (name, update) in updates {
        hash.update(name.as_bytes());
        update.hash_into(&mut hash);
    }
    Ok(format!("{:016x}", hash.digest()))
}
