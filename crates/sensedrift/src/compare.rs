//! `sensedrift compare` and `sensedrift senses`.

use std::io::Write;

use anyhow::Result;
use sensedrift_corpus::Input;
use sensedrift_pipeline::result::Comparison;
use sensedrift_pipeline::session::Session;

use crate::arguments::RunArgs;
use crate::ranking;

pub(crate) fn run(
    job: fn(&Session, &[Input]) -> Result<Comparison>,
    args: &RunArgs,
    out: &mut impl Write,
) -> Result<()> {
    let (output, session) = (Comparison::output(&args.out)?, args.session());
    let comparison = job(&session, &args.inputs())?;
    session.install(|| comparison.save(output, sensedrift_report::page(&comparison)))?;
    Ok(ranking::write(out, &comparison, &args.out)?)
}
