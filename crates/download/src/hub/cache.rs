//! One model's part of huggingface_hub's cache:
//!
//! ```text
//! models--OWNER--NAME/blobs/ETAG              the contents
//!                     snapshots/COMMIT/FILE   a relative link to a blob
//!                     refs/BRANCH             a commit
//!                     .no_exist/COMMIT/FILE   empty: the commit has no such file
//! .locks/models--OWNER--NAME/ETAG.lock
//! ```

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::lock::create_parent;

pub(super) struct Cache {
    model: PathBuf,
    locks: PathBuf,
}

impl Cache {
    pub fn new(root: &Path, model: &str) -> Self {
        let name = format!("models--{}", model.replace('/', "--"));
        Self {
            model: root.join(&name),
            locks: root.join(".locks").join(name),
        }
    }

    pub fn blob(&self, etag: &str) -> PathBuf {
        self.model.join("blobs").join(etag)
    }

    pub fn lock(&self, etag: &str) -> PathBuf {
        self.locks.join(format!("{etag}.lock"))
    }

    pub fn snapshot(&self, commit: &str, file: &str) -> PathBuf {
        self.model.join("snapshots").join(commit).join(file)
    }

    pub fn commit_of(&self, revision: &str) -> Option<String> {
        let text = fs::read_to_string(self.model.join("refs").join(revision)).ok()?;
        Some(text.trim().to_owned())
    }

    pub fn set_commit(&self, revision: &str, commit: &str) -> Result<()> {
        let path = self.model.join("refs").join(revision);
        replace(&path, |draft| fs::write(draft, commit))
    }

    pub fn is_absent(&self, commit: &str, file: &str) -> bool {
        self.absence(commit, file).is_file()
    }

    /// The note only saves a request, so a cache that cannot be written is no error.
    pub fn note_absent(&self, commit: &str, file: &str) {
        replace(&self.absence(commit, file), |draft| fs::write(draft, "")).ok();
    }

    fn absence(&self, commit: &str, file: &str) -> PathBuf {
        self.model.join(".no_exist").join(commit).join(file)
    }

    /// Puts a blob into a snapshot. Where symbolic links are not allowed, the file itself goes there.
    pub fn link(&self, etag: &str, commit: &str, file: &str) -> Result<()> {
        #[cfg(unix)]
        use std::os::unix::fs::symlink;
        #[cfg(windows)]
        use std::os::windows::fs::symlink_file as symlink;

        let up = std::iter::repeat_n("..", 2 + file.matches('/').count());
        let target: PathBuf = up.chain(["blobs", etag]).collect();
        let blob = self.blob(etag);
        replace(&self.snapshot(commit, file), |draft| {
            symlink(&target, draft)
                .or_else(|_| fs::hard_link(&blob, draft))
                .or_else(|_| fs::copy(&blob, draft).map(drop))
        })
    }
}

/// Creates a file under another name first, so that readers see the old one or the new.
fn replace(path: &Path, create: impl Fn(&Path) -> io::Result<()>) -> Result<()> {
    create_parent(path)?;
    let writer = format!("{}-{:?}", std::process::id(), std::thread::current().id());
    let draft = path.with_added_extension(format!("{writer}.tmp"));
    let written = create(&draft).and_then(|()| fs::rename(&draft, path));
    written.map_err(Error::disk(path))
}
