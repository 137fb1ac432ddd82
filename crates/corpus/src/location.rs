//! Where a file's bytes are.

use std::ops::Deref;
use std::path::{Path, PathBuf};

/// A file to read.
pub(crate) struct Location(PathBuf);

impl From<&Path> for Location {
    fn from(path: &Path) -> Self {
        Self(path.to_owned())
    }
}

impl Deref for Location {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}
