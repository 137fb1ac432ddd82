//! The command line. Each command parses its flags, calls the library and prints.

mod cache;
mod compare;
mod experiments;
mod gold_data;
mod layout;
mod ranking;
mod show;
mod terminal;
mod train_head;
mod type_based;
mod uses;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use sensedrift_corpus::Input;

pub use terminal::Terminal;
pub use type_based::Args as TypeArgs;

use crate::{Session, Settings};

/// Finds the words that changed meaning between periods, and shows how
#[derive(Parser)]
#[command(
    name = "sensedrift",
    bin_name = "sensedrift",
    version,
    max_term_width = 100
)]
enum Command {
    /// Rank words by how much their meaning changed
    Compare(compare::Args),
    /// Print the senses and examples of one word from a comparison
    Show(show::Args),
    /// Write the sampled uses, in the form that DURel takes
    Extract(RunArgs),
    /// Write a vector for each use
    Embed(RunArgs),
    /// Score results against gold data
    Evaluate(gold_data::EvaluateArgs),
    /// Derive senses and change scores from people's judgments
    Gold(gold_data::GoldArgs),
    /// Write results as a SemEval or DIACR-Ita submission
    Submit(gold_data::SubmitArgs),
    /// Test whether clusters follow spelling, position, names or corpus
    Bias(experiments::BiasArgs),
    /// Try layers, preprocessing and measures against gold data
    Sweep(experiments::SweepArgs),
    /// Run the DIACR-Ita paper's submissions and the systems beside them
    DiacrIta(experiments::DiacrItaArgs),
    /// Train a head for the sense space from sense-tagged text
    TrainHead(train_head::Args),
    /// Show or clear the cached vectors
    Cache(cache::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// What every command that reads texts takes.
#[derive(clap::Args)]
struct RunArgs {
    /// Files or folders: one for each period, or one that holds all periods
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// Where the results go
    #[arg(long, value_name = "DIR", default_value = "sensedrift-out")]
    out: PathBuf,

    #[command(flatten)]
    settings: Settings,
}

impl RunArgs {
    fn session(&self) -> Session {
        Session::new(self.settings.clone(), Arc::new(Terminal::default()))
    }

    fn inputs(&self) -> Vec<Input> {
        self.inputs.iter().cloned().map(Input::Path).collect()
    }
}

/// Runs the program on `arguments`, the first of which is its name, and returns its exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let command = match Command::try_parse_from(arguments) {
        Ok(command) => command,
        Err(usage) => {
            let _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    let is_broken_pipe = |error: &anyhow::Error| {
        error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe)
    };
    match dispatch(command, &mut io::stdout()) {
        Err(error) if !is_broken_pipe(&error) => {
            let _ = writeln!(
                io::stderr(),
                "error: {}",
                terminal::printable(&format!("{error:#}"))
            );
            1
        }
        _ => 0,
    }
}

fn dispatch(command: Command, out: &mut impl Write) -> Result<()> {
    match command {
        Command::Compare(args) => compare::run(&args, out),
        Command::Show(args) => show::run(&args, out),
        Command::Extract(args) => uses::extract(&args, out),
        Command::Embed(args) => uses::embed(&args, out),
        Command::Evaluate(args) => gold_data::evaluate(&args, out),
        Command::Gold(args) => gold_data::gold(&args, out),
        Command::Submit(args) => gold_data::submit(&args, out),
        Command::Bias(args) => experiments::bias(&args, out),
        Command::Sweep(args) => experiments::sweep(&args, out),
        Command::DiacrIta(args) => experiments::diacr_ita(&args, out),
        Command::TrainHead(args) => train_head::run(&args, out),
        Command::Cache(args) => cache::run(&args, out),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "sensedrift", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}
