//! The way in, for use tables and corpora alike.

use crate::error::Result;
use crate::input::Input;
use crate::options::ReadOptions;
use crate::sample::Sample;
use crate::scan::Scan;
use crate::watch::Watch;
use crate::{listing, uses};

/// Reads use tables or corpora, whichever `inputs` hold, on the current rayon pool.
pub fn read(inputs: &[Input], options: &ReadOptions, watch: &Watch) -> Result<Sample> {
    let listing = listing::Listing::new(inputs, options, watch)?;
    if uses::are_use_tables(&listing, inputs, options)? {
        return uses::read(listing, inputs, options, watch);
    }
    Scan::of_listing(listing, inputs, options, watch)?.run(inputs, watch)
}
