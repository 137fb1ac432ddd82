//! A sample's vectors in the space that the settings ask for.

mod choice;
mod fitted;
mod spellings;

pub use choice::SpaceChoice;
pub use fitted::{FittedSpace, encode};
