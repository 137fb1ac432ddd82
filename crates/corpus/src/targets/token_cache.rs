//! Remembering which slots each token fits, as finding that out takes the dictionary.

use foldhash::HashMap;

/// How many distinct tokens a thread remembers, so that memory does not grow with the corpus.
const TOKENS: usize = 200_000;
/// Rare tokens spread the common ones over megabytes of the map, where each look-up misses the
/// processor's cache. So the latest are also kept in a table that fits in it.
const RECENT: usize = 1 << 14;

/// A range of the cache's slots.
pub(super) type Fits = (u32, u32);

#[derive(Default)]
pub(super) struct TokenCache {
    /// By a token's hash.
    all: HashMap<u64, Fits>,
    /// Indexed by the hash's last bits. Empty until there are enough tokens to pay for it.
    recent: Vec<(u64, Fits)>,
    slots: Vec<u32>,
}

impl TokenCache {
    /// May forget everything, so that no earlier [`Fits`] holds.
    pub fn make_room(&mut self) {
        if self.all.len() > TOKENS {
            self.all.clear();
            self.recent.clear();
            self.slots.clear();
        }
        if self.all.len() > RECENT / 16 {
            self.recent.resize(RECENT, Default::default());
        }
    }

    /// Loads the tokens' entries all at once, so that their waits for memory overlap.
    pub fn preload(&self, hashes: &[u64]) {
        let entries = hashes
            .iter()
            .filter_map(|&hash| self.recent.get(hash as usize % RECENT));
        std::hint::black_box(entries.fold(0, |sum, (hash, _)| sum ^ hash));
    }

    #[inline]
    pub fn fits(&mut self, hash: u64, find: impl FnOnce() -> Vec<u32>) -> Fits {
        let recent = self.recent.get_mut(hash as usize % RECENT);
        if let Some((_, fits)) = recent.as_ref().filter(|(own, _)| *own == hash) {
            return *fits;
        }
        let fits = *self.all.entry(hash).or_insert_with(|| {
            let start = self.slots.len() as u32;
            self.slots.extend(find());
            (start, self.slots.len() as u32)
        });
        if let Some(recent) = recent {
            *recent = (hash, fits);
        }
        fits
    }

    pub fn slots(&self, (start, end): Fits) -> &[u32] {
        &self.slots[start as usize..end as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_has_its_own_slots_through_evictions_and_forgetting() {
        let mut cache = TokenCache::default();
        for step in 1..3 * TOKENS as u64 {
            let token = if step % 2 == 0 { step % 999 + 1 } else { step };
            cache.make_room();
            let fits = cache.fits(token.wrapping_mul(0x9E37_79B9_7F4A_7C15), || {
                vec![token as u32]
            });
            assert_eq!(cache.slots(fits), [token as u32]);
        }
        assert!(cache.all.len() <= TOKENS + 1);
    }
}
