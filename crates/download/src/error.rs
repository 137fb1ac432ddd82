//! What can go wrong in fetching a file.

use std::io;
use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{file} is not cached, and HF_HUB_OFFLINE is set")]
    Offline { file: String },
    /// A failure that may pass, and so is tried again.
    #[error("downloading {url} failed ({reason}). Check the network connection")]
    Network { url: String, reason: String },
    #[error("downloading {url} failed: {reason}")]
    Refused { url: String, reason: String },
    #[error("{url} is not the expected file: its SHA-256 is {found}, not {expected}")]
    WrongHash {
        url: String,
        expected: String,
        found: String,
    },
    #[error("cannot write {}: {cause}", path.display())]
    Disk { path: PathBuf, cause: io::Error },
    #[error("{0}")]
    Setting(String),
}

impl Error {
    pub(crate) fn network(url: &str, reason: impl ToString) -> Self {
        let (url, reason) = (without_password(url), reason.to_string());
        Self::Network { url, reason }
    }

    pub(crate) fn refused(url: &str, reason: impl ToString) -> Self {
        let (url, reason) = (without_password(url), reason.to_string());
        Self::Refused { url, reason }
    }

    pub(crate) fn disk(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Disk {
            path: path.to_owned(),
            cause,
        }
    }
}

/// Messages get pasted into bug reports, and a mirror's address may hold a login.
pub(crate) fn without_password(url: &str) -> String {
    let authority = url.split('/').nth(2).unwrap_or_default();
    match authority.rfind('@') {
        Some(end) => url.replacen(&authority[..=end], "", 1),
        None => url.to_owned(),
    }
}
