//! Control of the false discovery rate (Benjamini and Hochberg 1995).

pub const FALSE_DISCOVERY_RATE: f64 = 0.05;

/// For each p, the lowest false discovery rate at which it would be accepted.
pub fn q_values(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<usize> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut q_values, mut lowest) = (vec![0.0; order.len()], 1.0f64);
    for (rank, &index) in order.iter().enumerate().rev() {
        lowest = lowest.min(p_values[index] * order.len() as f64 / (rank + 1) as f64);
        q_values[index] = lowest;
    }
    q_values
}

/// How many permutations the `capped` tests need so that their q is not held up by the count.
pub fn permutations_needed(tests: usize, capped: usize) -> usize {
    (5.0 / FALSE_DISCOVERY_RATE) as usize * tests / capped.max(1)
}
