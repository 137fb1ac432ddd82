//! Progress reports and cancellation.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Result};

/// How far one pass over the input has come, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// "Reading uses", "Counting words" and the like. `done` starts again with each stage.
    pub stage: &'static str,
    pub done: u64,
    pub total: u64,
}

/// The caller's view of a long read. The default shows nothing and never cancels.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    /// Called from any thread.
    pub progress: &'a (dyn Fn(Progress) + Sync),
    /// Once set, reading ends with [`Error::Cancelled`].
    pub cancel: &'a AtomicBool,
}

impl Default for Watch<'_> {
    fn default() -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self {
            progress: &|_| {},
            cancel: &NEVER,
        }
    }
}

impl Watch<'_> {
    pub(crate) fn check(&self) -> Result<()> {
        if self.cancel.load(Ordering::Relaxed) {
            return Err(Error::Cancelled);
        }
        Ok(())
    }
}
