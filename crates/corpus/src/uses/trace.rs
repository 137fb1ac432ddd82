//! Enough to know a row of extracted uses again, and too little to tell what it said.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::cells::{is_break, one_line, replacement};

/// What a spreadsheet may add to a cell, or take from it.
const MARGIN: [char; 2] = [' ', '"'];

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct RowTrace {
    /// Its [`fingerprint`].
    pub identifier: u64,
    pub context: Trace,
    /// As they were written.
    pub offsets: [u32; 2],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lemmas: Option<Trace>,
}

/// A cell's fingerprint, and how the text differed from the cell.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Trace {
    hash: u64,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    before: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    after: String,
    /// The characters that were written as others, by their offset between the margins.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    replaced: Vec<(usize, char)>,
}

pub(super) fn fingerprint(cell: &str) -> u64 {
    xxh3_64(cell.replace(is_break, " ").trim_matches(MARGIN).as_bytes())
}

impl Trace {
    pub fn of(text: &str, for_durel: bool) -> Self {
        let is_margin = |c: char| c == ' ' || is_break(c);
        let start = text.len() - text.trim_start_matches(is_margin).len();
        let core = text.trim_matches(is_margin);
        let is_replaced =
            |&(at, c): &(usize, char)| replacement(&core[..at], c, for_durel).is_some();
        Self {
            hash: fingerprint(&one_line(core, for_durel)),
            before: text[..start].to_owned(),
            after: text[start + core.len()..].to_owned(),
            replaced: core.char_indices().filter(is_replaced).collect(),
        }
    }

    /// The text, if the cell is as it was written.
    pub fn recover(&self, cell: &str) -> Option<String> {
        let mut rest =
            Some(cell.trim_matches(MARGIN)).filter(|_| fingerprint(cell) == self.hash)?;
        let mut core = String::new();
        for &(at, c) in &self.replaced {
            let (same, written) = rest.split_at_checked(at.checked_sub(core.len())?)?;
            core.push_str(same);
            rest = written.strip_prefix(replacement(&core, c, true)?)?;
            core.push(c);
        }
        Some([&*self.before, &core, rest, &self.after].concat())
    }
}
