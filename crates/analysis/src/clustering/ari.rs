//! The adjusted Rand index (Hubert and Arabie 1985).

/// The agreement of two labellings of the same items: 1 if they group alike, 0 by chance.
pub fn ari(left: &[u32], right: &[u32]) -> f64 {
    let both = pairs_together(left.iter().zip(right).collect());
    let in_left = pairs_together(left.to_vec());
    let in_right = pairs_together(right.to_vec());
    if both == in_left && both == in_right {
        return 1.0;
    }
    let expected = in_left * in_right / pairs(left.len());
    (both - expected) / ((in_left + in_right) / 2.0 - expected)
}

fn pairs_together<T: Ord>(mut labels: Vec<T>) -> f64 {
    labels.sort_unstable();
    labels.chunk_by(T::eq).map(|group| pairs(group.len())).sum()
}

fn pairs(count: usize) -> f64 {
    count as f64 * (count as f64 - 1.0) / 2.0
}
