//! The steps from a model's vectors to a space where distance means a difference of sense.
//!
//! A [`Space`] takes them in order: [`Standardiser`], a head's projection (made by [`train_head`]),
//! [`period_shifts`] and [`FormCorrection`]. All are fitted on background words, so a word's vectors
//! do not depend on which other words are compared.

mod denoise;
mod fitted;
mod form;
mod head_loss;
mod head_training;
mod period;
mod standard;

pub use denoise::denoised;
pub use fitted::{Background, Space, Steps};
pub use form::{FormCorrection, Forms};
pub use head_loss::LabelledUse;
pub use head_training::train_head;
pub use period::period_shifts;
pub use standard::Standardiser;
