//! Inputs for tests.

/// Seeded values in [-1, 1).
pub(super) fn noise(count: usize, seed: u64) -> Vec<f32> {
    let hash = |index: usize| xxhash_rust::xxh3::xxh3_64_with_seed(&index.to_le_bytes(), seed);
    (0..count)
        .map(|index| (hash(index) % 2000) as f32 / 1000.0 - 1.0)
        .collect()
}
