use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sensedrift_analysis::Vectors;
use sensedrift_analysis::measures::cosine_distance;
use sensedrift_analysis::types::skipgram::SkipGram;
use sensedrift_analysis::types::{Embedding, Text, baselines, procrustes};

const DRIFTER: u32 = 100;

/// Sentences from ten topics of ten words each. One more word joins only the topic `host`.
fn topics(host: u32, seed: u64) -> Text {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut text = Text::default();
    for topic in (0..3000).map(|sentence| sentence % 10) {
        let words: Vec<u32> = (0..8)
            .map(|_| topic * 10 + random.random_range(0..10))
            .collect();
        text.push_sentence(words.into_iter().chain((topic == host).then_some(DRIFTER)));
    }
    text
}

fn train(text: &Text, negatives: usize, workers: usize) -> Embedding {
    let options = SkipGram {
        dimensions: 20,
        negatives,
        ..SkipGram::default()
    };
    options.train(text, 1, workers, &|_| true)
}

#[test]
fn neighbours_share_a_topic() {
    let words: Vec<u32> = (0..100).collect();
    for (negatives, workers) in [(5, 1), (2, 1), (13, 2)] {
        let found = train(&topics(10, 1), negatives, workers).neighbours(&words, 9);
        for (word, near) in words.iter().zip(found) {
            assert!(near.len() == 9 && near.iter().all(|(other, _)| other / 10 == word / 10));
        }
    }
}

#[test]
fn one_worker_repeats_itself() {
    assert_eq!(train(&topics(0, 1), 5, 1), train(&topics(0, 1), 5, 1));
}

#[test]
fn an_empty_text_has_no_vectors() {
    let empty = train(&Text::default(), 5, 2);
    assert_eq!(empty.neighbours(&[0], 3), [[]]);
    assert_eq!(procrustes::align(&empty, &empty), None);
}

#[test]
fn the_word_that_changed_topic_moves_furthest() {
    let (old, new) = (topics(0, 1), topics(5, 2));
    let words: Vec<u32> = (0..=DRIFTER).collect();
    let furthest = |distances: Vec<Option<f64>>| {
        (0..distances.len()).max_by(|a, b| distances[*a].partial_cmp(&distances[*b]).unwrap())
    };
    assert_eq!(
        furthest(baselines::collocation_distances(&old, &new, &words, 5)),
        Some(100)
    );

    let [mut old, mut new] = [&old, &new].map(|text| train(text, 5, 1));
    procrustes::centre(&mut old);
    procrustes::centre(&mut new);
    let old = procrustes::align(&old, &new).unwrap();
    let distance = |word: &u32| cosine_distance(old.vector(*word)?, new.vector(*word)?);
    assert_eq!(furthest(words.iter().map(distance).collect()), Some(100));
}

#[test]
fn procrustes_undoes_a_rotation_whatever_the_order_of_words() {
    let fixed = Embedding::new(
        vec![0, 1, 2],
        Vectors::new(vec![1.0, 0.0, 0.0, 2.0, 3.0, 4.0], 2),
    );
    let turned = Embedding::new(
        vec![2, 0, 1],
        Vectors::new(vec![-4.0, 3.0, 0.0, 1.0, -2.0, 0.0], 2),
    );
    let distances =
        procrustes::shared_distances(&procrustes::align(&turned, &fixed).unwrap(), &fixed);
    assert!(distances.len() == 3 && distances.iter().all(|distance| *distance < 1e-6));
}

#[test]
fn frequency_is_relative() {
    let (mut old, mut new) = (Text::default(), Text::default());
    old.push_sentence([0, 1]);
    new.push_sentence([0, 0, 1, 1, 1, 1, 1, 1]);
    assert_eq!(baselines::frequency_difference(&old, &new, 0), 0.25);
}
