//! `sensedrift extract` and `sensedrift embed`.

use std::io::Write;

use anyhow::Result;

use super::RunArgs;
use crate::Output;
use crate::session::counted;

pub(super) fn extract(args: &RunArgs, out: &mut impl Write) -> Result<()> {
    Output::check(&args.out, "extract", &[])?;
    let session = args.session();
    let sample = session.install(|| session.read(&args.inputs()))?;
    let output = Output::begin(&args.out, "extract")?;
    sensedrift_corpus::write_uses(&sample, &output.staging())?;
    output.commit()?;
    let uses = counted(
        sample.words.iter().map(|word| word.uses.len() as u64).sum(),
        "use",
    );
    let words = counted(sample.words.len() as u64, "word");
    Ok(writeln!(
        out,
        "Wrote {uses} of {words} to {}.",
        args.out.display()
    )?)
}

pub(super) fn embed(args: &RunArgs, out: &mut impl Write) -> Result<()> {
    let vectors = counted(
        crate::embed(&args.session(), &args.inputs(), &args.out)? as u64,
        "vector",
    );
    Ok(writeln!(
        out,
        "Wrote {vectors} to {}.",
        args.out.join("vectors.npy").display()
    )?)
}
