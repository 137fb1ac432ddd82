use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sensedrift_analysis::Vectors;
use sensedrift_analysis::labels::cluster_count;
use sensedrift_analysis::senses::{Detail, induce};
use sensedrift_analysis::shares::shares;
use sensedrift_analysis::space::denoised;
use sensedrift_analysis::word::Place;

use super::verdict::USUAL;

/// Four kinds of use in turn, as noisy as real ones: two senses, each with two shades.
fn shaded(count: usize, shade: f32, random: &mut Pcg64Mcg) -> Vectors {
    let noise = (0..count * 64).map(|_| random.random_range(-0.07..0.07));
    let mut vectors = Vectors::new(noise.collect(), 64);
    for (index, row) in vectors.rows_mut().enumerate() {
        row[index % 2] += 1.0;
        row[2 + index % 4] += shade;
    }
    vectors.normalise();
    vectors
}

#[test]
fn each_detail_only_splits_the_senses_of_the_one_before() {
    let random = &mut Pcg64Mcg::seed_from_u64(1);
    let mut counts = Vec::new();
    for step in 0..12 {
        let uses = shaded(200, 0.04 * step as f32, random);
        let smooth = denoised(&uses, USUAL, 1);
        let cuts = [Detail::Coarse, Detail::Normal, Detail::Fine]
            .map(|detail| induce(&uses, &smooth, detail, USUAL, 1));
        for [coarser, finer] in cuts.array_windows() {
            let mut parents = vec![None; cluster_count(finer)];
            for (&child, &parent) in finer.iter().zip(coarser) {
                assert_eq!(*parents[child as usize].get_or_insert(parent), parent);
            }
        }
        counts.push(cuts.map(|senses| cluster_count(&senses)));
    }
    assert_eq!([counts[0], counts[11]], [[2; 3], [4; 3]]);
    assert!(counts.contains(&[2, 2, 4]), "{counts:?}");
}

#[test]
fn shares_hold_the_mix_of_strata_constant() {
    // Stratum 1 always has sense 1, and grows from a fifth of the uses to four fifths.
    let word_use = |index: u32| {
        let period = index / 100;
        let stratum = u32::from(index % 100 < [20, 80][period as usize]);
        (
            Place {
                period,
                stratum,
                unit: index.into(),
                ..Place::default()
            },
            stratum,
        )
    };
    let uses: Vec<_> = (0..200).map(word_use).collect();
    for share in shares(&uses, 1, 2) {
        assert!((share.unwrap().share - 0.5).abs() < 1e-9, "{share:?}");
    }
}
