//! Tables that list uses: Word Usage Graphs, DURel uploads and per-word tables.

mod assemble;
mod cells;
mod columns;
mod extract;
mod names;
mod restore;
mod rows;
mod select;
mod side_file;
mod target;
mod trace;
mod write;

use std::sync::atomic::{AtomicU64, Ordering};

use foldhash::HashMap;
use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::file_names::split_name;
use crate::input::{Input, Source};
use crate::listing::Listing;
use crate::location::Location;
use crate::manifest::CLUSTERS;
use crate::options::ReadOptions;
use crate::sample::Sample;
use crate::skips::Skips;
use crate::table::Table;
use crate::text::nfc;
use crate::watch::{Progress, Watch};
pub(crate) use cells::durel_line;
pub use cells::safe_cell;
use columns::Columns;
pub(crate) use columns::{FORM, IDENTIFIER, OFFSETS};
pub use extract::write_uses;
use restore::Saved;
use rows::UseRow;
pub(crate) use rows::offsets;
pub(crate) use target::locate;
pub use write::{FieldColumn, UsesWriter};

/// The files and folders of a data set that hold something other than uses.
const COMPANIONS: [&str; 10] = [
    "judgments",
    "instances",
    "clusters",
    "stats",
    "annotators",
    "senses",
    "graphs",
    "plots",
    "labels",
    "readme",
];

fn is_companion(source: &Source) -> bool {
    let is_listed = |part: &str| COMPANIONS.contains(&&*split_name(part).0.to_lowercase());
    !source.named && source.name.split('/').any(is_listed)
}

/// Spreadsheets save tab-separated tables as `.txt`.
fn may_be_table(source: &Source) -> bool {
    let (stem, extension) = split_name(&source.name);
    source.is_table() || (extension == "txt" && (source.named || stem == "uses"))
}

/// Looks at the headers of a few tables in each input.
pub(crate) fn are_use_tables(
    listing: &Listing,
    inputs: &[Input],
    options: &ReadOptions,
) -> Result<bool> {
    let mut verdicts = Vec::new();
    for sources in listing.sources.chunk_by(|a, b| a.input == b.input) {
        let mut tables: Vec<&Source> = sources
            .iter()
            .filter(|source| may_be_table(source))
            .collect();
        tables.sort_by_key(|source| (is_companion(source), split_name(&source.name).0 != "uses"));
        let mut has_uses = false;
        for source in tables.into_iter().take(20) {
            // A file that cannot be read gets its message from the reader that it falls to.
            let mut first = Vec::new();
            let mut header = Vec::new();
            let whole =
                source.visit_rows(inputs, &columns::known(), options, &mut |so_far, row| {
                    header = so_far.to_vec();
                    first.push(row);
                    Ok(first.len() < 20)
                });
            let columns = Columns::find(&whole.unwrap_or(header), options);
            let columns = columns.map_err(|message| Error::in_file(source.label(), message))?;
            has_uses = columns.is_some_and(|columns| columns.suit(&first));
            if has_uses {
                break;
            }
        }
        verdicts.push((has_uses, &listing.input_names[sources[0].input]));
    }
    let first = |wanted| verdicts.iter().find(|(has_uses, _)| *has_uses == wanted);
    match (first(true), first(false)) {
        (Some((_, table)), Some((_, other))) => Err(Error::Invalid(format!(
            "{table} is a table of uses and {other} is not; extract the uses of the corpus first"
        ))),
        (tables, _) => Ok(tables.is_some()),
    }
}

