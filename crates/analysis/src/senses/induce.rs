//! Groups a word's uses into senses, of which there may be just one.

use serde::{Deserialize, Serialize};

use super::tree::Split;
use crate::calibration::Calibration;
use crate::labels::{cluster_count, labels_after};
use crate::neighbours::{anchors, nearest};
use crate::vectors::Vectors;

/// Where the tree of senses is cut. Each cut only splits the senses of the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Detail {
    /// Only senses that lie far apart
    Coarse,
    #[default]
    Normal,
    /// Also shades of a sense
    Fine,
}

/// A sense for each of a word's unit-length `uses`. Sense 0 is the commonest.
pub fn induce(
    uses: &Vectors,
    denoised: &Vectors,
    detail: Detail,
    calibration: &Calibration,
    seed: u64,
) -> Vec<u32> {
    if uses.is_empty() {
        return Vec::new();
    }
    let smallest = calibration.smallest_sense(uses.len());
    let mut senses = clusters(denoised, calibration, seed);
    let (least_gap, most) = match detail {
        Detail::Coarse => (f32::INFINITY, 0),
        Detail::Normal => (calibration.sense_gap, calibration.max_senses),
        Detail::Fine => (calibration.sense_gap / 2.0, 2 * calibration.max_senses),
    };
    // The widest gap first, so that a limit on their number keeps the clearest senses.
    let split =
        |rows: Vec<usize>| Split::of(uses, &rows, smallest).filter(|split| split.gap > least_gap);
    let mut count = cluster_count(&senses);
    let members = |sense| {
        (0..senses.len())
            .filter(|&row| senses[row] == sense)
            .collect()
    };
    let candidates = (0..count as u32).filter(|_| count < most);
    let mut splits: Vec<Split> = candidates.map(members).filter_map(split).collect();
    while count < most {
        splits.sort_by(|a, b| a.gap.total_cmp(&b.gap));
        let Some(Split { parts, .. }) = splits.pop() else {
            break;
        };
        parts[1].iter().for_each(|&row| senses[row] = count as u32);
        splits.extend(parts.into_iter().filter_map(split));
        count += 1;
    }
    commonest_first(&senses)
}

/// By average linkage.
fn clusters(vectors: &Vectors, calibration: &Calibration, seed: u64) -> Vec<u32> {
    let chosen = anchors(vectors.len(), seed);
    let sample = vectors.select(chosen.iter().copied());
    let groups = link(&sample, calibration.sense_cut);
    let (mut centres, sizes) = sample.group_means(&groups);
    centres.normalise();

    let mut kept = by_falling_size(&sizes);
    let smallest = calibration.smallest_sense(sample.len());
    let large = kept.iter().take_while(|&&group| sizes[group] >= smallest);
    kept.truncate(large.count().clamp(1, calibration.max_senses));

    // Uses of a small group, and those left out of the sample, join the nearest sense.
    let nearness = vectors.dots(&centres.select(kept.iter().copied()));
    let mut senses: Vec<u32> = nearness.rows().map(|row| nearest(row) as u32).collect();
    for (&row, &group) in chosen.iter().zip(&groups) {
        let own = kept.iter().position(|&sense| sense == group as usize);
        senses[row] = own.map_or(senses[row], |sense| sense as u32);
    }
    senses
}

fn commonest_first(senses: &[u32]) -> Vec<u32> {
    let mut counts = vec![0; cluster_count(senses)];
    senses.iter().for_each(|&sense| counts[sense as usize] += 1);
    let order = by_falling_size(&counts);
    let rank = |&sense: &u32| {
        order
            .iter()
            .take_while(move |&&other| other != sense as usize)
    };
    senses
        .iter()
        .map(|sense| rank(sense).count() as u32)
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
