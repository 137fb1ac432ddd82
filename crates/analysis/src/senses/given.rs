//! Puts uses into the user's own senses, and finds those that fit none.

use crate::calibration::Calibration;
use crate::labels::cluster_count;
use crate::neighbours::nearest;
use crate::space::denoised;
use crate::vectors::{Vectors, add_scaled};

/// What the user says of one word.
pub struct Given {
    pub senses: Vec<GivenSense>,
    /// The word's uses, and then the glosses and examples, placed in the space together.
    pub vectors: Vectors,
}

pub struct GivenSense {
    pub name: String,
    pub gloss: Option<String>,
    /// The rows of its gloss and examples, and of the uses that the user put in it.
    pub rows: Vec<usize>,
}

pub(super) struct Assignment {
    /// New senses are numbered after the user's.
    pub senses: Vec<u32>,
    pub novelty: Vec<f32>,
    /// Whether the user put the use in another sense than most of its cluster.
    pub is_moved: Vec<bool>,
}

impl Given {
    /// `clusters` are the induced senses of the uses.
    pub(super) fn assign(
        &self,
        clusters: &[u32],
        calibration: &Calibration,
        seed: u64,
    ) -> Assignment {
        let (count, known) = (clusters.len(), self.senses.len());
        let mut pinned = vec![None; count];
        let mut centres = Vectors::zeros(0, self.vectors.width());
        for (number, sense) in (0u32..).zip(&self.senses) {
            centres.push(&self.vectors.select(sense.rows.iter().copied()).mean());
            for &row in sense.rows.iter().filter(|&&row| row < count) {
                pinned[row] = Some(number);
            }
        }
        centres.normalise();
        // Half denoised, so that a use is helped by those like it, and a lone one still stands out.
        let mut uses = self.vectors.select(0..count);
        let smooth = denoised(&uses, calibration, seed);
        add_scaled(uses.values_mut(), 1.0, smooth.values());
        uses.normalise();
        let cosines = uses.dots(&centres);
        let novelty: Vec<f32> = cosines.rows().map(|row| 1.0 - row[nearest(row)]).collect();
        let (of_clusters, sizes) = Vectors::new(novelty.clone(), 1).group_means(clusters);

        let mut votes = vec![vec![0.0; known]; cluster_count(clusters)];
        for (&cluster, sense) in clusters.iter().zip(&pinned) {
            sense
                .iter()
                .for_each(|&sense| votes[cluster as usize][sense as usize] += 1.0);
        }
        let mut next = known as u32..;
        let new_sense = |cluster: usize| {
            let is_far = of_clusters.row(cluster)[0] > calibration.new_sense_distance;
            let is_unknown = votes[cluster].iter().all(|&votes| votes == 0.0);
            (is_far && is_unknown).then(|| next.next()).flatten()
        };
        let new_senses: Vec<Option<u32>> = (0..sizes.len()).map(new_sense).collect();
        let sense = |row: usize| {
            let sense = pinned[row].or(new_senses[clusters[row] as usize]);
            sense.unwrap_or_else(|| nearest(cosines.row(row)) as u32)
        };
        let is_moved = |row: usize| {
            pinned[row].is_some_and(|own| own as usize != nearest(&votes[clusters[row] as usize]))
        };
        Assignment {
            senses: (0..count).map(sense).collect(),
            is_moved: (0..count).map(is_moved).collect(),
            novelty,
        }
    }
}
