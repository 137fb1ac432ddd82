//! The shape of a model, from its `config.json`.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::json::read_json;

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Config {
    pub hidden_size: usize,
    pub intermediate_size: usize,
    pub num_hidden_layers: usize,
    pub num_attention_heads: usize,
    max_position_embeddings: usize,
    #[serde(default = "bert_epsilon")]
    pub layer_norm_eps: f32,
    vocab_size: usize,
    bos_token_id: Option<u32>,
    eos_token_id: Option<u32>,
    #[serde(skip)]
    pub activation: Activation,
    /// RoBERTa numbers positions from just past its padding id.
    #[serde(skip)]
    pub first_position: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Activation {
    #[default]
    Gelu,
    TanhGelu,
    Relu,
}

fn bert_epsilon() -> f32 {
    1e-12
}

impl Config {
    pub fn read(path: &Path) -> Result<Self> {
        let json: Value = read_json(path)?;
        let text = |key: &str, default| json[key].as_str().unwrap_or(default);
        let unsupported = |what, name| Err(Error::Unsupported(format!("the {what} '{name}'")));

        // The earliest BERT checkpoints name no type.
        let first_position = match text("model_type", "bert") {
            "bert" => 0,
            "roberta" | "xlm-roberta" | "camembert" => {
                (json["pad_token_id"].as_u64().unwrap_or(1) as usize).saturating_add(1)
            }
            other => return unsupported("architecture", other),
        };
        let activation = match text("hidden_act", "gelu") {
            "gelu" => Activation::Gelu,
            "gelu_new" | "gelu_pytorch_tanh" => Activation::TanhGelu,
            "relu" => Activation::Relu,
            other => return unsupported("activation", other),
        };
        match text("position_embedding_type", "absolute") {
            "absolute" => {}
            other => return unsupported("position embedding", other),
        }
        if json["is_decoder"] == true {
            return unsupported("architecture", "decoder");
        }

        let sizes = Self::deserialize(&json).map_err(|error| Error::damaged(path, error))?;
        let config = Self {
            activation,
            first_position,
            ..sizes
        };
        let counts = [
            config.hidden_size,
            config.intermediate_size,
            config.num_hidden_layers,
        ];
        let sound = counts.iter().all(|count| (1..=1 << 16).contains(count))
            && config
                .hidden_size
                .is_multiple_of(config.num_attention_heads)
            && config.vocab_size > 0
            && config.max_position_embeddings > first_position.saturating_add(2);
        if !sound {
            return Err(Error::damaged(path, "its sizes do not fit together"));
        }
        Ok(config)
    }

    /// A fixed input of arbitrary pieces. Vocabularies list common pieces early, so ids that are
    /// spread evenly on a log scale come about as often as they do in text.
    pub fn probe(&self) -> Vec<u32> {
        let length = self.max_pieces().min(96) - 2;
        let (first, last) = (
            self.vocab_size.min(5) as f64,
            self.vocab_size.min(30_000) as f64,
        );
        let piece = |index: usize| {
            (first * (last / first).powf((index as f64 * 0.618_034).fract())) as u32 - 1
        };
        let [opening, closing] = [self.bos_token_id, self.eos_token_id].map(|id| [id.unwrap_or(0)]);
        opening
            .into_iter()
            .chain((0..length).map(piece))
            .chain(closing)
            .collect()
    }

    /// The longest input, opening and closing pieces included.
    pub fn max_pieces(&self) -> usize {
        self.max_position_embeddings - self.first_position
    }
}
