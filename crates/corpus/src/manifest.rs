//! The list of what sensedrift wrote into a folder, which is never read back as corpus.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Manifest {
    /// For each command, the checksum of each file by its path within the folder.
    pub commands: BTreeMap<String, BTreeMap<String, String>>,
}

impl Manifest {
    pub const FILE: &str = ".sensedrift-files.json";

    /// A missing or damaged manifest claims no files, and none can claim one outside its folder.
    pub fn read(folder: &Path) -> Self {
        let bytes = std::fs::read(folder.join(Self::FILE)).unwrap_or_default();
        let mut manifest: Self = serde_json::from_slice(&bytes).unwrap_or_default();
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
}
