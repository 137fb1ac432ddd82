//! `sensedrift cache`.

use std::io::Write;

use anyhow::{Context, Result};

use sensedrift_pipeline::cache::{Cache, CacheStatus};
use sensedrift_pipeline::wording::counted;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(value_enum, default_value = "show")]
    action: Action,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Action {
    /// Say where the cache is and what it holds
    Show,
    /// Delete all cached vectors; downloaded models stay
    Clear,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    if args.action == Action::Clear {
        Cache::clear()?;
    }
    let status = Cache::open().and_then(|cache| cache.status());
    let CacheStatus {
        path,
        passages,
        bytes,
        limit,
    } = status.context("cannot read the cache; `sensedrift cache clear` starts it afresh")?;
    let (used, limit) = (bytes / 1_000_000, limit / 1_000_000);
    Ok(writeln!(
        out,
        "{}\n{}, {used} of at most {limit} MB",
        path.display(),
        counted(passages, "passage")
    )?)
}
