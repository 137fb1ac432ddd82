//! A model's JSON files.

use std::fs;
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = fs::read(path).map_err(|error| Error::damaged(path, error))?;
    serde_json::from_slice(&bytes).map_err(|error| Error::damaged(path, error))
}
