use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use sensedrift_analysis::usage_graph::{Judgment, UsageGraph};

fn judged(a: usize, b: usize, annotator: u32, value: u8) -> Judgment {
    let relatedness = (value > 0).then_some(f64::from(value));
    Judgment {
        uses: [a, b],
        annotator,
        relatedness,
    }
}

#[test]
fn undecided_and_unjudged_uses_are_noise() {
    let judgments = [(1, 2, 4), (1, 2, 4), (0, 1, 1), (2, 3, 0), (1, 3, 4)];
    let graph = UsageGraph::new(5, &judgments.map(|(a, b, value)| judged(a, b, 0, value)));
    assert_eq!(graph.cluster(0), [Some(1), Some(0), Some(0), None, None]);
}

#[test]
fn an_annotator_counts_once_per_pair() {
    let graph = UsageGraph::new(
        2,
        &[judged(0, 1, 0, 4), judged(1, 0, 0, 4), judged(0, 1, 1, 2)],
    );
    assert_eq!(graph.loss(&[Some(0), Some(1)]), 0.5);
}

#[test]
fn small_graphs_reach_the_loss_of_exhaustive_search() {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    for _ in 0..20 {
        let pairs = (0..6).flat_map(|a| (0..a).map(move |b| (a, b)));
        let judgments: Vec<_> = pairs
            .map(|(a, b)| judged(a, b, 0, random.random_range(1..=4)))
            .collect();
        let graph = UsageGraph::new(6, &judgments);
        let clustering = |code: u32| [0, 1, 2, 3, 4, 5].map(|node| Some(code / 6u32.pow(node) % 6));
        let losses = (0..6u32.pow(5)).map(|code| graph.loss(&clustering(code)));
        assert_eq!(
            graph.loss(&graph.cluster(0)),
            losses.fold(f64::MAX, f64::min)
        );
    }
}
