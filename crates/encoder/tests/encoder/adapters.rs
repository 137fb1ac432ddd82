//! Against the vectors that PEFT gave; see `fixtures/make_adapters.py`.

use sensedrift_encoder::{Adapter, Device};
use serde_json::{Value, json};

use super::*;
use crate::accuracy::agreement_with;
use crate::marked::largest_gap;

const ADAPTERS: [&str; 4] = ["plain", "patterns", "dora", "biases"];

fn adapter(name: &str) -> Adapter {
    Adapter::open(fixture("adapters").join(name)).unwrap()
}

fn adapted(name: &str) -> Checkpoint {
    let adapter = adapter(name);
    open(adapter.base_model().unwrap())
        .with_adapter(adapter)
        .unwrap()
}

/// The plain adapter with some settings changed, and one replacement made in its tensors' names.
fn variant(settings: Value, (from, to): (&str, &str)) -> Result<Adapter, String> {
    let folder = fixture("adapters/plain");
    let config = fs::read(folder.join("adapter_config.json")).unwrap();
    let mut config: Value = serde_json::from_slice(&config).unwrap();
    config
        .as_object_mut()
        .unwrap()
        .extend(settings.as_object().unwrap().clone());
    let weights = edited(&folder.join("adapter_model.safetensors"), |name, _| {
        *name = name.replace(from, to);
    });
    Adapter::from_bytes("mine", config.to_string().as_bytes(), &weights)
        .map_err(|error| error.to_string())
}

#[test]
fn every_kind_gives_the_vectors_of_peft_on_every_back_end() {
    let devices = [Device::Cpu, Device::CandleCpu].into_iter();
    for device in devices.filter(|device| device.check().is_ok()) {
        for name in ADAPTERS {
            let (checkpoint, theirs) =
                (adapted(name), stored("adapters/vectors.safetensors", name));
            let on = |precision| Load {
                precision,
                device,
                ..Load::default()
            };
            let exact = Encoder::load(&checkpoint, on(Precision::Exact)).unwrap();
            let ours = vectors(&exact, &sentences(), &request("0,3,1+3", Window::Full));
            let gap = largest_gap(&ours.concat(), &theirs);
            assert!(gap < 1e-4, "{name} on {device}: {gap}");
            let fast = agreement_with(&checkpoint, on(Precision::Fast), &theirs);
            assert!(fast >= 0.997, "{name} on {device}: {fast}");
        }
    }
}

#[test]
fn an_adapter_is_part_of_the_fingerprint_and_not_of_the_signature() {
    let models = [open("tiny-bert"), adapted("patterns"), adapted("biases")];
    let [plain, one, other] = models.map(|it| (it.signature().unwrap(), it.fingerprint().unwrap()));
    assert!(plain.0 == one.0 && plain.0 == other.0);
    assert!(plain.1 != one.1 && one.1 != other.1);
}

#[test]
fn the_id_follows_the_changes_alone() {
    let id = |settings, renaming| variant(settings, renaming).unwrap().id().to_owned();
    let plain = adapter("plain");
    assert_eq!(plain.id(), "852a6a7e1ef3d55a");
    for prefix in [
        "",
        "base_model.model.roberta.",
        "base_model.model.0.auto_model.",
    ] {
        assert_eq!(
            id(json!({"lora_dropout": 0.5}), ("base_model.model.", prefix)),
            plain.id()
        );
    }
    assert_ne!(id(json!({"lora_alpha": 6}), ("", "")), plain.id());
}

#[test]
fn what_cannot_be_merged_is_refused() {
    let same = ("", "");
    for (settings, renaming, cause) in [
        (json!({"peft_type": "IA3"}), same, "IA3"),
        (json!({"init_lora_weights": "pissa"}), same, "pissa"),
        (
            json!({"layer_replication": [[0, 2]]}),
            same,
            "layer_replication",
        ),
        (
            json!({"use_something_new": true}),
            same,
            "use_something_new",
        ),
        (json!({"use_dora": true}), same, "use_dora"),
        (json!({"r": 8}), same, "has rank 2"),
        (json!({"lora_alpha": 1e300}), same, "too large"),
        (json!({"alpha_pattern": {"(": 1}}), same, "pattern"),
        (
            json!({}),
            ("query.lora_B.weight", "query.lora_E"),
            "query.lora_E",
        ),
        (json!({}), ("query.lora_B", "key.lora_B"), "incomplete"),
        (json!({}), ("encoder.layer.1", "projection"), "projection"),
        (
            json!({}),
            ("encoder.layer.1", "other.encoder.layer.2"),
            "twice",
        ),
        (
            json!({}),
            ("encoder.layer", "classifier"),
            "changes nothing",
        ),
        (json!({}), ("layer.2", "layer.3"), "has no encoder.layer.3"),
        (
            json!({}),
            ("intermediate.dense", "attention.self.key"),
            "[72, 40], not [40, 40]",
        ),
    ] {
        let attach = |adapter| {
            open("tiny-xlm-roberta")
                .with_adapter(adapter)
                .map_err(|e| e.to_string())
        };
        let message = variant(settings, renaming)
            .and_then(attach)
            .err()
            .expect(cause);
        assert!(
            message.contains(cause) && message.contains("adapter mine"),
            "{message}"
        );
    }
}

#[test]
fn a_missing_or_cut_file_is_named() {
    for file in ["adapter_config.json", "adapter_model.safetensors"] {
        let folder = copy("adapters/plain");
        let (path, message) = (folder.path().join(file), || {
            Adapter::open(&folder).unwrap_err().to_string()
        });
        fs::write(&path, &fs::read(&path).unwrap()[..100]).unwrap();
        assert!(
            message().contains(file) && message().contains("damaged"),
            "{}",
            message()
        );
        fs::remove_file(&path).unwrap();
        assert!(message().contains(file), "{}", message());
    }
}
