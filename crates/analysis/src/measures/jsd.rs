//! The Jensen-Shannon distance (Lin 1991).

/// The root of the base-2 divergence between two lists of counts: 0 for equal shares, 1 for
/// nothing in common, and `None` if either list counts nothing.
pub fn jsd(old: &[u64], new: &[u64]) -> Option<f64> {
    let totals = [old, new].map(|counts| counts.iter().sum::<u64>() as f64);
    if totals.contains(&0.0) {
        return None;
    }
    let mut divergence = 0.0;
    for index in 0..old.len().max(new.len()) {
        let count = |counts: &[u64]| counts.get(index).copied().unwrap_or(0) as f64;
        let shares = [count(old) / totals[0], count(new) / totals[1]];
        let middle = (shares[0] + shares[1]) / 2.0;
        for share in shares.into_iter().filter(|share| *share > 0.0) {
            divergence += share * (share / middle).log2() / 2.0;
        }
    }
    // Rounding can leave the sum just below zero, whose root is NaN.
    Some(f64::clamp(divergence, 0.0, 1.0).sqrt())
}
