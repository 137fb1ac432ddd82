//! Against the vectors that transformers gave; see `fixtures/make.py`.

use super::*;

pub fn agreement(model: &str, load: Load) -> f32 {
    agreement_with(&open(model), load, &stored("vectors.safetensors", model))
}

/// The mean cosine after standardising each dimension, for the worst of three layer sets.
pub fn agreement_with(checkpoint: &Checkpoint, load: Load, expected: &[f32]) -> f32 {
    let (depth, width) = (checkpoint.depth(), checkpoint.width());
    let request = request(&format!("0,{depth},1+{depth}"), Window::Full);
    let mut ours = vectors(
        &Encoder::load(checkpoint, load).unwrap(),
        &sentences(),
        &request,
    );
    let mut theirs: Vec<Vec<f32>> = expected.chunks(3 * width).map(Vec::from).collect();
    assert_eq!(ours.len(), theirs.len());

    let count = theirs.len() as f32;
    for column in 0..3 * width {
        let mean = theirs.iter().map(|row| row[column]).sum::<f32>() / count;
        let deviation = (theirs
            .iter()
            .map(|row| (row[column] - mean).powi(2))
            .sum::<f32>()
            / count)
            .sqrt();
        ours.iter_mut()
            .chain(&mut theirs)
            .for_each(|row| row[column] = (row[column] - mean) / deviation);
    }
    let mean_cosine = |set: usize| {
        let dot = |a: &[f32], b: &[f32]| {
            (set * width..(set + 1) * width)
                .map(|i| a[i] * b[i])
                .sum::<f32>()
        };
        ours.iter()
            .zip(&theirs)
            .map(|(a, b)| dot(a, b) / (dot(a, a) * dot(b, b)).sqrt())
            .sum::<f32>()
            / count
    };
    (0..3).map(mean_cosine).min_by(f32::total_cmp).unwrap()
}

fn check(model: &str, fast_bar: f32) {
    let exact = agreement(
        model,
        Load {
            precision: Precision::Exact,
            ..Load::default()
        },
    );
    assert!(exact >= 0.9999, "{model}: {exact}");
    for without_vnni in [false, true] {
        let fast = agreement(
            model,
            Load {
                without_vnni,
                ..Load::default()
            },
        );
        assert!(
            fast >= fast_bar,
            "{model}, without VNNI {without_vnni}: {fast}"
        );
    }
}

#[test]
fn tiny_checkpoints_in_old_and_new_layouts() {
    TINY_MODELS.iter().for_each(|model| check(model, 0.997));
}

#[test]
fn bert_from_the_hub() {
    check("google-bert/bert-base-cased", 0.997);
}

#[test]
fn xlm_roberta_from_the_hub() {
    check("FacebookAI/xlm-roberta-base", 0.997);
}
