//! `sensedrift compare`.

use std::io::Write;

use anyhow::Result;

use super::RunArgs;
use crate::Output;
use crate::compare::RESULT_FILES;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    run: RunArgs,

    #[command(flatten)]
    types: super::type_based::Args,
}

pub(super) fn run(Args { run, types }: &Args, out: &mut impl Write) -> Result<()> {
    if let Some(method) = types.method {
        return super::type_based::run(method, types, run, out);
    }
    Output::check(&run.out, "compare", &RESULT_FILES)?;
    let comparison = crate::compare(&run.session(), &run.inputs())?;
    comparison.save(&run.out)?;
    Ok(super::ranking::write(out, &comparison, &run.out)?)
}
