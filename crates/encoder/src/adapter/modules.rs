//! Sorts an adapter's tensors by the module of the model that each one changes.

use std::collections::BTreeMap;

use crate::adapter::config::Config;
use crate::adapter::update::Update;
use crate::tensors::{Tensor, Tensors, are_sound};

/// Modules that read the encoder's output, and so cannot change the vectors.
const HEADS: [&str; 6] = [
    "pooler",
    "classifier",
    "score",
    "qa_outputs",
    "lm_head",
    "cls",
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Down,
    Up,
    UpBias,
    EmbeddingDown,
    EmbeddingUp,
    Magnitudes,
    Weight,
    Bias,
}

/// How a tensor's name ends, the longer of two like endings first.
const ENDINGS: [(&str, Role); 11] = [
    (".lora_A.weight", Role::Down),
    (".lora_B.weight", Role::Up),
    (".lora_B.bias", Role::UpBias),
    (".lora_embedding_A", Role::EmbeddingDown),
    (".lora_embedding_B", Role::EmbeddingUp),
    (".lora_magnitude_vector", Role::Magnitudes),
    (".lora_magnitude_vector.weight", Role::Magnitudes),
    (".base_layer.weight", Role::Weight),
    (".base_layer.bias", Role::Bias),
    (".weight", Role::Weight),
    (".bias", Role::Bias),
];

#[derive(Default)]
pub(super) struct Module {
    /// Its name in the model that was trained, which the configuration's patterns refer to.
    trained_name: String,
    tensors: BTreeMap<Role, Tensor>,
}

/// Keyed by the names that `BertModel` gives its modules.
pub(super) fn sort(tensors: &Tensors) -> Result<BTreeMap<String, Module>, String> {
    let mut modules = BTreeMap::<_, Module>::new();
    for (key, tensor) in tensors {
        let name = key.strip_prefix("base_model.model.").unwrap_or(key);
        if is_idle(key, tensors) {
            continue;
        }
        let unknown = || format!("its tensor {key} is of a kind that is not supported");
        let split = |&(ending, role): &(&str, Role)| Some((name.strip_suffix(ending)?, role));
        let (trained_name, role) = ENDINGS.iter().find_map(split).ok_or_else(unknown)?;
        let bare = without_prefix(trained_name).ok_or_else(unknown)?;
        let module = modules.entry(bare.to_owned()).or_default();
        module.trained_name = trained_name.into();
        if module.tensors.insert(role, tensor.clone()).is_some() {
            return Err(format!("it changes {bare} twice, as if for two models"));
        }
    }
    Ok(modules)
}

/// Whether a tensor has no say in the vectors.
fn is_idle(key: &str, tensors: &Tensors) -> bool {
    // With `bias="all"`, a module that is trained whole has its bias saved twice, and once untrained.
    let twin = key.replace(".modules_to_save.", ".");
    let is_spare =
        key.contains(".original_module.") || (twin != key && tensors.contains_key(&twin));
    is_spare || key.ends_with(".position_ids") || key.split('.').any(|part| HEADS.contains(&part))
}

/// Drops whatever wrapped the encoder in training, such as `roberta.` or `0.auto_model.`.
fn without_prefix(name: &str) -> Option<&str> {
    let starts = [0]
        .into_iter()
        .chain(name.match_indices('.').map(|(dot, _)| dot + 1));
    let mut tails = starts.map(|start| &name[start..]);
    tails.find(|tail| tail.starts_with("encoder.layer.") || tail.starts_with("embeddings."))
}

impl Module {
    /// Its tensors that were trained whole, with their names in the module.
    pub fn replacements(&self) -> impl Iterator<Item = (&'static str, Tensor)> {
        let parts = [("weight", Role::Weight), ("bias", Role::Bias)].into_iter();
        parts.filter_map(|(part, role)| Some((part, self.tensors.get(&role)?.clone())))
    }

    /// Its low-rank updates, with the names in the module of the tensors that they update.
    pub fn updates(&self, config: &Config) -> Result<Vec<(&'static str, Update)>, String> {
        use Role::{Down, EmbeddingDown, EmbeddingUp, Magnitudes, Up, UpBias, Weight};

        let name = &self.trained_name;
        let (roles, tensors): (Vec<Role>, Vec<_>) = self.tensors.range(..Weight).unzip();
        let is_embedding = match (&roles[..], config.use_dora) {
            ([], _) => return Ok(Vec::new()),
            ([Down, Up] | [Down, Up, UpBias], false) | ([Down, Up, Magnitudes], true) => false,
            ([EmbeddingDown, EmbeddingUp], false) => true,
            ([EmbeddingDown, EmbeddingUp, ..], true) => {
                return Err(format!(
                    "DoRA on an embedding, here {name}, is not supported"
                ));
            }
            _ => {
                return Err(format!(
                    "the tensors of {name} are incomplete, or unlike use_dora"
                ));
            }
        };
        let misshapen = || format!("the tensors of {name} do not fit together");
        let (rank, inputs, outputs) = match (&tensors[0].shape[..], &tensors[1].shape[..]) {
            (&[rank, inputs], &[outputs, same]) if rank == same => (rank, inputs, outputs),
            _ => return Err(misshapen()),
        };
        if tensors
            .get(2)
            .is_some_and(|vector| vector.shape != [outputs])
        {
            return Err(misshapen());
        }

        let scaling = config.scaling(name, rank)?;
        let values = |tensor: &Tensor| tensor.values().map_err(|error| error.to_string());
        let (down, mut up) = (values(tensors[0])?, values(tensors[1])?);
        up.iter_mut().for_each(|value| *value *= scaling);
        if !are_sound(&up) {
            return Err(format!("the alpha of {name} is far too large"));
        }
        // An embedding has a row for each input, and a dense layer for each output.
        let (shape, left, right) = match is_embedding {
            true => (
                vec![inputs, outputs],
                transpose(&down, inputs),
                transpose(&up, rank),
            ),
            false => (vec![outputs, inputs], up, down),
        };
        let optional = |role| self.tensors.get(&role).map(values).transpose();
        let magnitudes = optional(Magnitudes)?;
        let bias = optional(UpBias)?.map(|bias| Update {
            shape: vec![outputs],
            rank: 1,
            left: vec![scaling],
            right: bias,
            magnitudes: None,
        });
        let weight = Update {
            shape,
            rank,
            left,
            right,
            magnitudes,
        };
        Ok([("weight", weight)]
            .into_iter()
            .chain(bias.map(|bias| ("bias", bias)))
            .collect())
    }
}

fn transpose(values: &[f32], width: usize) -> Vec<f32> {
    let column = |column| values.iter().skip(column).step_by(width).copied();
    (0..width).flat_map(column).collect()
}
