//! A model's tokeniser files, surveyed without the cost of loading them.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use crate::checkpoint::source::Source;
use crate::error::{Error, Result};
use crate::json::read_json;
use crate::pieces::{BertOptions, MARKERS, Splitter};

const FILES: &[&str] = &["tokenizer.json", "vocab.txt"];

pub(super) struct Tokeniser {
    pub path: PathBuf,
    pub has_markers: bool,
    pub options: Option<BertOptions>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Outline {
    added_tokens: Vec<Value>,
    normalizer: Value,
}

impl Tokeniser {
    /// A model that `is_cached` must work with no network, so like transformers it then goes
    /// without a `tokenizer_config.json` that cannot be fetched.
    pub fn find(source: &Source, is_cached: bool) -> Result<Self> {
        let (path, outline) = source.parse(FILES, |path| {
            let outline = is_json(path)
                .then(|| read_json::<Outline>(path))
                .transpose()?;
            Ok((path.to_owned(), outline.unwrap_or_default()))
        })?;
        let is_bert = !is_json(&path) || outline.normalizer["type"] == "BertNormalizer";
        let options =
            is_bert.then(|| source.parse_if_present(&["tokenizer_config.json"], read_json));
        let options = match options {
            Some(Err(Error::Unavailable { .. })) if is_cached => None,
            options => options.transpose()?.flatten(),
        };
        let has = |marker: &&str| {
            outline
                .added_tokens
                .iter()
                .any(|token| token["content"] == **marker)
        };
        Ok(Self {
            path,
            has_markers: MARKERS.iter().all(has),
            options,
        })
    }

    pub fn load(&self, source: &Source) -> Result<Splitter> {
        source.parse(FILES, |path| match is_json(path) {
            true => Splitter::from_json(path, self.options.as_ref()),
            false => Splitter::from_vocabulary(path, &self.options.clone().unwrap_or_default()),
        })
    }
}

fn is_json(path: &Path) -> bool {
    path.ends_with(FILES[0])
}
