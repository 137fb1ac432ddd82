//! A model with all that was made and tuned for it.

use anyhow::Result;
use clap::ValueEnum;
use sensedrift_analysis::calibration::Calibration;
use sensedrift_encoder::{Adapter, Checkpoint, DownloadWatcher, Pin};
use serde::{Deserialize, Serialize};

use crate::head::Head;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum PresetName {
    /// XLM-R base, fine-tuned on senses
    #[default]
    Quick,
    /// XLM-R large, fine-tuned on senses: three times as slow, and a download of 2.2 GB
    Accurate,
}

pub struct Preset {
    /// Its name, its revision and the SHA-256 of its files.
    pub model: Pin,
    /// The contents of `adapter_config.json` and `adapter_model.safetensors`.
    adapter: [&'static [u8]; 2],
    /// The head's file, which also names the layers that it reads.
    head: &'static [u8],
    pub calibration: Calibration,
}

const TOKENISER: (&str, &str) = (
    "tokenizer.json",
    "a898ea75433890f6610f4e470b8ebeb0c21dce5c8dd61f892eb09eb5919d2e2c",
);

const QUICK: Preset = Preset {
    model: Pin {
        name: "FacebookAI/xlm-roberta-base",
        revision: "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
        files: &[
            (
                "config.json",
                "d66ed8cd4f2a93b358c245e50736fa389ed4f35c0bae7aad0b32abb20c62b579",
            ),
            TOKENISER,
            (
                "model.safetensors",
                "6fd4797bc397c3b8b55d6bb5740366b57e6a3ce91c04c77f22aafc0c128e6feb",
            ),
        ],
    },
    adapter: [
        include_bytes!("../presets/quick/adapter_config.json"),
        include_bytes!("../presets/quick/adapter_model.safetensors"),
    ],
    head: include_bytes!("../presets/quick/head.safetensors"),
    calibration: Calibration::DEFAULT,
};

const ACCURATE: Preset = Preset {
    model: Pin {
        name: "FacebookAI/xlm-roberta-large",
        revision: "c23d21b0620b635a76227c604d44e43a9f0ee389",
        files: &[
            (
                "config.json",
                "ec7c3a99c58a38ebb702a2297f1c4586944e841b5eb29d201ff87e0f9c9abe0e",
            ),
            TOKENISER,
            (
                "model.safetensors",
                "2dfa19f172412917cab174da04b46e2134811b723666965fd0aabd97caa6e23b",
            ),
        ],
    },
    adapter: [
        include_bytes!("../presets/accurate/adapter_config.json"),
        include_bytes!("../presets/accurate/adapter_model.safetensors"),
    ],
    head: include_bytes!("../presets/accurate/head.safetensors"),
    // Its uses need less denoising than those of `quick`, and lie half as far apart again.
    calibration: Calibration {
        bandwidth: 0.06,
        sense_cut: 0.1,
        sense_gap: 0.085,
        ..Calibration::DEFAULT
    }
    .scaled_to(0.375),
};

impl PresetName {
    pub fn preset(self) -> Preset {
        match self {
            Self::Quick => QUICK,
            Self::Accurate => ACCURATE,
        }
    }
}

impl Preset {
    pub fn head(&self) -> Result<Head> {
        Head::from_bytes(self.head)
    }

    pub fn adapter(&self) -> Result<Adapter> {
        Ok(Adapter::from_bytes(
            "the built-in adapter",
            self.adapter[0],
            self.adapter[1],
        )?)
    }
}

fn all() -> impl Iterator<Item = Preset> {
    PresetName::value_variants()
        .iter()
        .map(|name| name.preset())
}

/// A preset's model comes at its pinned revision, unless the name has another.
pub(crate) fn open_model(name: &str, watcher: Option<DownloadWatcher>) -> Result<Checkpoint> {
    let pins: Vec<Pin> = all().map(|preset| preset.model).collect();
    Ok(Checkpoint::open_with_pins(name, &pins, watcher)?)
}

/// The preset that is made for a model, whatever its name or place, with its head.
pub(crate) fn made_for(checkpoint: &Checkpoint) -> Result<Option<(Preset, Head)>> {
    for preset in all() {
        let head = preset.head()?;
        if checkpoint.has_signature(&head.info.model_signature)? {
            return Ok(Some((preset, head)));
        }
    }
    Ok(None)
}

/// The built-in adapter with this id, if there is one.
pub(crate) fn built_in_adapter(id: &str) -> Result<Option<Adapter>> {
    let adapters = all()
        .map(|preset| preset.adapter())
        .collect::<Result<Vec<_>>>()?;
    Ok(adapters.into_iter().find(|adapter| adapter.id() == id))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_head_names_its_own_model_and_adapter() {
        for preset in all() {
            let info = preset.head().unwrap().info;
            assert_eq!(info.model, preset.model.name);
            assert_eq!(info.adapter.unwrap(), preset.adapter().unwrap().id());
        }
    }
}
