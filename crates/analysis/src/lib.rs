//! Spaces, measures, clustering and tests of semantic change. No text and no I/O.
//!
//! Everything takes [`Vectors`], one row per use.
//!
//! The default method is the [`procedure`], which takes each [`word`] to its [`findings`]: in a
//! [`space`] where distance means sense, it finds the word's [`senses`] and their [`shares`],
//! reaches a [`verdict`], and dates it on the [`timeline`]. A shift of [`context`] within senses
//! is tested apart.
//! Its tuned constants are the [`calibration`].
//!
//! The literature's methods: [`measures`] of change, their [`clustering`] and its [`bias`],
//! [`labelling`] of scores, [`stats`] against gold data, and the [`usage_graph`] that gold data
//! comes from. [`types`] has the methods with one vector per word.

pub mod bias;
pub mod calibration;
mod cautions;
pub mod clustering;
pub mod context;
mod dating;
mod discoveries;
pub mod findings;
pub mod labelling;
pub mod labels;
mod lifespan;
pub mod measures;
mod neighbours;
mod posterior;
pub mod procedure;
pub mod senses;
pub mod shares;
pub mod space;
pub mod stats;
pub mod timeline;
pub mod types;
pub mod usage_graph;
mod vectors;
pub mod verdict;
pub mod word;

pub use vectors::Vectors;
