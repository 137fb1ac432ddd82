//! A model with all that was made and tuned for it.

use anyhow::Result;
use sensedrift_analysis::calibration::Calibration;

use crate::head::Head;

pub struct Preset {
    pub model: &'static str,
    /// The head's file, which also names the layers that it reads.
    head: &'static [u8],
    pub calibration: Calibration,
}

pub const DEFAULT: Preset = Preset {
    model: "FacebookAI/xlm-roberta-base",
    head: include_bytes!("../heads/xlm-roberta-base.safetensors"),
    calibration: Calibration::DEFAULT,
};

impl Preset {
    pub fn head(&self) -> Result<Head> {
        Head::from_bytes(self.head)
    }
}
