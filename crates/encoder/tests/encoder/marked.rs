//! Against the vectors that WordTransformer gave; see `fixtures/make_marked.py`.

use std::fs;

use sensedrift_encoder::Pooling;
use serde_json::{Value, from_value};

use super::*;

fn check(model: &str, reference: &str) {
    let stored: Value = serde_json::from_slice(&fs::read(fixture("marked.json")).unwrap()).unwrap();
    let sentences: Vec<String> = from_value(stored["sentences"].clone()).unwrap();
    let theirs: Vec<Vec<f32>> = from_value(stored[reference].clone()).unwrap();
    let passages: Vec<_> = sentences.iter().map(|text| passage(text)).collect();
    let request = Request {
        layer_sets: vec![open(model).usual_layers()],
        window: Window::Pieces(2),
    };
    let ours = vectors(&load(model, Precision::Exact), &passages, &request);
    let gap = largest_gap(&ours.concat(), &theirs.concat());
    assert!(gap < 2e-5, "{gap}");
}

/// The stand-in under another name, with some files replaced.
fn variant(parent: &Path, name: &str, replaced: &[(&str, Vec<u8>)]) -> String {
    let folder = parent.join(name);
    fs::create_dir_all(folder.join("1_Pooling")).unwrap();
    for file in [
        "config.json",
        "model.safetensors",
        "modules.json",
        "tokenizer.json",
    ] {
        fs::copy(fixture("tiny-marked").join(file), folder.join(file)).unwrap();
    }
    for (file, bytes) in replaced {
        fs::write(folder.join(file), bytes).unwrap();
    }
    folder.to_str().unwrap().into()
}

#[test]
fn a_model_is_known_by_its_markers() {
    check("tiny-marked", "own_pieces");
    assert_eq!(open("tiny-xlm-roberta").pooling(), Pooling::Target);
}

#[test]
fn a_model_without_them_is_known_by_its_name() {
    let parent = tempfile::tempdir().unwrap();
    let plain = [(
        "tokenizer.json",
        fs::read(fixture("tiny-xlm-roberta/tokenizer.json")).unwrap(),
    )];
    for name in ["XL-DURel", "models--a--xl-lexeme/snapshots/0"] {
        check(&variant(parent.path(), name, &plain), "spelt_out");
    }
    assert_eq!(
        open(&variant(parent.path(), "other", &plain)).pooling(),
        Pooling::Target
    );
}

#[test]
fn a_marker_in_the_text_stays_text() {
    let (encoder, request) = (
        load("tiny-marked", Precision::Exact),
        request("2", Window::Full),
    );
    let pieces = |text| encoder.encode(&[passage(text)], &request).unwrap()[0].pieces;
    assert_eq!(pieces("<t>[a]"), pieces("[a]") + 3);
}

#[test]
fn another_pooling_is_refused() {
    let parent = tempfile::tempdir().unwrap();
    let first_piece = [(
        "1_Pooling/config.json",
        br#"{"pooling_mode_cls_token": true}"#.into(),
    )];
    let error = Checkpoint::open(&variant(parent.path(), "m", &first_piece), None)
        .err()
        .unwrap();
    assert!(error.to_string().contains("1_Pooling"), "{error}");
}

pub fn largest_gap(ours: &[f32], theirs: &[f32]) -> f32 {
    assert_eq!(ours.len(), theirs.len());
    let gaps = ours.iter().zip(theirs).map(|(a, b)| (a - b).abs());
    gaps.max_by(f32::total_cmp).unwrap()
}
