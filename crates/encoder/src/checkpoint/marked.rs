//! Recognises models that read a marked target, and reads their sentence-transformers files.

use std::path::Path;

use serde_json::Value;

use crate::checkpoint::source::Source;
use crate::error::{Error, Result};
use crate::json::read_json;

/// What XL-LEXEME and XL-DURel were trained with.
const USUAL_MAX_PIECES: usize = 128;

/// Whether the model is one of those known to take the markers.
pub(super) fn is_named_as_marked(folder: &Path) -> bool {
    // In the Hugging Face cache, the name is two folders up.
    let named = match folder.parent() {
        Some(parent) if parent.ends_with("snapshots") => parent.parent().unwrap_or(parent),
        _ => folder,
    };
    let name = named.file_name().unwrap_or_default().to_string_lossy();
    let name = name.to_lowercase().replace(['-', '_'], "");
    ["xllexeme", "xldurel"]
        .iter()
        .any(|known| name.contains(known))
}

/// The longest input that the model is meant for. Fails if its vector is not a plain mean.
pub(super) fn max_pieces(source: &Source) -> Result<usize> {
    let read = |name: &str| -> Result<Value> {
        Ok(source
            .parse_if_present(&[name], read_json)?
            .unwrap_or_default())
    };
    for module in read("modules.json")?.as_array().into_iter().flatten() {
        let text = |key: &str| module[key].as_str().unwrap_or_default();
        let is_plain = match text("type").rsplit('.').next() {
            Some("Transformer" | "Normalize") => true,
            Some("Pooling") => is_mean(&read("1_Pooling/config.json")?),
            _ => false,
        };
        if !is_plain {
            return Err(Error::BadRequest(format!(
                "the model's vector is not the mean of its pieces: {} is not supported",
                text("path")
            )));
        }
    }
    let stated = read("sentence_bert_config.json")?["max_seq_length"].as_u64();
    Ok(stated.map_or(USUAL_MAX_PIECES, |pieces| pieces.max(8) as usize))
}

fn is_mean(pooling: &Value) -> bool {
    let mut entries = pooling.as_object().into_iter().flatten();
    entries.all(|(key, value)| match key.as_str() {
        "pooling_mode" => value == "mean",
        "pooling_mode_mean_tokens" => value == true,
        other => !(other.starts_with("pooling_mode_") && value == true),
    })
}
