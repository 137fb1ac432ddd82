//! Finds the words that changed meaning between periods, and shows how.
//!
//! A [`Session`] holds the [`Settings`] of a run. [`compare()`] takes it from texts to a
//! [`Comparison`], which can be saved and loaded. The steps are open for other analyses:
//!
//! 1. [`Session::read`] gives a sample of uses.
//! 2. [`Model`] is the encoder behind its [`Cache`].
//! 3. [`Embedded`] gives each word's vectors in the space of a [`SpaceChoice`], which may have a
//!    [`Head`] from [`train_head`].
//! 4. [`Output`] writes results safely.
//!
//! A session with a [`Cluster`] does the first two steps on other machines.
//! [`papers`] has the literature's experiments, and [`cli`] the command line.

pub mod cli;
mod cluster;
pub mod compare;
mod embed;
mod head;
mod output;
pub mod papers;
mod report;
mod session;
mod settings;
mod space;
mod train;
mod vectors;

pub use cluster::{Cluster, run_task};
pub use compare::{Comparison, compare};
pub use embed::embed;
pub use head::{Head, HeadInfo};
pub use output::Output;
pub use session::{Cancelled, Monitor, Session, Silent, per_million};
pub use settings::{DEFAULT_MODEL, Settings, SpaceKind};
pub use space::{Embedded, Purpose, SpaceChoice, WordVectors};
pub use train::train_head;
pub use vectors::{Cache, CacheStatus, Model, Work};
