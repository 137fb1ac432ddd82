//! A period's running text.

/// Sentences of word numbers, from a vocabulary that all periods share.
#[derive(Clone, Debug, Default)]
pub struct Text {
    words: Vec<u32>,
    /// Where each sentence ends in `words`.
    pub(super) ends: Vec<usize>,
    pub(super) counts: Vec<u64>,
}

impl Text {
    pub fn push_sentence(&mut self, words: impl IntoIterator<Item = u32>) {
        for word in words {
            if self.counts.len() <= word as usize {
                self.counts.resize(word as usize + 1, 0);
            }
            self.counts[word as usize] += 1;
            self.words.push(word);
        }
        self.ends.push(self.words.len());
    }

    pub fn running_words(&self) -> usize {
        self.words.len()
    }

    pub fn count(&self, word: u32) -> u64 {
        self.counts.get(word as usize).copied().unwrap_or(0)
    }

    pub fn sentences(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        (0..self.ends.len()).map(|index| self.sentence(index))
    }

    pub(super) fn sentence(&self, index: usize) -> &[u32] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.words[start..self.ends[index]]
    }
}
