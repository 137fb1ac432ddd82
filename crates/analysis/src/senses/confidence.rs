//! How sure each use's sense is.

use crate::calibration::Calibration;
use crate::labels::{cluster_count, first_rows, number_labels};
use crate::vectors::dot;
use crate::word::WordVectors;

/// The posterior probability of each use's sense, in a mixture with a component for each cluster
/// that a sense has uses in, and one for uses that belong to none. The prior is the sense's share of
/// the use's period, so a lone use long before the others must be a clear one. Each use is left out
/// of what it is judged by.
pub(super) fn confidences(
    word: &WordVectors,
    senses: &[u32],
    clusters: &[u32],
    calibration: &Calibration,
) -> Vec<f32> {
    if senses.is_empty() {
        return Vec::new();
    }
    let cells = number_labels(senses.iter().zip(clusters));
    let sense_of: Vec<u32> = first_rows(&cells).map(|row| senses[row]).collect();
    let (means, sizes) = word.vectors.group_means(&cells);
    let squares: Vec<f32> = means.rows().map(|mean| dot(mean, mean)).collect();
    let periods = word.periods();
    let mut counts = vec![vec![0.0; sizes.len()]; cluster_count(&periods)];
    for (&period, &cell) in periods.iter().zip(&cells) {
        counts[period as usize][cell as usize] += 1.0;
    }
    let likelihood = |cosine: f32| {
        ((cosine - 1.0) / calibration.confidence_scale)
            .max(-60.0)
            .exp()
    };
    let products = word.vectors.dots(&means);
    let confidence = |(row, products): (usize, &[f32])| {
        let mass = |cell: usize| {
            let own = f32::from(cell == cells[row] as usize);
            let size = sizes[cell] as f32;
            let product = size * products[cell];
            let square = size * size * squares[cell] - own * (2.0 * product - 1.0);
            let cosine = if size > own {
                (product - own) / square.max(1e-9).sqrt()
            } else {
                0.0
            };
            (counts[periods[row] as usize][cell] - own + 0.5) * likelihood(cosine)
        };
        let of_sense = (0..sizes.len()).filter(|&cell| sense_of[cell] == senses[row]);
        let stray = likelihood(1.0 - calibration.same_form_distance);
        of_sense.map(mass).sum::<f32>() / ((0..sizes.len()).map(mass).sum::<f32>() + stray)
    };
    products.rows().enumerate().map(confidence).collect()
}
