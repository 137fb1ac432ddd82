//! Agreement with SciPy and scikit-learn, from `fixtures/measures.py`.

use std::collections::HashMap;

use sensedrift_analysis::Vectors;
use sensedrift_analysis::clustering::{Algorithm, Distances, Ward, ari, kmeans, silhouette};
use sensedrift_analysis::labels::{cluster_count, number_labels};
use sensedrift_analysis::measures::Measure;
use sensedrift_analysis::stats::{Confusion, spearman, spearman_interval};
use serde::Deserialize;

#[derive(Deserialize)]
struct Fixture {
    words: Vec<Word>,
    ranking: Ranking,
}

#[derive(Deserialize)]
struct Word {
    vectors: Vec<f32>,
    gold: Vec<u32>,
    cuts: Vec<Vec<u32>>,
    silhouettes: Vec<f64>,
    ari: f64,
    inertia: f64,
    measures: HashMap<Measure, f64>,
}

#[derive(Deserialize)]
struct Ranking {
    pairs: Vec<(f64, f64)>,
    spearman: f64,
    accuracy: f64,
    f1: f64,
}

fn fixture() -> Fixture {
    serde_json::from_str(include_str!("../fixtures/measures.json")).unwrap()
}

fn words() -> impl Iterator<Item = (Vectors, Word)> {
    fixture().words.into_iter().map(|word| {
        let mut vectors = Vectors::new(word.vectors.clone(), 6);
        vectors.normalise();
        (vectors, word)
    })
}

#[track_caller]
fn assert_close(ours: f64, theirs: f64) {
    assert!((ours - theirs).abs() < 1e-6, "{ours} against {theirs}");
}

#[test]
fn ward_silhouette_and_ari_agree() {
    for (vectors, word) in words() {
        let distances = Distances::between(&vectors);
        let tree = Ward::new(&distances);
        for (index, theirs) in word.cuts.iter().enumerate() {
            let ours = tree.cut(index + 2);
            assert_eq!(ours, number_labels(theirs));
            assert_close(
                silhouette(&distances, &ours).unwrap(),
                word.silhouettes[index],
            );
        }
        assert_close(
            ari(&Algorithm::Ward.cluster(&vectors, 0), &word.gold),
            word.ari,
        );
    }
}

#[test]
fn kmeans_is_as_tight() {
    for (vectors, word) in words() {
        let k = cluster_count(&word.gold);
        let labels = kmeans(&Distances::between(&vectors), k, 0);
        let mut inertia = 0.0;
        for (row, label) in vectors.rows().zip(&labels) {
            let members = (0..labels.len()).filter(|other| labels[*other] == *label);
            let centre = vectors.select(members).mean();
            inertia += row
                .iter()
                .zip(centre)
                .map(|(a, b)| (a - b).powi(2))
                .sum::<f32>();
        }
        assert!(
            f64::from(inertia) < word.inertia * 1.02,
            "{inertia} against {}",
            word.inertia
        );
    }
}

#[test]
fn measures_agree() {
    for (vectors, word) in words() {
        let (old, new) = (vectors.select(0..20), vectors.select(20..45));
        for (measure, theirs) in word.measures {
            assert_close(measure.of(&old, &new, 0).unwrap(), theirs);
        }
    }
}

#[test]
fn spearman_accuracy_and_f1_agree() {
    let ranking = fixture().ranking;
    assert_close(spearman(&ranking.pairs).unwrap(), ranking.spearman);
    let (low, high) = spearman_interval(&ranking.pairs, 0).unwrap();
    assert!(low < ranking.spearman && ranking.spearman < high && high - low < 0.4);
    let counts = Confusion::new(ranking.pairs.iter().map(|(a, b)| (*a > 5.0, *b > 4.0)));
    assert_close(counts.accuracy(), ranking.accuracy);
    assert_close(counts.f1(), ranking.f1);
}
