//! One vector per word, and the words nearest to each.

use std::collections::HashMap;

use rayon::prelude::*;

use crate::vectors::Vectors;

/// Words whose neighbours are found with one matrix product.
const BATCH: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Embedding {
    words: Vec<u32>,
    rows: HashMap<u32, usize>,
    pub(super) vectors: Vectors,
}

impl Embedding {
    /// # Panics
    /// Unless there is one row per word.
    pub fn new(words: Vec<u32>, vectors: Vectors) -> Self {
        assert_eq!(words.len(), vectors.len());
        let rows = words.iter().copied().zip(0..).collect();
        Self {
            words,
            rows,
            vectors,
        }
    }

    pub fn words(&self) -> &[u32] {
        &self.words
    }

    pub fn vectors(&self) -> &Vectors {
        &self.vectors
    }

    pub fn vector(&self, word: u32) -> Option<&[f32]> {
        self.rows.get(&word).map(|row| self.vectors.row(*row))
    }

    /// Per word, the `count` others with the highest cosine, nearest first. A word with no vector
    /// has none.
    pub fn neighbours(&self, words: &[u32], count: usize) -> Vec<Vec<(u32, f32)>> {
        let mut unit = self.vectors.clone();
        unit.normalise();
        let of_batch = |batch: &[u32]| {
            let rows: Vec<_> = batch
                .iter()
                .map(|word| self.rows.get(word).copied())
                .collect();
            if self.words.is_empty() {
                return vec![Vec::new(); batch.len()];
            }
            let cosines = unit
                .select(rows.iter().map(|row| row.unwrap_or(0)))
                .dots(&unit);
            let found = rows.iter().zip(cosines.rows());
            found
                .map(|(row, cosines)| {
                    row.map_or(Vec::new(), |row| self.nearest(row, cosines, count))
                })
                .collect()
        };
        words.par_chunks(BATCH).flat_map_iter(of_batch).collect()
    }

    fn nearest(&self, own_row: usize, cosines: &[f32], count: usize) -> Vec<(u32, f32)> {
        let mut best: Vec<(u32, f32)> = Vec::with_capacity(count + 1);
        for (row, cosine) in cosines.iter().enumerate() {
            let beats_last = best.len() < count || best.last().is_some_and(|last| *cosine > last.1);
            if beats_last && row != own_row {
                let place = best.partition_point(|other| other.1 >= *cosine);
                best.insert(place, (self.words[row], *cosine));
                best.truncate(count);
            }
        }
        best
    }
}
