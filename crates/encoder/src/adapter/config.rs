//! PEFT's `adapter_config.json`.
//!
//! `target_modules`, `layers_to_transform`, `bias` and `modules_to_save` need no reading: they
//! chose which tensors were saved, and every saved tensor is used.

use fancy_regex::Regex;
use serde::Deserialize;
use serde_json::{Map, Value};

/// Variants that are more than a sum with the stored weights.
const UNSUPPORTED: [&str; 4] = [
    "alora_invocation_tokens",
    "layer_replication",
    "target_parameters",
    "trainable_token_indices",
];

/// PEFT switches a variant on with a key `use_*` or `*_config`, so unknown ones are refused.
/// These are handled, or matter only in training.
const UNDERSTOOD: [&str; 9] = [
    "use_dora",
    "use_rslora",
    "astra_config",
    "corda_config",
    "eva_config",
    "loftq_config",
    "lora_ga_config",
    "megatron_config",
    "runtime_config",
];

/// The others, such as PiSSA, subtract their first value from the model's weights.
const PLAIN_INITIALISATIONS: [&str; 5] = ["gaussian", "eva", "orthogonal", "mica", "nora"];

#[derive(Deserialize)]
pub(super) struct Config {
    pub base_model_name_or_path: Option<String>,
    #[serde(default)]
    pub use_dora: bool,
    #[serde(default)]
    use_rslora: bool,
    r: f64,
    lora_alpha: f64,
    rank_pattern: Option<Map<String, Value>>,
    alpha_pattern: Option<Map<String, Value>>,
}

impl Config {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |error| format!("its adapter_config.json is damaged: {error}");
        let json: Map<String, Value> = serde_json::from_slice(bytes).map_err(damaged)?;
        for (key, value) in &json {
            let is_variant = key.starts_with("use_") || key.ends_with("_config");
            let is_supported = match (key.as_str(), value.as_str()) {
                ("peft_type", kind) => kind == Some("LORA"),
                ("init_lora_weights", Some(method)) => PLAIN_INITIALISATIONS.contains(&method),
                (key, _) if UNDERSTOOD.contains(&key) => true,
                (key, _) => !(is_set(value) && (is_variant || UNSUPPORTED.contains(&key))),
            };
            if !is_supported {
                return Err(format!(
                    "\"{key}\": {value} is not supported. Merge it into its model with PEFT's \
                     merge_and_unload, and use that model"
                ));
            }
        }
        serde_json::from_value(json.into()).map_err(damaged)
    }

    /// What multiplies the product of a module's matrices, which have this rank.
    pub fn scaling(&self, module: &str, rank: usize) -> Result<f32, String> {
        let stated = look_up(&self.rank_pattern, module)?.unwrap_or(self.r);
        if stated != rank as f64 || rank == 0 {
            return Err(format!(
                "{module} has rank {rank}, but adapter_config.json says {stated}"
            ));
        }
        let alpha = look_up(&self.alpha_pattern, module)?.unwrap_or(self.lora_alpha);
        Ok((alpha
            / if self.use_rslora {
                stated.sqrt()
            } else {
                stated
            }) as f32)
    }
}

fn is_set(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::Array(items) => !items.is_empty(),
        _ => true,
    }
}

/// The value of the first pattern that matches the module's last parts, as in `get_pattern_key`.
fn look_up(patterns: &Option<Map<String, Value>>, module: &str) -> Result<Option<f64>, String> {
    for (pattern, value) in patterns.iter().flatten() {
        let bad = || format!("the pattern \"{pattern}\": {value} cannot be read");
        let matches =
            Regex::new(&format!(r"^(.*\.)?({pattern})$")).and_then(|regex| regex.is_match(module));
        if matches.map_err(|_| bad())? {
            return value.as_f64().map(Some).ok_or_else(bad);
        }
    }
    Ok(None)
}
