//! The vectors of a sample's uses, as the model gave them.

use std::ops::Range;

use anyhow::Result;
use sensedrift_analysis::Vectors;
use sensedrift_corpus::{ByteSpan, Skipped};
use sensedrift_encoder::ByteRange;

use super::store::Store;

/// What an encoding is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Vectors for every use.
    Vectors,
    /// As `Vectors`, and with the background that senses need in any space.
    Senses,
    /// As `Senses`, without the words that are too rare to be compared.
    Comparison,
}

pub(crate) fn byte_range(span: ByteSpan) -> ByteRange {
    ByteRange {
        start: span.start as usize,
        end: span.end as usize,
    }
}

/// The model's vectors for a sample. A row holds those of all layer sets, end to end.
pub struct SampleVectors {
    pub(super) store: Store,
    /// Each word's first row, and then the number of rows.
    pub(super) first_rows: Vec<usize>,
    /// The uses that were sent to the model and got no vector.
    pub dropped: Vec<Skipped>,
}

impl SampleVectors {
    pub(super) fn rows_of(&self, word: usize) -> Range<usize> {
        self.first_rows[word]..self.first_rows[word + 1]
    }

    /// The indices of those of a word's uses that have a vector.
    pub fn uses_of(&self, word: usize) -> Vec<usize> {
        (0..)
            .zip(self.rows_of(word))
            .filter(|&(_, row)| self.store.has(row))
            .map(|(index, _)| index)
            .collect()
    }

    /// A row for each of [`uses_of`](Self::uses_of).
    pub(crate) fn of_word(&self, word: usize) -> Result<Vectors> {
        let all = self.store.read(self.rows_of(word))?;
        let uses = self.uses_of(word);
        Ok(if uses.len() == all.len() {
            all
        } else {
            all.select(uses)
        })
    }
}
