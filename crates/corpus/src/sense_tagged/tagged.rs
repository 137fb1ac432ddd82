//! What every source of senses is read into.

use std::path::Path;

use crate::error::{Error, Result};
use crate::sample::ByteSpan;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TaggedText {
    pub text: String,
    pub document: String,
    pub tags: Vec<SenseTag>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SenseTag {
    pub span: ByteSpan,
    /// With its part of speech, if known.
    pub lemma: String,
    /// Tells the senses of one lemma apart.
    pub sense: String,
    /// WordNet's lexicographer file, or supersense.
    pub class: Option<u32>,
}

/// What was read from one path.
pub struct Tagged {
    pub texts: Vec<TaggedText>,
    /// Whose terms apply to anything made from it.
    pub notice: Option<String>,
    /// Uses or examples that have no single sense, or no word to give it to.
    pub untagged: u64,
}

pub(crate) fn read_text(path: &Path) -> Result<String> {
    std::fs::read_to_string(path).map_err(|cause| Error::io(path.display(), cause))
}
