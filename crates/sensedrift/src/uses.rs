//! `sensedrift extract` and `sensedrift embed`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use sensedrift_pipeline::output::Output;
use sensedrift_pipeline::wording::counted;
use sensedrift_pipeline::{embed, reading};

use crate::arguments::RunArgs;

pub(crate) fn extract(args: &RunArgs, out: &mut impl Write) -> Result<()> {
    // Such a folder would be read as these uses from then on, and no longer as the corpus.
    let is_out = |input: &PathBuf| {
        input
            .canonicalize()
            .is_ok_and(|input| args.out.canonicalize().is_ok_and(|out| out == input))
    };
    ensure!(
        !args.inputs.iter().any(is_out),
        "{} is an input: choose another --out",
        args.out.display()
    );
    let output = Output::begin(&args.out, "extract", &[])?;
    let session = args.session();
    let sample = session.install(|| reading::read(&session, &args.inputs()))?;
    sensedrift_corpus::write_uses(&sample, &output.staging())
        .with_context(|| format!("cannot write to {}", args.out.display()))?;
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

pub(crate) fn embed(args: &RunArgs, out: &mut impl Write) -> Result<()> {
    let vectors = counted(
        embed::embed(&args.session(), &args.inputs(), &args.out)? as u64,
        "vector",
    );
    Ok(writeln!(
        out,
        "Wrote {vectors} to {}.",
        args.out.join("vectors.npy").display()
    )?)
}
