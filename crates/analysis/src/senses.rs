//! Groups a word's uses into senses, of which there may be just one, and lays them out on a map.

use crate::calibration::Calibration;
use crate::labels::labels_after;
use crate::neighbours::anchors;
use crate::vectors::Vectors;
use crate::vectors::{add_scaled, dot};

/// A sense for each denoised, unit-length row, by average linkage. Sense 0 is the commonest.
pub fn induce(vectors: &Vectors, calibration: &Calibration, seed: u64) -> Vec<u32> {
    if vectors.is_empty() {
        return Vec::new();
    }
    let chosen = anchors(vectors.len(), seed);
    let sample = vectors.select(chosen.iter().copied());
    let groups = link(&sample, calibration.sense_cut);
    let (mut centres, sizes) = sample.group_means(&groups);
    centres.normalise();

    let mut kept = by_falling_size(&sizes);
    let smallest = ((calibration.sense_min_share * sample.len() as f32).round() as usize).max(2);
    kept.truncate(
        kept.iter()
            .take_while(|&&group| sizes[group] >= smallest)
            .count()
            .clamp(1, calibration.max_senses),
    );

    // Uses of a small group, and those left out of the sample, join the nearest sense.
    let nearness = vectors.dots(&centres.select(kept.iter().copied()));
    let nearest = |row: &[f32]| {
        (0..row.len())
            .max_by(|&a, &b| row[a].total_cmp(&row[b]))
            .unwrap_or(0)
    };
    let mut senses: Vec<usize> = nearness.rows().map(nearest).collect();
    for (&row, &group) in chosen.iter().zip(&groups) {
        senses[row] = kept
            .iter()
            .position(|&sense| sense == group as usize)
            .unwrap_or(senses[row]);
    }
    let mut counts = vec![0; kept.len()];
    senses.iter().for_each(|&sense| counts[sense] += 1);
    let order = by_falling_size(&counts);
    senses
        .iter()
        .map(|sense| order.iter().take_while(|other| *other != sense).count() as u32)
        .collect()
}

fn by_falling_size(sizes: &[usize]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(sizes[index]));
    order
}

fn link(vectors: &Vectors, cut: f32) -> Vec<u32> {
    let (count, similarities) = (vectors.len(), vectors.dots(vectors));
    let above_diagonal = similarities
        .rows()
        .enumerate()
        .flat_map(|(index, row)| &row[index + 1..]);
    let mut distances: Vec<f32> = above_diagonal
        .map(|similarity| (1.0 - similarity).max(0.0))
        .collect();
    let tree = kodama::linkage(&mut distances, count, kodama::Method::Average);
    let merges = tree
        .steps()
        .iter()
        .take_while(|step| step.dissimilarity <= cut)
        .count();
    labels_after(&tree.steps()[..merges], count)
}

/// How near each use is to the centre of its sense.
pub fn typicality(vectors: &Vectors, senses: &[u32]) -> Vec<f32> {
    let (mut centres, _) = vectors.group_means(senses);
    centres.normalise();
    vectors
        .rows()
        .zip(senses)
        .map(|(row, &sense)| dot(row, centres.row(sense as usize)))
        .collect()
}

/// Each use's cosine distance from the nearest use of another period; 0 if there is none.
pub fn novelty(vectors: &Vectors, periods: &[u32], seed: u64) -> Vec<f32> {
    if vectors.is_empty() {
        return Vec::new();
    }
    let chosen = anchors(vectors.len(), seed);
    let similarities = vectors.dots(&vectors.select(chosen.iter().copied()));
    let distance = |(row, period): (&[f32], &u32)| {
        let others = row
            .iter()
            .zip(&chosen)
            .filter(|(_, other)| periods[**other] != *period);
        others
            .map(|(similarity, _)| 1.0 - similarity)
            .reduce(f32::min)
            .unwrap_or(0.0)
            .max(0.0)
    };
    similarities.rows().zip(periods).map(distance).collect()
}

/// Each use's place on the first two principal axes, found by power iteration.
pub fn map(vectors: &Vectors) -> Vec<[f32; 2]> {
    let mut rest = vectors.clone();
    rest.centre_groups(&vec![0; vectors.len()]);
    let [across, down] = [(); 2].map(|()| {
        let furthest = rest.rows().max_by(|a, b| dot(a, a).total_cmp(&dot(b, b)));
        let mut axis = furthest.unwrap_or_default().to_vec();
        for _ in 0..12 {
            let mut next = vec![0.0; axis.len()];
            rest.rows()
                .for_each(|row| add_scaled(&mut next, dot(row, &axis), row));
            let length = dot(&next, &next).sqrt().max(1e-12);
            axis = next.iter().map(|value| value / length).collect();
        }
        let take_out = |row: &mut [f32]| {
            let along = dot(row, &axis);
            add_scaled(row, -along, &axis);
            along
        };
        rest.rows_mut().map(take_out).collect::<Vec<_>>()
    });
    across.into_iter().zip(down).map(Into::into).collect()
}
