//! Finding the files of each input, in folders and in archives.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::archive::{self, Archive};
use crate::dates::names::has_year;
use crate::error::{Error, Result};
use crate::file_names::{file_name, folders, split_name};
use crate::input::{Input, Source};
use crate::limits;
use crate::location::Location;
use crate::manifest::{Manifest, SIDE_FILE};
use crate::options::ReadOptions;
use crate::redundant::remove_redundant;
use crate::skips::Skips;
use crate::table::Table;
use crate::text::nfc;
use crate::watch::Watch;

const RESULTS: &str = "files of earlier results";

/// The sources of all inputs, in order of input and name.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    pub sources: Vec<Source>,
    /// A distinct name for each input.
    pub input_names: Vec<String>,
    /// What was saved beside the tables, if the one input is a folder of extracted uses.
    pub side_file: Option<Location>,
    pub skips: Skips,
}

/// Where an archive stands among those that hold it.
struct Unpacking<'a> {
    depth: usize,
    /// What the outermost may still unpack to.
    allowance: &'a mut u64,
    /// The sizes of the input's files that are in no archive, by name.
    loose: &'a HashMap<String, u64>,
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
                    listing.add_files(index, root, options, watch)?;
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
        listing.side_file.take_if(|_| inputs.len() > 1);
        listing.check_encoding(options)?;
        Ok(listing)
    }

    fn check_encoding(&self, options: &ReadOptions) -> Result<()> {
        const BINARY: [&str; 7] = ["xlsx", "xlsm", "parquet", "pq", "docx", "epub", "pdf"];
        let is_text = |source: &Source| {
            source.path.is_some() && !BINARY.contains(&&*split_name(&source.name).1)
        };
        if options.encoding.is_some()
            && options.side_files().is_empty()
            && !self.sources.iter().any(is_text)
        {
            return Err(Error::no_effect("--encoding", "no input is a text file"));
        }
        Ok(())
    }

    fn add_files(
        &mut self,
        input: usize,
        root: &Path,
        options: &ReadOptions,
        watch: &Watch,
    ) -> Result<()> {
        let data_folder = root.parent().filter(|_| file_name(root) == "data");
        let side_file = data_folder.unwrap_or(root).join(SIDE_FILE);
        self.side_file = side_file.is_file().then(|| side_file.as_path().into());
        let mut files = self.walk(input, root, options, watch)?;
        files.par_iter_mut().try_for_each(|source| {
            if let Some(path) = &source.path {
                source.bytes = path.size().map_err(|cause| path.failed(cause))?;
            }
            Ok::<_, Error>(())
        })?;
        let archives: Vec<Source> = files
            .extract_if(.., |source| kind_of(source).is_some())
            .collect();
        let loose = files.iter().filter(|_| !archives.is_empty());
        let loose = loose
            .map(|source| (source.name.clone(), source.bytes))
            .collect();
        for archive in archives {
            watch.check()?;
            let unpacking = Unpacking {
                depth: 1,
                allowance: &mut limits::decompressed_bytes(archive.bytes),
                loose: &loose,
            };
            self.unpack(archive, unpacking, &mut files)?;
        }
        files.par_sort_by(|a, b| a.name.cmp(&b.name));
        remove_redundant(&mut files, &mut self.skips);
        self.sources.extend(files);
        Ok(())
    }

    /// The files below `root`, without their sizes.
    fn walk(
        &mut self,
        input: usize,
        root: &Path,
        options: &ReadOptions,
        watch: &Watch,
    ) -> Result<Vec<Source>> {
        let real_root = root
            .canonicalize()
            .map_err(|cause| Error::io(root.display(), cause))?;
        // The options' own files may lie among the texts.
        let within =
            |path: &Path| Some(root.join(path.canonicalize().ok()?.strip_prefix(&real_root).ok()?));
        let excluded: Vec<PathBuf> = options
            .side_files()
            .into_iter()
            .filter_map(within)
            .collect();
        let (mut files, mut results) = (Vec::new(), HashSet::default());
        let mut entries = WalkDir::new(root).follow_links(true).into_iter();
        while let Some(entry) = entries.next() {
            watch.check()?;
            let entry = match entry {
                Ok(entry) => entry,
                Err(cause) if cause.loop_ancestor().is_some() => continue,
                Err(cause) => {
                    let path = cause.path().unwrap_or(root).to_owned();
                    if !path.is_symlink() || path.exists() {
                        return Err(Error::io(path.display(), cause.into()));
                    }
                    if !is_hidden(&file_name(&path)) {
                        self.skips
                            .add_file("links that lead nowhere", path.display().to_string());
                    }
                    continue;
                }
            };
            let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
            let named = entry.depth() == 0;
            if is_folder {
                results.extend(
                    Manifest::read(path)
                        .results(named)
                        .map(|name| path.join(name)),
                );
            }
            let is_result = !results.is_empty() && results.contains(path);
            let is_other = is_hidden(&entry.file_name().to_string_lossy())
                || excluded.iter().any(|e| e == path);
            if !named && (is_result || is_other) {
                if is_result {
                    self.skips.add_file(RESULTS, path.display().to_string());
                }
                if is_folder {
                    entries.skip_current_dir();
                }
            } else if entry.file_type().is_file() {
                let below = path.strip_prefix(root).unwrap_or(path).to_string_lossy();
                files.push(Source {
                    input,
                    path: Some(path.into()),
                    name: if named {
                        file_name(path)
                    } else {
                        nfc(&below.replace(std::path::MAIN_SEPARATOR, "/"))
                    },
                    bytes: 0,
                    named,
                });
            } else if named && !is_folder {
                return Err(Error::in_file(
                    path.display(),
                    "input is read more than once, so it must be a file or folder, not a pipe",
                ));
            }
        }
        Ok(files)
    }

    /// Adds an archive's files as if it were a folder of its name.
    fn unpack(
        &mut self,
        source: Source,
        unpacking: Unpacking,
        files: &mut Vec<Source>,
    ) -> Result<()> {
        let (Some(path), Some(kind)) = (&source.path, kind_of(&source)) else {
            files.push(source);
            return Ok(());
        };
        if unpacking.depth > limits::ARCHIVE_NESTING {
            let message = format!(
                "the nesting of archives is deeper than the limit of {} levels",
                limits::ARCHIVE_NESTING
            );
            return Err(Error::in_file(path.display(), message));
        }
        let archive = Archive::open(path, kind, unpacking.allowance)?;
        let is_visible = |name: &str| !name.split('/').any(is_hidden);
        for name in archive.others.iter().filter(|name| is_visible(name)) {
            self.skips
                .add_file("links in archives", path.join(name).display().to_string());
        }
        let (beside, stem) = (folders(&source.name), split_name(&source.name).0);
        // Most archives hold one folder, which stands for the archive, unless it alone has a date.
        let names = archive
            .files
            .iter()
            .map(|member| &*member.name)
            .filter(|name| is_visible(name));
        let is_whole_input = source.named && self.input_names.len() == 1;
        let adds_nothing =
            |top: &str| is_whole_input || top.trim_end_matches('/') == stem || !has_year(top);
        let top = common_folder(names)
            .filter(|top| adds_nothing(top))
            .unwrap_or_default()
            .to_owned();
        let folder = if source.named {
            String::new()
        } else {
            format!("{beside}{stem}/")
        };
        let mut results = HashSet::default();
        for member in archive
            .files
            .iter()
            .filter(|member| member.name.ends_with(Manifest::FILE))
        {
            let at = folders(&member.name);
            let manifest = Manifest::from_reader(member.location.open()?);
            results.extend(
                manifest
                    .results(source.named && at == top)
                    .map(|name| format!("{at}{name}")),
            );
        }
        for member in archive.files {
            let inner = member.name.strip_prefix(&top).unwrap_or(&member.name);
            let name = format!("{folder}{inner}");
            let places = [
                &name,
                &format!("{beside}{}", member.name),
                &format!("{folder}{}", member.name),
            ];
            if source.named && inner == SIDE_FILE {
                self.side_file = Some(member.location);
            } else if !is_visible(&member.name) {
                continue;
            } else if results.contains(&member.name) {
                self.skips
                    .add_file(RESULTS, member.location.display().to_string());
            } else if places
                .iter()
                .any(|place| unpacking.loose.get(*place) == Some(&member.bytes))
            {
                let reason = "files in archives that also lie unpacked beside them";
                self.skips
                    .add_file(reason, member.location.display().to_string());
            } else {
                let inner = Source {
                    input: source.input,
                    path: Some(member.location),
                    name,
                    bytes: member.bytes,
                    named: false,
                };
                let deeper = Unpacking {
                    depth: unpacking.depth + 1,
                    allowance: &mut *unpacking.allowance,
                    loose: unpacking.loose,
                };
                self.unpack(inner, deeper, files)?;
            }
        }
        Ok(())
    }
}

fn kind_of(source: &Source) -> Option<archive::Kind> {
    archive::Kind::of(&split_name(&source.name).1)
}

/// The first folder of all the names, with its `/`, if they share it.
fn common_folder<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let first = names.next()?;
    let top = &first[..=first.find('/')?];
    names.all(|name| name.starts_with(top)).then_some(top)
}

/// Dot files, and what Office, macOS and sensedrift leave beside the real files.
fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name.starts_with("~$") || name == "__MACOSX" || name == SIDE_FILE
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
        let keys: BTreeSet<_> = names.iter().map(|name| name.to_lowercase()).collect();
        keys.len() == names.len() && !keys.contains("")
    };
    (0..4).map(names_at).find(distinct).unwrap_or_else(|| {
        let numbered = names_at(0).into_iter().zip(1..);
        numbered
            .map(|(name, number)| format!("{name}-{number}"))
            .collect()
    })
}
