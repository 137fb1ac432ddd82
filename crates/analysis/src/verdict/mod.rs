//! How much a word changed, and how sure that is.
//!
//! Uses of one document are not independent, so everything works on permutation [`Units`]. The
//! `test` looks for a difference between any two parts of the time line, the `effect` and the
//! `score` say how large it is, and the `drift` of ordinary words how large it must be to count.
//! The `judge` puts these together, and `mix` asks whether who is speaking explains the result.

mod drift;
mod effect;
mod fdr;
mod features;
mod judge;
mod mix;
mod score;
mod test;
mod units;

pub use drift::Drift;
pub use fdr::{FALSE_DISCOVERY_RATE, permutations_needed, q_values};
pub(crate) use features::within_strata;
pub(crate) use judge::{FIRST_PERMUTATIONS, Judge};
pub use mix::Column;
pub use test::{Sides, Test};
pub use units::{Units, permutation_units};
