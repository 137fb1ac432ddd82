use std::ops::ControlFlow;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sensedrift_analysis::Vectors;
use sensedrift_analysis::measures::{apd, cos};
use sensedrift_analysis::space::{
    FormCorrection, Forms, LabelledUse, Standardiser, denoised, period_shifts, train_head,
};

use crate::verdict::{USUAL, uses_of};

fn noise(rows: usize, width: usize, seed: u64) -> Vectors {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    Vectors::new(
        (0..rows * width)
            .map(|_| random.random_range(-1.0..1.0))
            .collect(),
        width,
    )
}

/// The even rows and the odd rows, at unit length.
fn halves(vectors: &Vectors) -> [Vectors; 2] {
    [0, 1].map(|first| {
        let mut half = vectors.select((first..vectors.len()).step_by(2));
        half.normalise();
        half
    })
}

#[test]
fn standardising_gives_mean_0_and_deviation_1() {
    let mut vectors = noise(200, 3, 1);
    vectors
        .rows_mut()
        .for_each(|row| (row[0], row[2]) = (row[0] * 3.0 + 7.0, 5.0));
    Standardiser::fit(&vectors).apply(&mut vectors);
    let square = |column: usize| vectors.rows().map(|row| row[column].powi(2)).sum::<f32>() / 200.0;
    assert!(vectors.mean().iter().all(|mean| mean.abs() < 1e-4));
    assert!((square(0) - 1.0).abs() < 1e-3 && (square(1) - 1.0).abs() < 1e-3 && square(2) == 0.0);
}

#[test]
fn a_shift_of_all_words_is_found_but_a_change_of_topic_is_not() {
    // Forms 0 and 1 lie far apart, and each is commoner in one period.
    let periods: Vec<u32> = (0..2000).map(|row| row % 2).collect();
    let forms: Vec<u32> = (0..2000)
        .map(|row| u32::from(row % 10 < 2) ^ (row % 2))
        .collect();
    let mut vectors = noise(2000, 8, 1);
    for ((row, &form), &period) in vectors.rows_mut().zip(&forms).zip(&periods) {
        (row[0], row[1]) = (row[0] + 5.0 * form as f32, row[1] + period as f32);
    }
    let shifts = period_shifts(&vectors, &forms, &periods, 2, 2.0);
    let moved = |column: usize| shifts.row(1)[column] - shifts.row(0)[column];
    assert!(
        moved(0).abs() < 0.1 && (moved(1) - 1.0).abs() < 0.1,
        "{shifts:?}"
    );
    assert!(
        period_shifts(&noise(2000, 64, 2), &forms, &periods, 2, 2.0)
            .values()
            .iter()
            .all(|&value| value == 0.0)
    );
}

#[test]
fn form_correction_removes_spelling_and_keeps_a_sense_that_comes_with_a_form() {
    // In this world a vector is its sense plus a fifth of its spelling.
    let spellings = &noise(300, 16, 1);
    let background = Vectors::new(
        spellings.values().iter().map(|value| value / 5.0).collect(),
        16,
    );
    let correction = FormCorrection::fit(
        &background,
        &Forms {
            spellings,
            of_use: &(0..300).collect::<Vec<_>>(),
        },
        USUAL,
    );
    let [same_sense, other_sense] = [0, 1].map(|second_sense| {
        let mut vectors = uses_of(
            &[0, second_sense].repeat(30),
            &mut Pcg64Mcg::seed_from_u64(1),
        );
        let of_use = &[0, 1].repeat(30);
        vectors.subtract(
            &Vectors::new(background.values().iter().map(|value| -value).collect(), 16),
            of_use,
        );
        let [old, new] = halves(&vectors);
        assert!(cos(&old, &new).unwrap() > 0.03);
        correction.apply(
            &mut vectors,
            &Forms {
                spellings: &spellings.select([0, 1]),
                of_use,
            },
            USUAL,
        );
        let [old, new] = halves(&vectors);
        cos(&old, &new).unwrap()
    });
    assert!(
        same_sense < 0.001 && other_sense > 0.4,
        "{same_sense} {other_sense}"
    );
}

#[test]
fn denoising_tightens_senses_and_keeps_them_apart() {
    let mut vectors = noise(200, 64, 1);
    vectors
        .rows_mut()
        .zip([0, 1].repeat(100))
        .for_each(|(row, sense)| row[sense] += 8.0);
    vectors.normalise();
    let ([before, _], [after, other]) = (halves(&vectors), halves(&denoised(&vectors, USUAL, 1)));
    assert!(apd(&after, &after).unwrap() < apd(&before, &before).unwrap() / 10.0);
    assert!(apd(&after, &other).unwrap() > 0.9);
}

#[test]
fn a_head_learns_which_dimension_carries_sense() {
    let mut vectors = noise(400, 12, 1);
    vectors
        .rows_mut()
        .zip([-0.5, 0.5].repeat(200))
        .for_each(|(row, sense)| row[0] = sense);
    let label = |row: u32| LabelledUse {
        lemma: 0,
        sense: row % 2,
        class: Some(row % 2),
        document: row,
    };
    let labels: Vec<_> = (0..400).map(label).collect();
    let go_on = |_| ControlFlow::Continue(());
    let projected = vectors.dots(&train_head(&vectors, &labels, 300, 1, go_on).unwrap());
    let contrast = |vectors: &Vectors| {
        let [one, other] = halves(vectors);
        apd(&one, &other).unwrap() - apd(&one, &one).unwrap()
    };
    assert!(
        contrast(&projected) > 3.0 * contrast(&vectors),
        "{} {}",
        contrast(&projected),
        contrast(&vectors)
    );
    assert!(train_head(&vectors, &[label(0); 400], 10, 1, go_on).is_none());
}
