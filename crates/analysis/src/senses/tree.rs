//! The tree within a sense, by bisecting k-means from the principal axis (Savaresi and Boley 2001).

use super::layout::principal_axis;
use crate::vectors::{Vectors, add_scaled, dot};

/// A sense has at most 2 to this power of leaves.
const DEPTH: u32 = 3;
const LLOYD_STEPS: usize = 8;

pub(super) struct Split {
    /// The larger first.
    pub parts: [Vec<usize>; 2],
    /// By how much two uses lie further apart between the parts than within them.
    pub gap: f32,
}

impl Split {
    /// None if a part would have fewer than `smallest` of the `rows`.
    pub fn of(uses: &Vectors, rows: &[usize], smallest: usize) -> Option<Self> {
        if rows.len() < 2 * smallest {
            return None;
        }
        let mut centred = uses.select(rows.iter().copied());
        centred.centre_groups(&vec![0; rows.len()]);
        let sides_of = |axis: &[f32], middle: f32| -> Vec<u32> {
            centred
                .rows()
                .map(|row| u32::from(dot(row, axis) > middle))
                .collect()
        };
        let (mut sides, mut distance) = (sides_of(&principal_axis(&centred), 0.0), 0.0);
        for step in 1..=LLOYD_STEPS {
            let (means, sizes) = centred.group_means(&sides);
            if sizes.len() < 2 || sizes[0] == 0 {
                return None;
            }
            let (first, second) = (means.row(0), means.row(1));
            let mut axis = second.to_vec();
            add_scaled(&mut axis, -1.0, first);
            distance = dot(&axis, &axis);
            let next = sides_of(&axis, (dot(second, second) - dot(first, first)) / 2.0);
            if next == sides || step == LLOYD_STEPS {
                break;
            }
            sides = next;
        }
        let (_, sizes) = centred.centre_groups(&sides);
        if sizes.iter().any(|&size| size < smallest) {
            return None;
        }
        // Among few uses k-means parts even noise, so the means' sampling error counts twice.
        let error = |(row, &side): (&[f32], &u32)| {
            let size = sizes[side as usize] as f32;
            dot(row, row) / (size * (size - 1.0))
        };
        let error: f32 = centred.rows().zip(&sides).map(error).sum();
        let mut parts = [Vec::new(), Vec::new()];
        rows.iter()
            .zip(sides)
            .for_each(|(&row, side)| parts[side as usize].push(row));
        parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
        Some(Self {
            parts,
            gap: distance / 2.0 - error,
        })
    }
}

/// Gives each of a sense's `rows` its [leaf](crate::findings::UseResult::branch) below `node`.
pub(super) fn grow(uses: &Vectors, rows: &[usize], node: u32, smallest: usize, leaves: &mut [u32]) {
    let split = (node < 1 << DEPTH).then(|| Split::of(uses, rows, smallest));
    match split.flatten() {
        Some(Split { parts, .. }) => {
            for (child, part) in (2 * node..).zip(parts) {
                grow(uses, &part, child, smallest, leaves);
            }
        }
        None => rows.iter().for_each(|&row| leaves[row] = node),
    }
}
