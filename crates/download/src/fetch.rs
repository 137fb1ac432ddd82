//! One URL to one path.

use std::path::Path;

use crate::client::Client;
use crate::environment::is_offline;
use crate::error::{Error, Result};
use crate::transfer::{Progress, Transfer};

/// Makes sure that `path` holds the file at `url`, whose SHA-256 in hexadecimal is `sha256`.
///
/// A file that is there already was checked when it came, and is not read again: give each
/// version its own path. Folders are created as needed. Offline, a missing file is an error.
pub fn fetch(url: &str, path: &Path, sha256: &str, progress: Progress) -> Result<()> {
    if path.is_file() {
        return Ok(());
    }
    if is_offline() {
        let file = path.display().to_string();
        return Err(Error::Offline { file });
    }
    let transfer = Transfer {
        client: &Client::new(None)?,
        url,
        path,
        sha256: Some(sha256),
        size: None,
        progress,
    };
    let lock = transfer.lock(&path.with_added_extension("lock"))?;
    if path.is_file() {
        return Ok(());
    }
    transfer.run(lock.is_some())
}
