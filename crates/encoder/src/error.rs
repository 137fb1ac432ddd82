//! What can go wrong in loading or running a model.

use std::fmt::Display;
use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot get the model {model}: {reason}")]
    Unavailable { model: String, reason: String },
    #[error("{0} is not supported: the model must be a BERT, RoBERTa or XLM-R checkpoint")]
    Unsupported(String),
    #[error("the model file {} is damaged: {reason}", path.display())]
    Damaged { path: PathBuf, reason: String },
    #[error("cannot use the adapter {adapter}: {reason}")]
    Adapter { adapter: String, reason: String },
    #[error("{0}")]
    BadRequest(String),
    #[error("{0}")]
    Device(String),
}

impl Error {
    pub(crate) fn unavailable(model: &str, reason: impl Display) -> Self {
        Self::Unavailable {
            model: model.into(),
            reason: reason.to_string(),
        }
    }

    pub(crate) fn adapter(adapter: &str, reason: String) -> Self {
        Self::Adapter {
            adapter: adapter.into(),
            reason,
        }
    }

    pub(crate) fn damaged(path: &Path, reason: impl Display) -> Self {
        Self::Damaged {
            path: path.to_owned(),
            reason: reason.to_string(),
        }
    }
}
