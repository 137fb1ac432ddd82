//! A head's file: its weights in safetensors, with the model and layers that it was trained on.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use half::f16;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use sensedrift_analysis::Vectors;
use sensedrift_encoder::LayerSet;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

const FORMAT: u32 = 1;

/// A projection from standardised vectors to the sense space.
#[derive(Clone)]
pub struct Head {
    pub info: HeadInfo,
    /// A row per output.
    pub weights: Vectors,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeadInfo {
    pub model: String,
    /// Recognises the model under another name, or in a folder.
    pub model_signature: String,
    /// The id of the adapter that the model had, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adapter: Option<String>,
    pub layers: LayerSet,
    pub training_uses: usize,
    /// The terms of the data that it was trained on.
    pub notices: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    checksum: String,
    #[serde(flatten)]
    info: HeadInfo,
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:016x}", xxh3_64(bytes))
}

impl Head {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path)
            .with_context(|| format!("cannot read the head {}", path.display()))?;
        Self::from_bytes(&bytes)
            .with_context(|| format!("{} is damaged, or is not a head", path.display()))
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (_, header) = SafeTensors::read_metadata(bytes)?;
        let json = header
            .metadata()
            .as_ref()
            .and_then(|entries| entries.get("sensedrift"));
        let stored: Stored = serde_json::from_str(json.context("it was not made by train-head")?)?;
        ensure!(
            stored.format <= FORMAT,
            "it needs a later version of sensedrift"
        );

        let tensor = SafeTensors::deserialize(bytes)?.tensor("weights")?;
        let (Dtype::F16, &[(1..), width @ (1..)]) = (tensor.dtype(), tensor.shape()) else {
            bail!("its weights are not a matrix of 16-bit floats");
        };
        ensure!(
            checksum(tensor.data()) == stored.checksum,
            "its weights do not match their checksum"
        );
        let values = tensor
            .data()
            .as_chunks()
            .0
            .iter()
            .map(|bits| f16::from_le_bytes(*bits).to_f32());
        Ok(Self {
            info: stored.info,
            weights: Vectors::new(values.collect(), width),
        })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let data = self.weight_bytes();
        let stored = Stored {
            format: FORMAT,
            checksum: checksum(&data),
            info: self.info.clone(),
        };
        let entries = HashMap::from([("sensedrift".to_owned(), serde_json::to_string(&stored)?)]);
        let tensor = TensorView::new(
            Dtype::F16,
            vec![self.weights.len(), self.weights.width()],
            &data,
        )?;
        Ok(safetensors::serialize(
            [("weights", tensor)],
            Some(entries),
        )?)
    }

    /// Tells this head from any other.
    pub fn id(&self) -> String {
        checksum(&self.weight_bytes())
    }

    fn weight_bytes(&self) -> Vec<u8> {
        self.weights
            .values()
            .iter()
            .flat_map(|&value| f16::from_f32(value).to_le_bytes())
            .collect()
    }
}
