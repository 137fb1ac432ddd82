//! What the commands that read texts have in common.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::ArgMatches;
use sensedrift_corpus::Input;
use sensedrift_pipeline::session::Session;
use sensedrift_pipeline::settings::{Settings, first_given};
use sensedrift_pipeline::type_options::{ENCODER_OPTIONS, TYPE_OPTIONS};

use crate::terminal::Terminal;

/// What every command that reads texts takes.
#[derive(clap::Args)]
pub(crate) struct RunArgs {
    /// Files or folders: one for each period, or one that holds all periods
    #[arg(required = true, value_name = "INPUT")]
    pub inputs: Vec<PathBuf>,

    /// Where the results go
    #[arg(long, value_name = "DIR", default_value = "sensedrift-out")]
    pub out: PathBuf,

    #[command(flatten)]
    pub settings: Settings,
}

impl RunArgs {
    pub fn session(&self) -> Session {
        Session::new(self.settings.clone(), Arc::new(Terminal::default()))
    }

    pub fn inputs(&self) -> Vec<Input> {
        self.inputs.iter().cloned().map(Input::Path).collect()
    }
}

/// The settings that a command has no use for. They are left out of its help, and refused.
pub(crate) fn idle_settings(command: &str) -> Vec<&'static str> {
    let own: Vec<&str> = match command {
        "extract" => ENCODER_OPTIONS
            .into_iter()
            .filter(|name| !["max_uses", "neighbours", "balance"].contains(name))
            .collect(),
        "senses" => return [&["measure"][..], &TYPE_OPTIONS].concat(),
        "bias" => return [&["measure", "senses", "by"][..], &TYPE_OPTIONS].concat(),
        "embed" => vec!["measure"],
        "train-head" => vec!["measure", "space", "head", "preprocess"],
        "sweep" => vec!["head", "layers", "preprocess"],
        "diacr-ita" => vec!["head", "layers", "measure", "neighbours"],
        _ => return Vec::new(),
    };
    [&own[..], &["senses", "detail", "by"], &TYPE_OPTIONS].concat()
}

pub(crate) fn refuse_idle(command: &str, given: &ArgMatches) -> Result<()> {
    let idle = idle_settings(command);
    match first_given(given, |name| idle.contains(&name)) {
        Some(option) => bail!("{option} has no effect on {command}"),
        None => Ok(()),
    }
}
