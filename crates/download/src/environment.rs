//! Settings from environment variables.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use crate::error::{Error, Result};

/// Where sensedrift keeps downloads other than models: `SENSEDRIFT_DOWNLOADS`, or else
/// `sensedrift-downloads` in the system's cache folder.
pub fn folder() -> Result<PathBuf> {
    let chosen = env::var_os("SENSEDRIFT_DOWNLOADS").filter(|path| !path.is_empty());
    (chosen.map(PathBuf::from))
        .or_else(|| Some(dirs::cache_dir()?.join("sensedrift-downloads")))
        .ok_or_else(|| Error::Setting("there is no home folder: set SENSEDRIFT_DOWNLOADS".into()))
}

/// Whether `HF_HUB_OFFLINE`, or its older name, forbids downloads.
pub fn is_offline() -> bool {
    is_on(&["HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"])
}

/// How long a server may stay silent.
pub(crate) fn stall_timeout() -> Result<Duration> {
    let seconds = match first_set(&["HF_HUB_DOWNLOAD_TIMEOUT"]) {
        None => 0,
        Some(text) => text.trim().parse::<u32>().map_err(|_| {
            Error::Setting(format!(
                "HF_HUB_DOWNLOAD_TIMEOUT is '{text}', not a whole number of seconds"
            ))
        })?,
    };
    // huggingface_hub's default, which it takes for 0 too.
    let seconds = if seconds == 0 { 10 } else { seconds };
    Ok(Duration::from_secs(seconds.into()))
}

/// The first of these variables that is set and not empty.
pub(crate) fn first_set(names: &[&str]) -> Option<String> {
    (names.iter()).find_map(|name| env::var(name).ok().filter(|value| !value.is_empty()))
}

pub(crate) fn is_on(names: &[&str]) -> bool {
    first_set(names)
        .is_some_and(|value| ["1", "on", "yes", "true"].contains(&&*value.to_lowercase()))
}
