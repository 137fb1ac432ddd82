//! The steps from a model's vectors to a space where distance means a difference of sense.
//!
//! In order: [`Standardiser`], a head's projection (made by [`train_head`]), [`FormCorrection`],
//! [`period_shifts`] and [`denoise`]. All are fitted on background words or on one word's own
//! uses, so a word's vectors do not depend on which other words are compared.

mod denoise;
mod form;
mod head_loss;
mod head_training;
mod period;
mod standard;

pub use denoise::{Smoothing, denoise};
pub use form::{FormCorrection, Forms};
pub use head_training::{LabelledUse, train_head};
pub use period::period_shifts;
pub use standard::{Standardiser, distance_scale};
