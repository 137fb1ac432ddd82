//! How much a word changed between two periods, and how sure that is.
//!
//! The effect (see `features`) is a divergence between the periods' histograms over soft senses.
//! The test looks for any difference at all, which it finds on less evidence. Both leave out pairs
//! of uses from one document, and are compared with documents dealt out to the periods at random.

mod drift;
mod evidence;
mod fdr;
mod features;
mod permutation;
mod units;

pub use drift::{Drift, WordDrift};
pub use evidence::{Evidence, PairTest};
pub use fdr::{FALSE_DISCOVERY_RATE, permutations_needed, q_values};
pub use units::{PeriodUses, permutation_units};
