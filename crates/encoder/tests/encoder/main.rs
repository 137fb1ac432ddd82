mod accuracy;
mod adapters;
mod behaviour;
mod devices;
mod faults;
mod identity;
mod marked;

use std::fs;
use std::path::{Path, PathBuf};

use safetensors::SafeTensors;
use safetensors::tensor::TensorView;
use sensedrift_encoder::{
    ByteRange, Checkpoint, Encoder, Load, Passage, Precision, Request, Window,
};

const TINY_MODELS: [&str; 2] = ["tiny-bert", "tiny-xlm-roberta"];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures")
        .join(name)
}

/// A temporary copy of a fixture's files.
fn copy(name: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(fixture(name)).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
}

/// A safetensors file after `edit` has changed each tensor's name or bytes.
fn edited(file: &Path, edit: impl Fn(&mut String, &mut [u8])) -> Vec<u8> {
    let bytes = fs::read(file).unwrap();
    let mut tensors = Vec::new();
    for (mut name, view) in SafeTensors::deserialize(&bytes).unwrap().tensors() {
        let mut data = view.data().to_vec();
        edit(&mut name, &mut data);
        tensors.push((name, view, data));
    }
    let views = tensors.iter().map(|(name, old, data)| {
        (
            name,
            TensorView::new(old.dtype(), old.shape().to_vec(), data).unwrap(),
        )
    });
    safetensors::serialize(views, None).unwrap()
}

/// The f32 values of a tensor among the fixtures.
fn stored(file: &str, tensor: &str) -> Vec<f32> {
    let bytes = fs::read(fixture(file)).unwrap();
    let view = SafeTensors::deserialize(&bytes)
        .unwrap()
        .tensor(tensor)
        .unwrap();
    view.data()
        .as_chunks()
        .0
        .iter()
        .map(|bits| f32::from_le_bytes(*bits))
        .collect()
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
        serde_json::from_slice(&fs::read(fixture("sentences.json")).unwrap()).unwrap();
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
