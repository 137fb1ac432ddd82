//! The library behind sensedrift: it joins the readers, the encoder and the analysis.
//!
//! A [`session`] holds the [`settings`] of a run. [`compare`] takes it from texts to a [`result`],
//! whatever the method, and that lays itself out as [`table`]s and is saved through an [`output`].
//! The steps are open for other analyses:
//!
//! 1. [`reading`] gives a sample of uses.
//! 2. The [`model`] is the encoder behind its [`cache`], and a [`preset`] names one.
//! 3. [`vectors`] stores what it gives for a sample.
//! 4. A [`space`] is fitted to those, perhaps with a [`head`] from [`train`].
//!
//! With a [`cluster`], the first two steps run on other machines.

pub mod cache;
pub mod cluster;
pub mod compare;
mod content_words;
mod context_shift;
mod context_words;
mod contextual;
pub mod embed;
pub mod factors;
mod given;
pub mod head;
mod looks;
pub mod model;
pub mod output;
mod places;
pub mod preset;
pub mod reading;
pub mod result;
pub mod session;
pub mod settings;
pub mod space;
mod synonyms;
pub mod table;
pub mod train;
pub mod type_based;
pub mod type_options;
mod unscored;
pub mod vectors;
pub mod wording;
