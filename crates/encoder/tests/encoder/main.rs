mod accuracy;
mod behaviour;
mod devices;
mod faults;
mod marked;

use std::path::{Path, PathBuf};

use sensedrift_encoder::{
    ByteRange, Checkpoint, Encoder, Load, Passage, Precision, Request, Window,
};

const TINY_MODELS: [&str; 2] = ["tiny-bert", "tiny-xlm-roberta"];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures")
        .join(name)
}

/// A fixture's folder, or else a Hugging Face name.
fn open(model: &str) -> Checkpoint {
    let folder = fixture(model);
    Checkpoint::open(
        if folder.is_dir() {
            folder.to_str().unwrap()
        } else {
            model
        },
        None,
    )
    .unwrap()
}

fn load(model: &str, precision: Precision) -> Encoder {
    Encoder::load(
        &open(model),
        Load {
            precision,
            ..Load::default()
        },
    )
    .unwrap()
}

fn request(layer_sets: &str, window: Window) -> Request {
    Request {
        layer_sets: layer_sets
            .split(',')
            .map(|set| set.parse().unwrap())
            .collect(),
        window,
    }
}

/// A text with its targets in square brackets.
fn passage(marked: &str) -> Passage<'static> {
    let (mut text, mut targets) = (String::new(), Vec::new());
    for (index, part) in marked.split(['[', ']']).enumerate() {
        let start = text.len();
        text.push_str(part);
        if index % 2 == 1 {
            targets.push(ByteRange {
                start,
                end: text.len(),
            });
        }
    }
    Passage {
        text: text.leak(),
        targets,
        ..Passage::default()
    }
}

fn sentences() -> Vec<Passage<'static>> {
    let marked: Vec<String> =
        serde_json::from_slice(&std::fs::read(fixture("sentences.json")).unwrap()).unwrap();
    marked.iter().map(|text| passage(text)).collect()
}

fn vectors(encoder: &Encoder, passages: &[Passage], request: &Request) -> Vec<Vec<f32>> {
    let encoded = encoder.encode(passages, request).unwrap();
    encoded
        .into_iter()
        .flat_map(|passage| passage.vectors)
        .map(Option::unwrap)
        .collect()
}
