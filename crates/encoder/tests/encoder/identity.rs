//! What makes two models the same, and what does not.

use sensedrift_encoder::Pin;
use serde_json::{Value, json};

use super::*;

const MODEL: &str = "tiny-xlm-roberta";

fn open_at(folder: impl AsRef<Path>) -> Checkpoint {
    open(folder.as_ref().to_str().unwrap())
}

/// A copy with the lowest bit of one f16 weight flipped, counting from the tensor's end.
fn nudged(tensor: &str, from_end: usize) -> tempfile::TempDir {
    let folder = copy(MODEL);
    let file = folder.path().join("model.safetensors");
    let bytes = edited(&file, |name, data| {
        if name.ends_with(tensor) {
            data[data.len() - 2 * from_end] ^= 1;
        }
    });
    fs::write(file, bytes).unwrap();
    folder
}

#[test]
fn stored_signatures_stay_valid() {
    let model = open(MODEL);
    assert_eq!(model.signature().unwrap(), "2864deb0760ecc90");
    assert_eq!(model.first_row_signature().unwrap(), "f3ad7a32ddbf652f");
}

#[test]
fn the_signature_covers_every_kind_of_tensor() {
    let signature = open(MODEL).signature().unwrap();
    for tensor in [
        "word_embeddings.weight",
        "0.attention.self.value.weight",
        "1.attention.self.query.bias",
        "1.intermediate.dense.weight",
        "2.output.LayerNorm.weight",
    ] {
        assert_ne!(
            open_at(nudged(tensor, 1).path()).signature().unwrap(),
            signature,
            "{tensor}"
        );
    }
    assert_eq!(
        open_at(nudged("pooler.dense.bias", 1).path())
            .signature()
            .unwrap(),
        signature
    );
}

#[test]
fn the_fingerprint_follows_the_contents_alone() {
    let (fingerprint, folder) = (open(MODEL).fingerprint().unwrap(), copy(MODEL));
    for file in [
        "README.md",
        "vocab.txt",
        "tokenizer_config.json",
        "pytorch_model.bin",
    ] {
        fs::write(folder.path().join(file), "{}").unwrap();
        assert_eq!(
            open_at(&folder).fingerprint().unwrap(),
            fingerprint,
            "{file}"
        );
    }
    let file = folder.path().join("tokenizer.json");
    fs::write(
        &file,
        fs::read_to_string(&file)
            .unwrap()
            .replacen("-3.0", "-4.0", 1),
    )
    .unwrap();
    assert_ne!(open_at(&folder).fingerprint().unwrap(), fingerprint);

    let unsampled = nudged("1.intermediate.dense.weight", 10 * 40 + 1);
    assert_eq!(
        open_at(&unsampled).signature().unwrap(),
        open(MODEL).signature().unwrap()
    );
    assert_ne!(open_at(&unsampled).fingerprint().unwrap(), fingerprint);
}

#[test]
fn a_recorded_revision_opens_the_same_model_or_none() {
    let folder = fixture(MODEL).display().to_string();
    for name in [&folder, "FacebookAI/xlm-roberta-base"] {
        let model = open(name);
        let again = open(&format!("{name}@{}", model.revision().unwrap()));
        assert_eq!(again.fingerprint().unwrap(), model.fingerprint().unwrap());
    }
    let at = |revision: &str| Checkpoint::open(&format!("{folder}@{revision}"), None);
    assert!(at(&open(MODEL).first_row_signature().unwrap()).is_ok());
    let message = at("main").err().unwrap().to_string();
    assert!(
        message.contains(&open(MODEL).revision().unwrap()),
        "{message}"
    );
}

#[test]
fn a_pin_applies_to_its_name_unless_another_revision_is_asked_for() {
    let name = "FacebookAI/xlm-roberta-base";
    let revision = open(name).revision().unwrap().leak();
    // A pin with no files shows by failing that it was applied.
    let pins = [Pin {
        name,
        revision,
        files: &[],
    }];
    let opens = |model: &str| Checkpoint::open_with_pins(model, &pins, None).is_ok();
    assert!(!opens(name) && !opens(&format!("{name}@{}", pins[0].revision)));
    assert!(opens(&format!("{name}@main")) && opens("google-bert/bert-base-cased"));
}

#[test]
fn the_tokeniser_configuration_overrides_the_normaliser_of_a_bert() {
    let folder = copy("tiny-bert");
    let pieces = fs::read_to_string(folder.path().join("vocab.txt")).unwrap();
    let ids = pieces
        .lines()
        .zip(0..)
        .map(|(piece, id)| (piece.to_owned(), json!(id)));
    let cased = json!({
        "normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true,
            "strip_accents": null, "lowercase": false},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100, "vocab": Value::from_iter(ids)},
    });
    fs::write(folder.path().join("tokenizer.json"), cased.to_string()).unwrap();
    let mut fingerprints = std::collections::HashSet::new();
    for (config, read_as) in [
        (json!({}), "Bär"),
        (json!({"do_lower_case": true}), "bar"),
        (
            json!({"do_lower_case": true, "strip_accents": false}),
            "bär",
        ),
        (
            json!({"do_lower_case": true, "tokenizer_class": "PreTrainedTokenizerFast"}),
            "Bär",
        ),
    ] {
        fs::write(
            folder.path().join("tokenizer_config.json"),
            config.to_string(),
        )
        .unwrap();
        let [ours, expected] = [
            (folder.path().to_str().unwrap(), "Bär"),
            ("tiny-bert", read_as),
        ]
        .map(|(model, word)| {
            let passages = [passage(&format!("[{word}]"))];
            vectors(
                &load(model, Precision::Exact),
                &passages,
                &request("0", Window::Full),
            )
        });
        assert_eq!(ours, expected, "{config}");
        assert!(fingerprints.insert(open_at(&folder).fingerprint().unwrap()));
    }
}
