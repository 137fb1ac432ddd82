//! The published source of the dictionaries: one release of simplemma.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::watch::{Progress, Watch};

pub(super) const RELEASE: &str = "simplemma-2.0.0";
const ADDRESS: &str = "https://files.pythonhosted.org/packages/e2/e4/078d18631ce1c012af0f25e753f473745c0b139757334175a76d6b910c82/simplemma-2.0.0-py3-none-any.whl";
const SHA256: &str = "db33b15f5aed6485a748ce34d1f510ca760af2633289ab9a8493e2afa785c352";
/// Names another place for the same file: a path or an address.
const VARIABLE: &str = "SENSEDRIFT_DICTIONARY";
const DICTIONARIES: &str = "ar ast bg ca cs cy da de el en enm eo es et fa fi fr ga gd gl grc gv \
    hbs he hi hu hy id is it ka la lb lt lv mk ml ms nb nl nn pl pt ro ru se sk sl sq sv sw tl tr uk";

/// The name of the dictionary that serves a language.
pub(crate) fn dictionary_for(language: &str) -> Option<&'static str> {
    let name = match language {
        "no" => "nb",
        "bs" | "hr" | "sh" | "sr" => "hbs",
        other => other,
    };
    DICTIONARIES.split_whitespace().find(|known| *known == name)
}

/// A dictionary's name, version and licences.
pub(crate) fn credit(name: &str) -> String {
    let licences = match name {
        "grc" | "la" => {
            "ODbL, CC BY-SA and others; in part CC BY-NC-SA, for non-commercial use only"
        }
        _ => "ODbL, CC BY-SA and other open licences",
    };
    format!(
        "the {name} dictionary of {} ({licences})",
        RELEASE.replace('-', " ")
    )
}

/// Where the wheel is, and what it must be.
pub(super) struct Wheel<'a> {
    pub place: OsString,
    pub sha256: &'a str,
}

impl Wheel<'_> {
    pub fn published() -> Self {
        let place = std::env::var_os(VARIABLE).filter(|place| !place.is_empty());
        Self {
            place: place.unwrap_or(ADDRESS.into()),
            sha256: SHA256,
        }
    }

    /// One dictionary's table, unpacked. A download is kept in `folder`.
    pub fn table(&self, name: &str, folder: &Path, watch: &Watch) -> Result<Vec<u8>> {
        let path = self.fetch(folder, watch)?;
        let faulty = |cause: &dyn Display| unavailable(format!("{}: {cause}", path.display()));
        let wheel = std::fs::read(&path).map_err(|cause| faulty(&cause))?;
        let digest = ring::digest::digest(&ring::digest::SHA256, &wheel);
        let found: String = digest
            .as_ref()
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        if found != self.sha256 {
            return Err(faulty(&format!(
                "its SHA-256 is {found}, not {}",
                self.sha256
            )));
        }
        let mut archive =
            zip::ZipArchive::new(Cursor::new(wheel)).map_err(|cause| faulty(&cause))?;
        let member = archive
            .by_name(&member_name(name))
            .map_err(|cause| faulty(&cause))?;
        let mut table = Vec::new();
        let unpacked = liblzma::read::XzDecoder::new(member).read_to_end(&mut table);
        unpacked.map_err(|cause| faulty(&cause))?;
        Ok(table)
    }

    fn fetch(&self, folder: &Path, watch: &Watch) -> Result<PathBuf> {
        let Some(address) = self.place.to_str().filter(|place| place.contains("://")) else {
            return Ok(PathBuf::from(&self.place));
        };
        let path = folder.join(format!("{RELEASE}.whl"));
        let stage = "Downloading the dictionary";
        let progress = |done, total| (watch.progress)(Progress { stage, done, total });
        sensedrift_download::fetch(address, &path, self.sha256, &progress).map_err(unavailable)?;
        Ok(path)
    }
}

pub(super) fn member_name(name: &str) -> String {
    format!("simplemma/strategies/dictionaries/data/{name}.plzma")
}

/// Falling back to the stemmer would let the results depend on the network.
pub(super) fn unavailable(cause: impl Display) -> Error {
    Error::Invalid(format!(
        "the dictionary of word forms is not available: {cause}\n\
         Fetch {ADDRESS} (19 MB) by any means and set {VARIABLE} to its path, \
         or choose --lemmas stemmer, which finds fewer forms and mixes more words."
    ))
}
