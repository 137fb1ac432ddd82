//! `sensedrift bias`, `sweep` and `diacr-ita`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use sensedrift_analysis::clustering::Algorithm;
use sensedrift_analysis::labelling::Labelling;
use sensedrift_corpus::{Input, Preprocess};
use sensedrift_encoder::LayerSet;

use sensedrift_papers::{self as papers, BIAS_FILES, Clustering, SweepInput, SweepOptions, TABLES};
use sensedrift_pipeline::output::Output;
use sensedrift_report::{bias_page, sweep_page};

use crate::arguments::RunArgs;

#[derive(clap::Args)]
pub(crate) struct BiasArgs {
    /// The clusters to test [default: senses in the sense space, else ward]
    #[arg(long, value_enum)]
    clustering: Option<Clustering>,

    #[command(flatten)]
    run: RunArgs,
}

/// The papers read whole contexts and compare raw vectors.
fn as_in_the_papers(arg: clap::Arg) -> clap::Arg {
    match arg.get_id().as_str() {
        "window" => arg.default_value("full"),
        "space" => arg
            .default_value("raw")
            .help("Where distances are measured: raw or standard")
            .hide_possible_values(true),
        _ => arg,
    }
}

#[derive(clap::Args)]
// A sweep takes lists under the names of these two settings.
#[command(mut_args(as_in_the_papers), mut_arg("layers", |arg| arg.long("single-layers")), mut_arg("preprocess", |arg| arg.long("single-preprocess")))]
pub(crate) struct SweepArgs {
    /// Gold scores, as for evaluate [default: from the input's gold clusters]
    #[arg(long, value_name = "FILE|DIR")]
    gold: Option<PathBuf>,

    /// Another data set with gold clusters, and its model, for the same tables
    #[arg(long, num_args = 2, value_names = ["DATASET", "MODEL"])]
    with: Vec<String>,

    /// The layer sets to try [default: 1,12,1+12,1-4,9-12]
    #[arg(long = "layers", value_name = "SETS", value_delimiter = ',')]
    layer_sets: Vec<LayerSet>,

    /// The inputs to try [default: token,lemma,toklem]
    #[arg(
        long = "preprocess",
        value_name = "NAMES",
        value_enum,
        value_delimiter = ','
    )]
    preprocessings: Vec<Preprocess>,

    /// How to cluster
    #[arg(long, value_name = "ward|kmeans", default_value_t)]
    clustering: Algorithm,

    /// The tables to print; all are saved
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = TABLES, default_value = "1,2,3,4")]
    table: Vec<String>,

    #[command(flatten)]
    run: RunArgs,
}

#[derive(clap::Args)]
#[command(mut_args(as_in_the_papers), mut_arg("label", |arg| arg.long("type-label")))]
pub(crate) struct DiacrItaArgs {
    /// Gold labels, as for evaluate [default: from the input's gold clusters, if any]
    #[arg(long, value_name = "FILE|DIR")]
    gold: Option<PathBuf>,

    /// Label the four submissions by top:7, threshold:0.4 or deviations:1 [default: the paper's
    /// top 7, 7, 9 and 6 of every 18 words]
    #[arg(long = "label", value_name = "RULE")]
    rule: Option<Labelling>,

    #[command(flatten)]
    run: RunArgs,
}

pub(crate) fn bias(BiasArgs { clustering, run }: &BiasArgs, out: &mut impl Write) -> Result<()> {
    let output = Output::begin(&run.out, "bias", &BIAS_FILES)?;
    let bias = papers::bias(&run.session(), &run.inputs(), *clustering)?;
    bias.save(output, &bias_page(&bias))?;
    Ok(writeln!(
        out,
        "{}\n{}\n{}",
        bias.table(),
        bias.remarks().join("\n"),
        bias.verdict
    )?)
}

pub(crate) fn sweep(args: &SweepArgs, out: &mut impl Write) -> Result<()> {
    let run = &args.run;
    let output = Output::begin(
        &run.out,
        "sweep",
        &["sweep.tsv", "sweep.json", "sweep.html"],
    )?;
    let mut data = vec![SweepInput {
        inputs: run.inputs(),
        model: None,
        gold: args.gold.clone(),
    }];
    data.extend(args.with.chunks_exact(2).map(|pair| SweepInput {
        inputs: vec![Input::Path(pair[0].clone().into())],
        model: Some(pair[1].clone()),
        gold: None,
    }));
    let options = SweepOptions {
        layers: args.layer_sets.clone(),
        preprocess: args.preprocessings.clone(),
        clustering: args.clustering,
    };
    let sweep = papers::sweep(&run.session(), &data, &options)?;
    sweep.save(output, &sweep_page(&sweep))?;
    for table in args.table.iter().filter_map(|name| sweep.table(name)) {
        writeln!(out, "{table}")?;
    }
    Ok(writeln!(
        out,
        "Wrote every table to {}.",
        run.out.display()
    )?)
}

pub(crate) fn diacr_ita(
    DiacrItaArgs { gold, rule, run }: &DiacrItaArgs,
    out: &mut impl Write,
) -> Result<()> {
    let output = Output::begin(
        &run.out,
        "diacr-ita",
        &["diacr-ita.tsv", "diacr-ita-scores.tsv"],
    )?;
    let result = papers::diacr_ita(&run.session(), &run.inputs(), gold.as_deref(), *rule)?;
    result.save(output)?;
    Ok(writeln!(
        out,
        "{}\nWrote each system's answers to {}.",
        result.table(),
        run.out.join("answers").display()
    )?)
}
