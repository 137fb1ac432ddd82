use super::*;

#[test]
fn a_vector_depends_on_neither_batch_nor_threads() {
    let passages: Vec<_> = sentences().into_iter().cycle().take(50).collect();
    let request = request("2-3", Window::Full);
    for precision in [Precision::Fast, Precision::Exact] {
        let encoder = load("tiny-bert", precision);
        let alone: Vec<_> = passages
            .chunks(1)
            .flat_map(|one| vectors(&encoder, one, &request))
            .collect();
        for threads in [1, 3] {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            assert!(pool.install(|| vectors(&encoder, &passages, &request)) == alone);
        }
    }
}

#[test]
fn a_layer_set_is_the_same_alone_as_among_others() {
    let encoder = load("tiny-xlm-roberta", Precision::Fast);
    let among = vectors(&encoder, &sentences(), &request("2,3", Window::Full));
    let alone = vectors(&encoder, &sentences(), &request("2", Window::Full));
    assert!(
        among
            .iter()
            .zip(&alone)
            .all(|(both, one)| both.starts_with(one))
    );
}

#[test]
fn text_beyond_the_window_or_the_model_is_not_seen() {
    let encoder = load("tiny-bert", Precision::Fast);
    for window in [Window::Pieces(5), Window::Full] {
        let padded = |count| passage(&format!("{0}[bank] {0}", "the ".repeat(count)));
        let found = vectors(
            &encoder,
            &[padded(3000), padded(40), padded(2)],
            &request("3", window),
        );
        assert!(found[0] == found[1] && found[0] != found[2]);
    }
}

#[test]
fn a_target_longer_than_the_model_still_gets_a_vector() {
    let long = passage(&format!("[{}]", "the ".repeat(500)));
    let found = vectors(
        &load("tiny-bert", Precision::Fast),
        &[long],
        &request("3", Window::Full),
    );
    assert!(found[0].iter().all(|value| value.is_finite()));
}

#[test]
fn bystanders_change_nothing_and_need_a_window() {
    let (encoder, request) = (
        load("tiny-bert", Precision::Fast),
        request("3", Window::Pieces(2)),
    );
    let mut with = passage("[the] and and and [the] [bank] and");
    with.bystanders = with.targets.drain(..2).collect();
    let without = passage("the and and and the [bank] and");
    let found = encoder.encode(&[with, without], &request).unwrap();
    assert_eq!(found[0].vectors[0], found[1].vectors[0]);
    assert!(found[0].vectors[1].is_none() && found[0].vectors[2].is_some());
}

#[test]
fn a_span_that_the_tokeniser_drops_has_no_vector() {
    let passages = [passage("a [\u{200b}] b"), passage("a[ ]b"), passage("[]")];
    let found = load("tiny-bert", Precision::Fast).encode(&passages, &request("3", Window::Full));
    assert!(
        found
            .unwrap()
            .iter()
            .all(|passage| passage.vectors == [None])
    );
}

#[test]
fn special_pieces_in_text_stay_text() {
    for (model, text, pieces) in [
        ("tiny-bert", "a [SEP]", 6),
        ("tiny-xlm-roberta", "a </s>", 7),
    ] {
        let passage = Passage {
            text,
            targets: vec![ByteRange { start: 0, end: 1 }],
            ..Passage::default()
        };
        let found = load(model, Precision::Fast).encode(&[passage], &request("1", Window::Full));
        assert_eq!(found.unwrap()[0].pieces, pieces + 2, "{model}");
    }
}
