//! Lets one process at a time fetch a file. It is an `flock`, as huggingface_hub takes, so it
//! ends with its process and is never stale.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::Path;
use std::thread;
use std::time::Duration;

use crate::error::{Error, Result};

/// Waits as long as it takes, calling `waiting` now and then. The lock lasts until the file is
/// dropped. There is none on a file system without locks, as on some clusters.
pub(crate) fn acquire(path: &Path, waiting: impl Fn()) -> Result<Option<File>> {
    create_parent(path)?;
    loop {
        // Opened anew each time, as Python's holder may delete the file on leaving. Reading is
        // enough for a lock that another user created.
        let file = File::options().append(true).create(true).open(path);
        let file = file.or_else(|error| File::open(path).or(Err(error)));
        let file = file.map_err(Error::disk(path))?;
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::WouldBlock) => waiting(),
            Err(TryLockError::Error(error)) if error.kind() == ErrorKind::Unsupported => {
                return Ok(None);
            }
            Err(TryLockError::Error(error)) => return Err(Error::disk(path)(error)),
        }
        thread::sleep(Duration::from_millis(100));
    }
}

pub(crate) fn create_parent(path: &Path) -> Result<()> {
    let parent = path.parent().unwrap_or(path);
    fs::create_dir_all(parent).map_err(Error::disk(parent))
}
