use std::fs;

use super::*;

/// The error from using a copy of `model` after `damage` has been done to one of its files.
fn error_after(model: &str, file: &str, damage: impl Fn(Vec<u8>) -> Vec<u8>) -> String {
    let folder = copy(model);
    let path = folder.path().join(file);
    fs::write(&path, damage(fs::read(&path).unwrap())).unwrap();
    let encoder = Checkpoint::open(folder.path().to_str().unwrap(), None)
        .and_then(|found| Encoder::load(&found, Load::default()));
    encoder
        .and_then(|encoder| encoder.encode(&sentences(), &request("3", Window::Full)))
        .unwrap_err()
        .to_string()
}

fn replace(from: &'static str, to: &'static str) -> impl Fn(Vec<u8>) -> Vec<u8> {
    move |bytes| {
        String::from_utf8(bytes)
            .unwrap()
            .replace(from, to)
            .into_bytes()
    }
}

#[test]
fn a_cut_file_is_named_as_damaged() {
    let files = [
        ("tiny-bert", "pytorch_model.bin"),
        ("tiny-bert", "config.json"),
        ("tiny-bert", "vocab.txt"),
        ("tiny-xlm-roberta", "model.safetensors"),
        ("tiny-xlm-roberta", "tokenizer.json"),
    ];
    for (model, file) in files {
        for kept in [0, 100] {
            let message = error_after(model, file, |bytes| {
                bytes[..bytes.len() * kept / 10_000].to_vec()
            });
            assert!(
                message.contains(file) && message.contains("damaged"),
                "{message}"
            );
        }
    }
}

#[test]
fn weights_that_are_not_numbers_are_damage() {
    let message = error_after("tiny-xlm-roberta", "model.safetensors", |mut bytes| {
        let middle = bytes.len() / 2;
        bytes[middle..][..4000].fill(0xff);
        bytes
    });
    assert!(message.contains("not numbers"), "{message}");
}

#[test]
fn a_config_that_does_not_fit_is_explained() {
    for (from, to, expected) in [
        (
            "\"bert\"",
            "\"gpt2\"",
            "the architecture 'gpt2' is not supported",
        ),
        (
            "\"intermediate_size\": 72",
            "\"intermediate_size\": 80",
            "unlike config.json",
        ),
        (
            "\"num_attention_heads\": 2",
            "\"num_attention_heads\": 0",
            "do not fit together",
        ),
    ] {
        let message = error_after("tiny-bert", "config.json", replace(from, to));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn bad_requests_are_errors() {
    let encoder = load("tiny-bert", Precision::Fast);
    let message = encoder
        .encode(&sentences(), &request("4", Window::Full))
        .unwrap_err();
    assert!(message.to_string().contains("no layer 4"));
    for (start, end) in [(0, 9), (1, 2), (3, 2)] {
        let passage = Passage {
            text: "äb",
            targets: vec![ByteRange { start, end }],
            ..Passage::default()
        };
        assert!(
            encoder
                .encode(&[passage], &request("3", Window::Full))
                .is_err()
        );
    }
}
