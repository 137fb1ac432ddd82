//! `sensedrift compare`.

use std::io::Write;

use anyhow::Result;
use sensedrift_pipeline::compare::compare;
use sensedrift_pipeline::result::Comparison;

use crate::arguments::RunArgs;
use crate::ranking;

pub(crate) fn run(args: &RunArgs, out: &mut impl Write) -> Result<()> {
    let (output, session) = (Comparison::output(&args.out)?, args.session());
    let comparison = compare(&session, &args.inputs())?;
    session.install(|| comparison.save(output, sensedrift_report::page(&comparison)))?;
    Ok(ranking::write(out, &comparison, &args.out)?)
}