pub(crate) fn read(
    listing: Listing,
    inputs: &[Input],
    options: &ReadOptions,
    watch: &Watch,
) -> Result<Sample> {
    check_options(options)?;
    let total = listing.sources.iter().map(|source| source.bytes).sum();
    let done = AtomicU64::new(0);
    let clusters: HashMap<_, _> = (listing.sources.iter())
        .filter(|source| source.is_table())
        .filter_map(|source| {
            Some((
                (
                    source.input,
                    source.name.rsplit_once(CLUSTERS)?.0,
                    split_name(&source.name).0,
                ),
                source.path.as_ref()?,
            ))
        })
        .collect();
    let read_source = |source: &Source| {
        watch.check()?;
        let mut skips = Skips::default();
        let mut rows = read_table(source, inputs, options, watch, &mut skips)?;
        let word_folder = source
            .name
            .rsplit_once("data/")
            .and_then(|(root, rest)| Some((root, rest.split_once('/')?.0)));
        if let Some(path) =
            word_folder.and_then(|(root, word)| clusters.get(&(source.input, root, word)))
        {
            add_clusters(&mut rows, path)?;
        }
        let done = done.fetch_add(source.bytes, Ordering::Relaxed) + source.bytes;
        (watch.progress)(Progress {
            stage: "Reading uses",
            done,
            total,
        });
        Ok((rows, skips))
    };
    let tables: Vec<Result<_>> = listing.sources.par_iter().map(read_source).collect();
    let mut skips = listing.skips;
    let mut rows = Vec::new();
    for table in tables {
        let (table_rows, table_skips) = table?;
        rows.extend(table_rows);
        skips.merge(table_skips);
    }
    let Some(side_file) = &listing.side_file else {
        return assemble::assemble(rows, listing.input_names, skips, options);
    };
    let saved = Saved::read(side_file, &mut rows)?;
    let read = assemble::assemble(rows, listing.input_names, skips, options)?;
    Ok(saved.restore(read, options))
}

fn check_options(options: &ReadOptions) -> Result<()> {
    let of_corpora = [
        ("--metadata", options.metadata.is_some()),
        ("--neighbours", options.neighbours),
        ("--token-columns", !options.token_columns.is_empty()),
        ("--dates-from", options.dates_from.is_some()),
    ];
    match of_corpora.iter().find(|(_, is_given)| *is_given) {
        Some((option, _)) => Err(Error::no_effect(
            option,
            "the input is a table of uses and not a corpus",
        )),
        None => Ok(()),
    }
}

fn read_table(
    source: &Source,
    inputs: &[Input],
    options: &ReadOptions,
    watch: &Watch,
    skips: &mut Skips,
) -> Result<Vec<UseRow>> {
    // A word may be called "labels" or "plots".
    let (stem, _) = split_name(&source.name);
    let surely_other = is_companion(source)
        && stem != "uses"
        && !source.name.contains("uses/")
        && !source.name.starts_with("corpus");
    let mut rows = Vec::new();
    let mut columns: Option<(usize, Columns)> = None;
    let label = source.label();
    let find = |header: &[String]| {
        Columns::find(header, options).map_err(|message| Error::in_file(&label, message))
    };
    let mut is_use_table = false;
    if may_be_table(source) && !surely_other {
        let header =
            source.visit_rows(inputs, &columns::known(), options, &mut |header, row| {
                watch.check()?;
                if columns
                    .as_ref()
                    .is_none_or(|(width, _)| *width != header.len())
                {
                    columns = find(header)?.map(|columns| (header.len(), columns));
                }
                let Some((_, columns)) = &columns else {
                    return Ok(false);
                };
                rows.extend(UseRow::parse(&row, columns, source, skips));
                Ok(true)
            })?;
        is_use_table = find(&header)?.is_some();
    }
    if !is_use_table && !is_companion(source) {
        skips.add_file("files that are not tables of uses", label);
    }
    names::correct_slips(&mut rows, skips);
    names::name_by_file(&mut rows, source, skips);
    Ok(rows)
}

fn add_clusters(rows: &mut [UseRow], path: &Location) -> Result<()> {
    let table = Table::read_encoded(path, &["identifier", "cluster"], None)?;
    let (identifier, cluster) = (
        table.require(&["identifier"])?,
        table.require(&["cluster"])?,
    );
    let clusters: HashMap<String, &str> = table
        .rows
        .iter()
        .map(|row| (nfc(row.get(identifier)), row.get(cluster)))
        .collect();
    for row in rows {
        if let Some(cluster) = row
            .details
            .identifier
            .as_deref()
            .and_then(|id| clusters.get(id))
        {
            row.details.gold_cluster = rows::whole_number(cluster);
        }
    }
    Ok(())
}
