//! A model's files: where they are, and what they hold.

mod config;
mod identity;
mod marked;
mod source;
mod tokeniser;
mod weights;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use sensedrift_download::hub::Pin;
use xxhash_rust::xxh3::xxh3_128;

pub(crate) use config::{Activation, Config};
pub use source::DownloadWatcher;
use source::Source;
use tokeniser::Tokeniser;
pub(crate) use weights::{Table, Weights};

use crate::adapter::Adapter;
use crate::error::{Error, Result};
use crate::pieces::Splitter;
use crate::request::{LayerSet, Pooling};

/// A model's files, found and checked but not loaded.
pub struct Checkpoint {
    source: Source,
    folder: PathBuf,
    tokeniser: Tokeniser,
    pub(crate) config: Config,
    pub(crate) weights: Weights,
    /// With marked pooling, the longest input.
    pub(crate) marked_pieces: Option<usize>,
    signature: OnceLock<String>,
    /// Identifies the files, for the fingerprint.
    contents: OnceLock<String>,
}

const WEIGHT_FILES: &[&str] = &["model.safetensors", "pytorch_model.bin"];

impl Checkpoint {
    /// Opens a folder, or else a Hugging Face name, which is downloaded unless already cached.
    /// Either may end in `@` and a [`revision`](Self::revision); a name also takes a branch or tag.
    pub fn open(name_or_folder: &str, watcher: Option<DownloadWatcher>) -> Result<Self> {
        Self::open_with_pins(name_or_folder, &[], watcher)
    }

    /// Like [`open`](Self::open), but a name that has a pin is fetched at the pin's revision and
    /// checked against it, unless it is given with another revision.
    pub fn open_with_pins(
        name_or_folder: &str,
        pins: &[Pin],
        watcher: Option<DownloadWatcher>,
    ) -> Result<Self> {
        let source = Source::new(name_or_folder, pins, watcher)?;
        let (config, folder) = source.parse(&["config.json"], |path| {
            Ok((Config::read(path)?, path.with_file_name("")))
        })?;
        let tokeniser = Tokeniser::find(&source, source.at_hand(WEIGHT_FILES).is_some())?;
        let weights = source.parse(WEIGHT_FILES, Weights::open)?;
        let is_marked = tokeniser.has_markers || marked::is_named_as_marked(&folder);
        let checkpoint = Self {
            source,
            folder,
            tokeniser,
            config,
            weights,
            marked_pieces: None,
            signature: OnceLock::new(),
            contents: OnceLock::new(),
        };
        if let Some(wanted) = checkpoint.source.folder_revision()
            && !checkpoint.has_signature(wanted)?
        {
            let found = checkpoint.signature()?;
            let reason = format!("the weights in that folder have the revision {found}");
            return Err(Error::unavailable(name_or_folder, reason));
        }
        checkpoint.with_pooling(is_marked.then_some(Pooling::Marked))
    }

    /// Merges `adapter` into the weights whenever they are loaded, in place of any earlier one.
    /// Fails if its shapes do not fit.
    pub fn with_adapter(mut self, adapter: Adapter) -> Result<Self> {
        self.weights.adapt(adapter)?;
        Ok(self)
    }

    pub fn adapter(&self) -> Option<&Adapter> {
        self.weights.adapter()
    }

    /// Overrides the pooling that the model's files suggest, unless given `None`.
    pub fn with_pooling(mut self, pooling: Option<Pooling>) -> Result<Self> {
        self.marked_pieces = match pooling {
            None => self.marked_pieces,
            Some(Pooling::Target) => None,
            Some(Pooling::Marked) => {
                Some(marked::max_pieces(&self.source)?.min(self.config.max_pieces()))
            }
        };
        Ok(self)
    }

    pub fn pooling(&self) -> Pooling {
        match self.marked_pieces {
            Some(_) => Pooling::Marked,
            None => Pooling::Target,
        }
    }

    /// The layers to use if none are named: the top four, or the one that a marked model trains.
    pub fn usual_layers(&self) -> LayerSet {
        match self.pooling() {
            Pooling::Target => LayerSet::top(4, self.depth()),
            Pooling::Marked => LayerSet::single(self.depth()),
        }
    }

    /// The length of its vectors.
    pub fn width(&self) -> usize {
        self.config.hidden_size
    }

    /// How many transformer layers it has.
    pub fn depth(&self) -> usize {
        self.config.num_hidden_layers
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The Hugging Face commit, or for a folder the [`signature`](Self::signature).
    pub fn revision(&self) -> Result<String> {
        match self.source.commit() {
            Some(commit) => Ok(commit.into()),
            None => self.signature(),
        }
    }

    /// Identifies the trained weights, whatever their file format, name, place or adapter. It
    /// samples every tensor of the encoder.
    pub fn signature(&self) -> Result<String> {
        remember(&self.signature, || identity::signature(&self.weights))
    }

    /// The weaker signature that heads of format 1 store.
    pub fn first_row_signature(&self) -> Result<String> {
        identity::first_row_signature(&self.weights, self.depth())
    }

    /// Whether a stored signature, of either kind, is this model's.
    pub fn has_signature(&self, stored: &str) -> Result<bool> {
        Ok(self.first_row_signature()? == stored || self.signature()? == stored)
    }

    /// Changes whenever the vectors might, and not with the files' place or dates.
    pub fn fingerprint(&self) -> Result<u128> {
        let contents = remember(&self.contents, || {
            // A commit's weights never change, which saves reading them all.
            let weights = match self.source.commit() {
                Some(commit) => commit.into(),
                None => identity::contents(self.weights.path())?.to_string(),
            };
            let tokeniser = identity::contents(&self.tokeniser.path)?;
            Ok(format!(
                "{} {weights} {tokeniser}",
                self.first_row_signature()?
            ))
        })?;
        let adapter = self.adapter().map(Adapter::id);
        let settings = (
            &self.config,
            &self.tokeniser.options,
            self.marked_pieces,
            adapter,
        );
        Ok(xxh3_128(format!("{contents} {settings:?}").as_bytes()))
    }

    pub(crate) fn splitter(&self) -> Result<Splitter> {
        self.tokeniser.load(&self.source)
    }
}

fn remember(cell: &OnceLock<String>, compute: impl Fn() -> Result<String>) -> Result<String> {
    let value = cell.get().cloned().map_or_else(compute, Ok)?;
    Ok(cell.get_or_init(|| value).clone())
}
