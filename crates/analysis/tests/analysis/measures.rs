use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sensedrift_analysis::Vectors;
use sensedrift_analysis::clustering::Algorithm;
use sensedrift_analysis::labelling::Labelling;
use sensedrift_analysis::measures::{Measure, jsd};
use sensedrift_analysis::stats::{spearman, spearman_interval};

/// Unit vectors scattered around one axis.
fn sense(axis: usize, uses: usize, seed: u64) -> Vectors {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let values = (0..uses * 8).map(|i| f32::from(i % 8 == axis) + random.random_range(-0.1..0.1));
    let mut vectors = Vectors::new(values.collect(), 8);
    vectors.normalise();
    vectors
}

fn values(names: &str, old: &Vectors, new: &Vectors) -> Vec<f64> {
    let measures: Vec<Measure> = names.split(',').map(|name| name.parse().unwrap()).collect();
    Measure::each_of(&measures, old, new, 0)
        .into_iter()
        .flatten()
        .collect()
}

#[test]
fn full_replacement_is_the_greatest_change() {
    let names = "jsd,binary,gain,loss,jsd-kmeans,binary-kmeans";
    assert_eq!(values(names, &sense(0, 20, 1), &sense(1, 30, 2)), [1.0; 6]);
}

#[test]
fn a_new_sense_needs_five_uses_and_is_no_loss() {
    for (uses, gain) in [(4, 0.0), (5, 1.0)] {
        let mut new = sense(0, 20, 2);
        sense(1, uses, 3).rows().for_each(|row| new.push(row));
        assert_eq!(values("gain,loss", &sense(0, 20, 1), &new), [gain, 0.0]);
    }
}

#[test]
fn identical_uses_are_one_cluster() {
    let same = sense(0, 1, 1).select([0; 10]);
    assert_eq!(values("jsd,jsd-kmeans,binary", &same, &same), [0.0; 3]);
}

#[test]
fn uses_past_the_limit_join_the_nearest_cluster() {
    let both = Vectors::new(
        [sense(0, 3000, 1).values(), sense(1, 1100, 2).values()].concat(),
        8,
    );
    let expected: Vec<u32> = (0..4100).map(|row| u32::from(row >= 3000)).collect();
    assert_eq!(Algorithm::Ward.cluster(&both, 0), expected);
}

#[test]
fn sampling_is_seeded_and_close_to_exact() {
    let (old, new) = (sense(0, 200, 1), sense(0, 300, 2));
    for (sampled, exact) in [
        (Measure::ApdSampled, Measure::Apd),
        (Measure::ApdOldSampled, Measure::ApdOld),
        (Measure::ApdNewSampled, Measure::ApdNew),
    ] {
        let [first, again, other] = [1, 1, 2].map(|seed| sampled.of(&old, &new, seed).unwrap());
        assert!(first == again && first != other);
        assert!((first / exact.of(&old, &new, 0).unwrap() - 1.0).abs() < 0.03);
    }
}

#[test]
fn names_round_trip() {
    for measure in Measure::all() {
        assert_eq!(measure.column().parse::<Measure>().unwrap(), measure);
    }
    assert!(
        "apdd"
            .parse::<Measure>()
            .unwrap_err()
            .to_string()
            .contains("apd-old")
    );
}

#[test]
fn labellings() {
    let label = |rule: &str| {
        rule.parse::<Labelling>()
            .unwrap()
            .label(&[0.1, 0.9, 0.2, 0.5])
    };
    assert_eq!(label("top:3"), [false, true, true, true]);
    assert_eq!(label("threshold:0.2"), [false, true, false, true]);
    assert_eq!(label("deviations:1"), [false, true, false, false]);
    assert_eq!(Labelling::Deviations(0.0).label(&[0.7; 3]), [false; 3]);
    assert!("threshold:nan".parse::<Labelling>().is_err());
}

#[test]
fn a_constant_has_no_correlation() {
    assert_eq!(spearman(&[(1.0, 2.0), (1.0, 3.0)]), None);
    assert_eq!(spearman_interval(&[], 0), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn proportional_counts_have_no_distance(counts in prop::collection::vec(1..99u64, 1..9), times in 1..50u64) {
        let scaled: Vec<u64> = counts.iter().map(|count| count * times).collect();
        prop_assert!(jsd(&counts, &scaled).unwrap() < 1e-7);
    }

    #[test]
    fn every_measure_is_in_range_or_absent(old in 0..6usize, new in 0..6usize, seed: u64) {
        let (old, new) = (sense(0, old, seed), sense(1, new, !seed));
        for measure in Measure::all() {
            match measure.of(&old, &new, seed) {
                Some(value) => prop_assert!((0.0..=2.0).contains(&value)),
                None => prop_assert!(old.len().min(new.len()) < 2),
            }
        }
    }
}
