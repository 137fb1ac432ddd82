//! People's judgments of pairs of uses, from a Word Usage Graph data set or a DURel folder.

use std::path::{Path, PathBuf};

use foldhash::HashMap;
use rayon::prelude::*;
use walkdir::WalkDir;

use super::number;
use crate::error::excerpt;
use crate::error::{Error, Result};
use crate::file_names::{file_name, split_name};
use crate::periods::{Periods, group_key, group_name};
use crate::sample::Skipped;
use crate::skips::Skips;
use crate::table::EXTENSIONS;
use crate::table::{Row, Table};
use crate::text::spelling::nfc;

/// A few values off the scale are slips. More than this share means another scale.
const MAX_OFF_SCALE: f64 = 0.01;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct JudgedData {
    /// The groupings of all judged uses, oldest first.
    pub periods: Vec<String>,
    pub words: Vec<JudgedWord>,
    pub skipped: Vec<Skipped>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct JudgedWord {
    /// In NFC.
    pub name: String,
    /// The uses, then any sense descriptions that they were judged against.
    pub identifiers: Vec<String>,
    /// Each use's entry in [`JudgedData::periods`]. Sense descriptions have none, so this may be shorter.
    pub groupings: Vec<String>,
    pub judgments: Vec<JudgedPair>,
    /// The data set's own clusters, per identifier. Noise has none.
    pub clusters: Option<Vec<Option<u32>>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JudgedPair {
    /// Indices into [`JudgedWord::identifiers`].
    pub uses: [usize; 2],
    pub annotator: u32,
    /// From 1 (unrelated) to 4 (identical); `None` is "cannot decide".
    pub relatedness: Option<f64>,
}

/// A word's tables, by what they hold.
type Files = HashMap<&'static str, PathBuf>;

/// Reads `WORD/uses.csv` with `WORD/judgments.csv`, or `uses/WORD.csv` with `judgments/WORD.csv`,
/// anywhere under a folder, and `clusters/opt/WORD.csv` where it exists.
pub fn read_judgments(folder: &Path) -> Result<JudgedData> {
    let read = |(name, files): &(String, Files)| {
        let mut skips = Skips::default();
        Ok((read_word(name, files, &mut skips)?, skips))
    };
    let found: Vec<Result<_>> = find_files(folder)?.par_iter().map(read).collect();
    let (mut words, mut skips) = (Vec::<JudgedWord>::new(), Skips::default());
    for result in found {
        let (word, word_skips) = result?;
        words.extend(word);
        skips.merge(word_skips);
    }
    if words.is_empty() {
        let message = "there are no judgments here; expected data/WORD/judgments.csv beside \
                       uses.csv, or judgments/WORD.csv beside uses/WORD.csv";
        return Err(Error::in_file(folder.display(), message));
    }
    let groupings = words.iter().flat_map(|word| {
        let judged = word.judgments.iter().flat_map(|pair| pair.uses);
        judged.filter_map(|index| word.groupings.get(index))
    });
    let mut periods = Periods::Groups.order(groupings.map(String::as_str));
    periods.retain(|period| !period.is_empty());
    let names: HashMap<_, _> = periods.iter().map(|name| (group_key(name), name)).collect();
    for word in &mut words {
        for (grouping, identifier) in word.groupings.iter_mut().zip(&word.identifiers) {
            match names.get(&group_key(grouping)) {
                Some(name) => grouping.clone_from(name),
                None => skips.add("uses in no grouping that has judgments", identifier),
            }
        }
    }
    Ok(JudgedData {
        periods,
        words,
        skipped: skips.into_list(),
    })
}

fn find_files(folder: &Path) -> Result<Vec<(String, Files)>> {
    let root = std::path::absolute(folder).map_err(|cause| Error::io(folder.display(), cause))?;
    let mut words = std::collections::BTreeMap::<String, Files>::new();
    // Releases keep other annotations of the same words under `misc`.
    let is_wanted = |name: &str| !name.starts_with('.') && !["misc", "__MACOSX"].contains(&name);
    let entries = WalkDir::new(&root)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    for entry in
        entries.filter_entry(|entry| entry.depth() == 0 || is_wanted(&file_name(entry.path())))
    {
        let path = entry
            .map_err(|cause| Error::io(folder.display(), cause.into()))?
            .into_path();
        let parts: Vec<String> = path.ancestors().take(3).map(file_name).collect();
        let [file, parent, grandparent] = &parts[..] else {
            continue;
        };
        let (stem, extension) = split_name(file);
        let kind = |name: &str| {
            ["uses", "judgments", "senses"]
                .into_iter()
                .find(|kind| name.eq_ignore_ascii_case(kind))
        };
        let (kind, word) = match (kind(stem), kind(parent)) {
            _ if !EXTENSIONS.contains(&&*extension) => continue,
            _ if parent == "opt" && grandparent == "clusters" => ("clusters", stem),
            (Some(kind), _) => (kind, parent.as_str()),
            (_, Some(kind)) => (kind, stem),
            _ => continue,
        };
        if let Some(other) = words
            .entry(nfc(word))
            .or_default()
            .insert(kind, path.clone())
        {
            let message = format!("the {kind} of this word are also in {}", other.display());
            return Err(Error::in_file(path.display(), message));
        }
    }
    Ok(words.into_iter().collect())
}

fn read_word(name: &str, files: &Files, skips: &mut Skips) -> Result<Option<JudgedWord>> {
    let Some(judgments) = files.get("judgments") else {
        skips.add("words with no judgments", name);
        return Ok(None);
    };
    let no_uses = || {
        Error::in_file(
            judgments.display(),
            "there is no table of uses to go with it",
        )
    };
    let uses = Table::read(
        files.get("uses").ok_or_else(no_uses)?,
        &["identifier", "grouping", "context"],
    )?;
    let grouping = uses.require(&["grouping", "period", "group"])?;
    let mut word = JudgedWord {
        name: name.to_owned(),
        groupings: uses
            .rows
            .iter()
            .map(|row| group_name(row.get(grouping)))
            .collect(),
        ..JudgedWord::default()
    };
    let mut nodes = Nodes::default();
    nodes.add(&uses, "identifier")?;
    if let Some(senses) = files.get("senses") {
        nodes.add(
            &Table::read(senses, &["identifier_sense", "description_sense"])?,
            "identifier_sense",
        )?;
    }
    word.judgments = read_pairs(judgments, &nodes, skips)?;
    word.clusters = files
        .get("clusters")
        .map(|path| read_clusters(path, &nodes, skips))
        .transpose()?;
    word.identifiers = nodes.identifiers;
    Ok(Some(word))
}

#[derive(Default)]
struct Nodes {
    identifiers: Vec<String>,
    indices: HashMap<String, usize>,
}

impl Nodes {
    fn add(&mut self, table: &Table, column: &str) -> Result<()> {
        let column = table.require(&[column])?;
        for row in &table.rows {
            let identifier = row.get(column);
            if self
                .indices
                .insert(nfc(identifier), self.identifiers.len())
                .is_some()
            {
                return Err(table.error(
                    row,
                    format!("the identifier {} is used twice", excerpt(identifier)),
                ));
            }
            self.identifiers.push(identifier.to_owned());
        }
        Ok(())
    }

    fn find(&self, table: &Table, row: &Row, column: usize) -> Result<usize> {
        let unknown = || {
            table.error(
                row,
                format!("no use has the identifier {}", excerpt(row.get(column))),
            )
        };
        self.indices
            .get(&*nfc(row.get(column)))
            .copied()
            .ok_or_else(unknown)
    }
}

fn read_pairs(path: &Path, nodes: &Nodes, skips: &mut Skips) -> Result<Vec<JudgedPair>> {
    let table = Table::read(
        path,
        &["identifier1", "identifier2", "annotator", "judgment"],
    )?;
    let (first, second) = (
        table.require(&["identifier1"])?,
        table.require(&["identifier2"])?,
    );
    let (judgment, annotator) = (
        table.require(&["judgment", "judgement"])?,
        table.column(&["annotator"]),
    );
    let mut annotators = HashMap::default();
    let (mut pairs, mut off_scale) = (Vec::new(), Vec::new());
    for row in &table.rows {
        let place = || format!("{}, line {}", table.name, row.line);
        let uses = [
            nodes.find(&table, row, first)?,
            nodes.find(&table, row, second)?,
        ];
        let next = annotators.len() as u32;
        let annotator = *annotators.entry(row.value(annotator)).or_insert(next);
        match number(row.get(judgment)) {
            _ if row.get(judgment).is_empty() => skips.add("pairs with no judgment", place()),
            _ if uses[0] == uses[1] => skips.add("judgments of a use against itself", place()),
            Some(value) if value == 0.0 || (1.0..=4.0).contains(&value) => {
                let relatedness = (value > 0.0).then_some(value);
                pairs.push(JudgedPair {
                    uses,
                    annotator,
                    relatedness,
                });
            }
            _ => {
                skips.add("judgments that are not from 0 to 4", place());
                off_scale.push(row);
            }
        }
    }
    if off_scale.len() as f64 > MAX_OFF_SCALE * table.rows.len() as f64 {
        let cell = excerpt(off_scale[0].get(judgment));
        let message = format!("{cell} is not a judgment from 1 to 4, or 0 for \"cannot decide\"");
        return Err(table.error(off_scale[0], message));
    }
    Ok(pairs)
}

fn read_clusters(path: &Path, nodes: &Nodes, skips: &mut Skips) -> Result<Vec<Option<u32>>> {
    let table = Table::read(path, &["identifier", "cluster"])?;
    let (identifier, cluster) = (
        table.require(&["identifier"])?,
        table.require(&["cluster"])?,
    );
    let mut clusters = vec![None; nodes.identifiers.len()];
    for row in &table.rows {
        let label = number(row.get(cluster))
            .filter(|label| label.fract() == 0.0 && (-1.0..1e6).contains(label));
        let invalid = || {
            table.error(
                row,
                format!("{} is not a cluster number", excerpt(row.get(cluster))),
            )
        };
        let label = label.ok_or_else(invalid)?;
        clusters[nodes.find(&table, row, identifier)?] =
            Some((label >= 0.0).then_some(label as u32));
    }
    for (_, identifier) in clusters
        .iter()
        .zip(&nodes.identifiers)
        .filter(|(label, _)| label.is_none())
    {
        skips.add("uses that the data set's clusters leave out", identifier);
    }
    Ok(clusters.into_iter().map(Option::flatten).collect())
}
