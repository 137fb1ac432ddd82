use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sensedrift_analysis::calibration::Calibration;
use sensedrift_analysis::verdict::{Evidence, PairTest, PeriodUses, permutation_units, q_values};
use sensedrift_analysis::{Vectors, senses};

pub const USUAL: &Calibration = &Calibration::DEFAULT;

/// Unit vectors close to the axis of each sense.
pub fn uses_of(senses: &[usize], random: &mut Pcg64Mcg) -> Vectors {
    let mut vectors = Vectors::new(
        (0..senses.len() * 16)
            .map(|_| random.random_range(-0.02..0.02))
            .collect(),
        16,
    );
    vectors
        .rows_mut()
        .zip(senses)
        .for_each(|(row, &sense)| row[sense] += 1.0);
    vectors.normalise();
    vectors
}

/// `per_document` uses in a row share a document.
fn evidence(old: &[usize], new: &[usize], per_document: u64, seed: u64) -> Evidence {
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let sides = [old, new].map(|senses| PeriodUses {
        vectors: uses_of(senses, random),
        units: (0..senses.len() as u64)
            .map(|index| index / per_document)
            .collect(),
    });
    let test = PairTest::new(&sides, USUAL, seed);
    test.assess(&senses::denoised(&test.both, USUAL, seed), 1000)
}

#[test]
fn the_effect_is_the_le_cam_divergence_of_sense_shares() {
    for (share, old_uses, new_uses) in [
        (1.0, 100, 100),
        (0.5, 100, 100),
        (0.2, 700, 700),
        (0.5, 400, 60),
    ] {
        let new: Vec<usize> = (0..new_uses)
            .map(|index| usize::from((index as f64) < share * new_uses as f64))
            .collect();
        let found = evidence(&vec![0; old_uses], &new, 1, 1);
        let expected: f64 = (share * share / (2.0 - share) + share) / 2.0;
        assert!(
            (found.effect - expected).abs() < 0.03,
            "{found:?} for {expected}"
        );
        assert!(
            found.p < 0.002 && (found.interval.0..=found.interval.1).contains(&expected.sqrt()),
            "{found:?}"
        );
    }
}

#[test]
fn without_change_the_effect_is_zero_and_p_is_uniform() {
    // Polysemy, few uses, and documents that each keep to one sense.
    for (senses, documents, per_document) in [(1, 40, 1), (6, 40, 1), (3, 10, 1), (3, 12, 6)] {
        let trial = |seed| {
            let mut random = Pcg64Mcg::seed_from_u64(seed);
            let mut draw = || {
                (0..documents)
                    .flat_map(|_| vec![random.random_range(0..senses); per_document])
                    .collect::<Vec<_>>()
            };
            evidence(&draw(), &draw(), per_document as u64, seed)
        };
        let trials: Vec<Evidence> = (0..300).map(trial).collect();
        let mean = trials.iter().map(|trial| trial.effect).sum::<f64>() / 300.0;
        let significant = trials.iter().filter(|trial| trial.p <= 0.05).count();
        assert!(
            mean.abs() < 0.02 && (5..=27).contains(&significant),
            "{senses} senses: {mean}, {significant}"
        );
    }
}

#[test]
fn thin_evidence_is_shrunk() {
    let [thin, thick] =
        [4, 100].map(|uses| evidence(&vec![0; uses], &[0, 1].repeat(uses / 2), 1, 1).score);
    assert!(thin < thick / 2.0, "{thin} {thick}");
}

#[test]
fn q_values_match_scipy() {
    // scipy.stats.false_discovery_control([0.01, 0.04, 0.03, 0.005, 0.6])
    let found = q_values(&[0.01, 0.04, 0.03, 0.005, 0.6]);
    assert!(
        found
            .iter()
            .zip([0.025, 0.05, 0.05, 0.025, 0.6])
            .all(|(a, b)| (a - b).abs() < 1e-12)
    );
}

#[test]
fn a_single_document_is_cut_into_runs_of_neighbours() {
    let (stretches, was_cut) = permutation_units(
        &(0..400).map(|position| (7, position)).collect::<Vec<_>>(),
        USUAL,
    );
    assert!(was_cut && stretches.chunk_by(u64::eq).all(|run| run.len() == 10));
    let (documents, was_cut) = permutation_units(
        &(0..400)
            .map(|position| (position as u32 % 20, position))
            .collect::<Vec<_>>(),
        USUAL,
    );
    assert!(!was_cut && documents[0] == documents[20]);
}

#[test]
fn senses_come_out_as_planted_even_if_there_is_one() {
    let random = &mut Pcg64Mcg::seed_from_u64(1);
    for planted in [
        vec![0; 50],
        [0, 0, 0, 1, 1, 2].repeat(10),
        [0, 0, 1].repeat(400),
    ] {
        let found = senses::induce(&uses_of(&planted, random), USUAL, 1);
        assert!(
            found
                .iter()
                .zip(&planted)
                .all(|(&found, &planted)| found as usize == planted)
        );
    }
}

#[test]
fn the_map_and_novelty_set_a_new_sense_apart() {
    let vectors = uses_of(&[0, 0, 0, 0, 0, 1], &mut Pcg64Mcg::seed_from_u64(1));
    let (map, novelty) = (
        senses::map(&vectors),
        senses::novelty(&vectors, &[0, 0, 0, 1, 1, 1], 1),
    );
    assert!((map[5][0] - map[0][0]).abs() > 1.3 && (map[1][0] - map[0][0]).abs() < 0.1);
    assert!(novelty[5] > 0.9 && novelty[..5].iter().all(|&distance| distance < 0.01));
}
