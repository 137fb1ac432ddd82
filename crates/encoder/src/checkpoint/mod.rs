//! A model's files: where they are, and what they hold.

mod config;
mod marked;
mod source;
mod weights;

use std::fs;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3;

pub(crate) use config::{Activation, Config};
pub use source::DownloadWatcher;
use source::Source;
pub(crate) use weights::{Table, Weights};

use crate::pieces::Splitter;
use crate::{Error, LayerSet, Pooling, Result};

/// A model's files, found and checked but not loaded.
pub struct Checkpoint {
    source: Source,
    folder: PathBuf,
    pub(crate) config: Config,
    pub(crate) weights: Weights,
    /// With marked pooling, the longest input.
    pub(crate) marked_pieces: Option<usize>,
}

const TOKENIZER_FILES: &[&str] = &["tokenizer.json", "vocab.txt"];

impl Checkpoint {
    /// Opens a folder, or else a Hugging Face name, which is downloaded unless already cached.
    pub fn open(name_or_folder: &str, watcher: Option<DownloadWatcher>) -> Result<Self> {
        let source = Source::new(name_or_folder, watcher)?;
        let (config, folder) = source.parse(&["config.json"], |path| {
            Ok((Config::read(path)?, path.with_file_name("")))
        })?;
        source.parse(TOKENIZER_FILES, |_| Ok(()))?;
        let weights = source.parse(&["model.safetensors", "pytorch_model.bin"], Weights::open)?;
        let pooling = marked::is_marked(&folder).then_some(Pooling::Marked);
        let checkpoint = Self {
            source,
            folder,
            config,
            weights,
            marked_pieces: None,
        };
        checkpoint.with_pooling(pooling)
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
        match (&self.source, self.folder.file_name()) {
            (Source::Hub(_), Some(commit)) => Ok(commit.to_string_lossy().into_owned()),
            _ => self.signature(),
        }
    }

    /// Identifies the trained weights, whatever their file format, name or place.
    pub fn signature(&self) -> Result<String> {
        let mut hash = Xxh3::new();
        for layer in 0..self.depth() {
            let name = format!("encoder.layer.{layer}.attention.self.value.weight");
            let mut row = vec![0.0; self.width()];
            let table = self.weights.table(&name, self.width())?;
            table.add_row(0, &mut row)?;
            row.iter()
                .for_each(|value| hash.update(&value.to_le_bytes()));
        }
        Ok(format!("{:016x}", hash.digest()))
    }

    /// Changes whenever a file that shapes the vectors does, without reading them all.
    pub fn fingerprint(&self) -> Result<u128> {
        let mut hash = Xxh3::new();
        hash.update(format!("{}{:?}", self.signature()?, self.config).as_bytes());
        hash.update(&self.marked_pieces.unwrap_or(0).to_le_bytes());
        let names = TOKENIZER_FILES.iter().chain(&["tokenizer_config.json"]);
        for path in names
            .map(|name| self.folder.join(name))
            .chain([self.weights.path().into()])
        {
            let stamp = fs::metadata(path)
                .ok()
                .map(|file| (file.len(), file.modified().ok()));
            hash.update(format!("{stamp:?}").as_bytes());
        }
        Ok(hash.digest128())
    }

    pub(crate) fn splitter(&self) -> Result<Splitter> {
        self.source.parse(TOKENIZER_FILES, |path| {
            if path.ends_with("tokenizer.json") {
                return Splitter::from_json(path);
            }
            let options = self
                .source
                .parse_if_present(&["tokenizer_config.json"], read_json)?;
            Splitter::from_vocabulary(path, &options.unwrap_or_default())
        })
    }
}

fn read_json<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = fs::read(path).map_err(|error| Error::damaged(path, error))?;
    serde_json::from_slice(&bytes).map_err(|error| Error::damaged(path, error))
}
