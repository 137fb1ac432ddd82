//! Locks.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A lock is poisoned only by a panic, which rayon passes on anyway.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
