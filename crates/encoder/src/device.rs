//! Where the model runs.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Device {
    #[default]
    Cpu,
    /// An NVIDIA GPU, by its number.
    Cuda(usize),
    /// An Apple GPU.
    Metal,
    /// The GPU back end on the processor. It is slow, and there for testing.
    CandleCpu,
}

impl Device {
    /// Fails if this program was built without the device's Cargo feature.
    pub fn check(self) -> Result<()> {
        let feature = match self {
            Self::Cuda(_) if !cfg!(feature = "cuda") => "cuda",
            Self::Metal if !cfg!(feature = "metal") => "metal",
            Self::CandleCpu if !cfg!(feature = "candle") => "candle",
            _ => return Ok(()),
        };
        Err(Error::Device(format!(
            "this build cannot use the device {self}: install it again with --features {feature}"
        )))
    }
}

impl FromStr for Device {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_lowercase().as_str() {
            "cpu" => Ok(Self::Cpu),
            "cuda" => Ok(Self::Cuda(0)),
            // PyTorch's name for it.
            "metal" | "mps" => Ok(Self::Metal),
            "candle-cpu" => Ok(Self::CandleCpu),
            other => (other.strip_prefix("cuda:"))
                .and_then(|number| number.parse().ok())
                .map(Self::Cuda)
                .ok_or_else(|| {
                    format!("'{text}' is not a device: write cpu, cuda, cuda:1 or metal")
                }),
        }
    }
}

impl fmt::Display for Device {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Cpu => out.pad("cpu"),
            Self::Cuda(number) => write!(out, "cuda:{number}"),
            Self::Metal => out.pad("metal"),
            Self::CandleCpu => out.pad("candle-cpu"),
        }
    }
}
