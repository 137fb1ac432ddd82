//! Finding the files of each input.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::input::{Source, file_name, split_name};
use crate::skips::Skips;
use crate::uses::SIDE_FILE;
use crate::{Error, Input, Manifest, ReadOptions, Result, Table, Watch, nfc};

/// The sources of all inputs, in order of input and name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    pub sources: Vec<Source>,
    /// A distinct name for each input.
    pub input_names: Vec<String>,
    pub skips: Skips,
}

impl Listing {
    pub fn new(inputs: &[Input], options: &ReadOptions, watch: &Watch) -> Result<Self> {
        options.check()?;
        if inputs.is_empty() {
            return Err(Error::Invalid("there is no input".into()));
        }
        let mut listing = Self {
            input_names: input_names(inputs),
            ..Self::default()
        };
        for (index, input) in inputs.iter().enumerate() {
            let bytes: usize = match input {
                Input::Path(root) => {
                    listing.walk(index, root, options, watch)?;
                    continue;
                }
                Input::Texts { documents, .. } => documents.iter().map(|d| d.text.len()).sum(),
                Input::Table(table) => table
                    .rows
                    .iter()
                    .flat_map(|row| &row.cells)
                    .map(String::len)
                    .sum(),
            };
            listing.sources.push(Source {
                input: index,
                path: None,
                name: listing.input_names[index].clone(),
                bytes: bytes as u64,
                named: true,
            });
        }
        listing
            .sources
            .sort_by(|a, b| (a.input, &a.name).cmp(&(b.input, &b.name)));
        Ok(listing)
    }

    fn walk(
        &mut self,
        input: usize,
        root: &Path,
        options: &ReadOptions,
        watch: &Watch,
    ) -> Result<()> {
        let real_root = root
            .canonicalize()
            .map_err(|cause| Error::io(root.display(), cause))?;
        // The options' own files may lie among the texts.
        let side_files = [&options.metadata, &options.lemmas, &options.variants];
        let excluded: Vec<PathBuf> = (side_files.into_iter().flatten().cloned())
            .chain(
                options
                    .words
                    .iter()
                    .map(PathBuf::from)
                    .filter(|path| path.is_file()),
            )
            .filter_map(|path| {
                Some(root.join(path.canonicalize().ok()?.strip_prefix(&real_root).ok()?))
            })
            .collect();
        let mut results = HashSet::new();
        let mut entries = WalkDir::new(root).follow_links(true).into_iter();
        while let Some(entry) = entries.next() {
            watch.check()?;
            let entry = match entry {
                Ok(entry) => entry,
                Err(cause) if cause.loop_ancestor().is_some() => continue,
                Err(cause) => {
                    return Err(Error::io(
                        cause.path().unwrap_or(root).display().to_string(),
                        cause.into(),
                    ));
                }
            };
            let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
            let named = entry.depth() == 0;
            if is_folder {
                results.extend(results_in(path, named));
            }
            let is_result = results.contains(path);
            if !named
                && (is_result
                    || is_hidden(&entry)
                    || entry.file_name() == SIDE_FILE
                    || excluded.iter().any(|e| e == path))
            {
                if is_result {
                    self.skips
                        .add("files of earlier results", path.display().to_string());
                }
                if is_folder {
                    entries.skip_current_dir();
                }
            } else if entry.file_type().is_file() {
                let below = path.strip_prefix(root).unwrap_or(path).iter();
                let parts: Vec<_> = below.map(|part| part.to_string_lossy()).collect();
                let size = entry
                    .metadata()
                    .map_err(|cause| Error::io(path.display(), cause.into()))?;
                self.sources.push(Source {
                    input,
                    path: Some(path.to_owned()),
                    name: if named {
                        file_name(path)
                    } else {
                        nfc(&parts.join("/"))
                    },
                    bytes: size.len(),
                    named,
                });
            } else if named && !is_folder {
                return Err(Error::in_file(
                    path.display(),
                    "input is read more than once, so it must be a file or folder, not a pipe",
                ));
            }
        }
        Ok(())
    }
}

/// The files that sensedrift wrote into a folder. Extracted uses are input if their folder is the
/// one named, and gold clusters wherever they lie.
fn results_in(folder: &Path, named: bool) -> impl Iterator<Item = PathBuf> {
    let is_input = move |command: &str| command == "gold" || (named && command == "extract");
    let commands = Manifest::read(folder).commands.into_iter();
    let results = commands.filter(move |(command, _)| !is_input(command));
    results
        .flat_map(|(_, files)| files.into_keys())
        .map(move |name| folder.join(name))
}

/// Dot files, and what Office and macOS leave beside the real files.
fn is_hidden(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || name.starts_with("~$") || name == "__MACOSX"
}

/// The inputs' own names if they differ, else those of the nearest folders above that do.
fn input_names(inputs: &[Input]) -> Vec<String> {
    let name_at = |input: &Input, height: usize| match input {
        Input::Path(path) => {
            let path = std::path::absolute(path).unwrap_or_else(|_| path.clone());
            let part = path.ancestors().nth(height).unwrap_or(&path);
            let name = file_name(part);
            if part.is_dir() {
                name
            } else {
                split_name(&name).0.to_owned()
            }
        }
        Input::Texts { name, .. } | Input::Table(Table { name, .. }) => nfc(name),
    };
    let names_at = |height| {
        inputs
            .iter()
            .map(|input| name_at(input, height))
            .collect::<Vec<_>>()
    };
    let distinct = |names: &Vec<String>| {
        let keys: std::collections::BTreeSet<_> =
            names.iter().map(|name| name.to_lowercase()).collect();
        keys.len() == names.len() && !keys.contains("")
    };
    (0..4).map(names_at).find(distinct).unwrap_or_else(|| {
        let numbered = names_at(0).into_iter().zip(1..);
        numbered
            .map(|(name, number)| format!("{name}-{number}"))
            .collect()
    })
}
