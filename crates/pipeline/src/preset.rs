//! A model with all that was made and tuned for it.

use anyhow::Result;
use sensedrift_analysis::calibration::Calibration;
use sensedrift_encoder::{Checkpoint, DownloadWatcher, Pin};

use crate::head::Head;

pub struct Preset {
    /// Its name, its revision and the SHA-256 of its files.
    pub model: Pin,
    /// The head's file, which also names the layers that it reads.
    head: &'static [u8],
    pub calibration: Calibration,
}

pub const DEFAULT: Preset = Preset {
    model: Pin {
        name: "FacebookAI/xlm-roberta-base",
        revision: "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
        files: &[
            (
                "config.json",
                "d66ed8cd4f2a93b358c245e50736fa389ed4f35c0bae7aad0b32abb20c62b579",
            ),
            (
                "tokenizer.json",
                "a898ea75433890f6610f4e470b8ebeb0c21dce5c8dd61f892eb09eb5919d2e2c",
            ),
            (
                "model.safetensors",
                "6fd4797bc397c3b8b55d6bb5740366b57e6a3ce91c04c77f22aafc0c128e6feb",
            ),
        ],
    },
    head: include_bytes!("../heads/xlm-roberta-base.safetensors"),
    calibration: Calibration::DEFAULT,
};

impl Preset {
    pub fn head(&self) -> Result<Head> {
        Head::from_bytes(self.head)
    }
}

/// A preset's model comes at its pinned revision, unless the name has another.
pub(crate) fn open_model(name: &str, watcher: Option<DownloadWatcher>) -> Result<Checkpoint> {
    Ok(Checkpoint::open_with_pins(name, &[DEFAULT.model], watcher)?)
}
