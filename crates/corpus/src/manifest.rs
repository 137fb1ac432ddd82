//! The list of what sensedrift wrote into a folder, which is never read back as corpus.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use crate::limits;

/// Lies beside extracted uses, with what their tables cannot hold.
pub(crate) const SIDE_FILE: &str = "sensedrift-uses.json";
/// Where a Word Usage Graph data set has its gold senses.
pub(crate) const CLUSTERS: &str = "clusters/opt/";

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Manifest {
    /// For each writer, the checksum of each file by its path within the folder.
    pub commands: BTreeMap<String, BTreeMap<String, String>>,
}

impl Manifest {
    pub const FILE: &str = ".sensedrift-files.json";

    /// A missing or damaged manifest claims no files, and none can claim one outside its folder.
    pub fn read(folder: &Path) -> Self {
        File::open(folder.join(Self::FILE))
            .map(Self::from_reader)
            .unwrap_or_default()
    }

    pub(crate) fn from_reader(reader: impl Read) -> Self {
        let reader = BufReader::new(reader.take(limits::RECORD_BYTES as u64));
        let mut manifest: Self = serde_json::from_reader(reader).unwrap_or_default();
        let is_inside = |name: &str| {
            Path::new(name)
                .components()
                .all(|part| matches!(part, Component::Normal(_)))
        };
        manifest
            .commands
            .values_mut()
            .for_each(|files| files.retain(|name, _| is_inside(name)));
        manifest
    }

    /// The files that are no input. Extracted uses are input if their folder is the one `named`,
    /// and gold clusters wherever they lie.
    pub(crate) fn results(self, named: bool) -> impl Iterator<Item = String> {
        let is_input =
            move |name: &String| name.starts_with(CLUSTERS) || (named && name == SIDE_FILE);
        let written = self.commands.into_values();
        written
            .filter(move |files| !files.keys().any(is_input))
            .flat_map(BTreeMap::into_keys)
    }
}
