use sensedrift_analysis::bias::{Factor, Influence, gold_ari, verdict};

fn labels(label: impl Fn(u32) -> u32) -> Vec<u32> {
    (0..100).map(label).collect()
}

#[test]
fn clusters_that_copy_spelling_are_called_out() {
    let (forms, senses) = (labels(|i| i % 2), labels(|i| i / 50));
    let gold: Vec<_> = senses.iter().copied().map(Some).collect();
    let judge = |clusters: &[u32]| {
        let influence = Influence::of(&forms, clusters, &gold, 0);
        assert!(influence.random.abs() < 0.03 && influence.gold.unwrap().abs() < 0.03);
        verdict(&[(Factor::Form, influence)], gold_ari(clusters, &gold))
    };
    assert!(judge(&forms).contains("mostly follow spelling"));
    assert!(judge(&senses).contains("no factor"));
}

#[test]
fn a_factor_that_never_varies_has_no_influence() {
    let influence = Influence::of(&[0; 9], &[0; 9], &[None; 9], 0);
    assert_eq!((influence.clusters, influence.gold), (0.0, None));
}
