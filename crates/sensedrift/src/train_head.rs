//! `sensedrift train-head`.

use std::io::Write;

use anyhow::Result;

use sensedrift_pipeline::output::Output;
use sensedrift_pipeline::train::train_head;

use crate::arguments::RunArgs;

const FILE: &str = "head.safetensors";

#[derive(clap::Args)]
#[command(mut_arg("inputs", |arg| arg.help("SemCor's folder, WordNet's dict folder, or use tables with a sense column")))]
pub(crate) struct Args {
    /// How many batches to train on [default: by the amount of data]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    steps: Option<u32>,

    #[command(flatten)]
    run: RunArgs,
}

pub(crate) fn run(Args { run, steps }: &Args, out: &mut impl Write) -> Result<()> {
    // A head is costly and has no natural name, so `--out x.safetensors` names the file itself.
    let named = run
        .out
        .extension()
        .is_some_and(|ending| ending == "safetensors");
    let path = std::path::absolute(if named {
        run.out.clone()
    } else {
        run.out.join(FILE)
    })?;
    let (folder, name) = (
        path.with_file_name(""),
        path.file_name().unwrap_or_default().to_string_lossy(),
    );
    let command = format!("train-head {name}");
    let output = Output::begin(&folder, &command, &[&name])?;

    let head = train_head(
        &run.session(),
        &run.inputs,
        steps.map(|steps| steps as usize),
    )?;
    output.write(&name, |file| Ok(file.write_all(&head.to_bytes()?)?))?;
    output.commit()?;
    Ok(writeln!(
        out,
        "Wrote a head for layers {} of {}. Use it with --head {}",
        head.info.layers,
        head.info.model,
        path.display()
    )?)
}
