//! Scanning and encoding on other machines.
//!
//! A [`Cluster`](crate::session::Cluster) only carries bytes: it takes each task to some process that calls [`run_task`],
//! and brings the answer back. A task holds all that it needs and has no side effects, so the
//! cluster may run it again after losing a worker.

mod batch;
mod encode;
mod scan;
mod task;

pub(crate) use encode::Encoding;
pub(crate) use scan::read;
pub use task::run_task;
