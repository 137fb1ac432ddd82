//! The members of zip and tar archives.

use std::io::{self, BufReader};

use unicode_normalization::UnicodeNormalization;
use zip::{CompressionMethod, ZipArchive};

use crate::error::{Error, Result};
use crate::file_names::is_compressed;
use crate::limits;
use crate::location::{Container, Extent, Location, Method};
use crate::spool::Window;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Zip,
    Tar,
    /// With its compression in the one extension, as in `.tgz`.
    CompressedTar,
}

impl Kind {
    pub fn of(extension: &str) -> Option<Self> {
        match extension {
            "zip" => Some(Self::Zip),
            "tar" => Some(Self::Tar),
            "tgz" | "tbz" | "tbz2" | "txz" | "tzst" => Some(Self::CompressedTar),
            _ => None,
        }
    }
}

pub(crate) struct Archive {
    /// Regular files by name, each name once.
    pub files: Vec<Member>,
    /// The names of links and other special entries.
    pub others: Vec<String>,
}

pub(crate) struct Member {
    /// Its path in the archive, with `/` between the parts.
    pub name: String,
    pub location: Location,
    pub bytes: u64,
}

/// A name, and where the content is if the entry is a regular file.
type Entry = (String, Option<Extent>);

impl Archive {
    /// `allowance` is what may still be unpacked, and is reduced by the sizes of the members.
    pub fn open(location: &Location, kind: Kind, allowance: &mut u64) -> Result<Self> {
        let failed = |cause| location.failed(cause);
        let is_packed = kind == Kind::CompressedTar || is_compressed(location);
        let container = Container::new(location, is_packed).map_err(failed)?;
        let window = container.open().map_err(failed)?;
        let (entries, format) = match kind {
            Kind::Zip => (zip_entries(window), "zip"),
            Kind::Tar | Kind::CompressedTar => (tar_entries(window), "tar"),
        };
        let entries = entries.map_err(|cause| {
            let message = format!("this is damaged, cut short or no {format} archive ({cause})");
            Error::in_file(location.display(), message)
        })?;
        let (mut files, mut others) = (Vec::new(), Vec::new());
        // Of two entries with one name, unpacking leaves the later.
        for (name, extent) in entries.into_iter().rev() {
            let name = plain_path(&name);
            let Some(extent) = extent else {
                others.push(name);
                continue;
            };
            let left = allowance.checked_sub(extent.bytes);
            *allowance = left.ok_or_else(|| {
                Error::in_file(location.display(), limits::decompressed_message())
            })?;
            if name.matches('/').count() > limits::NESTING {
                return Err(Error::in_file(
                    location.display(),
                    limits::nesting_message(),
                ));
            }
            files.push(Member {
                location: container.member(&name, extent),
                bytes: extent.bytes,
                name,
            });
        }
        files.sort_by(|a, b| a.name.cmp(&b.name));
        files.dedup_by(|a, b| a.name == b.name);
        Ok(Self { files, others })
    }

    /// Opens a zip file that is one document, as Word files and e-books are.
    pub fn package(location: &Location) -> Result<Self> {
        let size = location.size().map_err(|cause| location.failed(cause))?;
        Self::open(location, Kind::Zip, &mut limits::decompressed_bytes(size))
    }

    /// The member at a path, which may hold `..`.
    pub fn find(&self, path: &str) -> Option<&Location> {
        let name = plain_path(path);
        let exact = self
            .files
            .binary_search_by(|file| file.name.cmp(&name))
            .ok();
        let loose = || {
            self.files
                .iter()
                .position(|file| file.name.eq_ignore_ascii_case(&name))
        };
        Some(&self.files[exact.or_else(loose)?].location)
    }
}

/// A path with its dots resolved, which cannot lead out of the archive.
fn plain_path(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/").nfc().collect()
}

fn zip_entries(window: Window) -> io::Result<Vec<Entry>> {
    // Each member's own header is visited, so a large buffer would mostly be thrown away.
    let mut archive = ZipArchive::new(BufReader::with_capacity(512, window))?;
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index)?;
        if file.is_dir() {
            continue;
        }
        // macOS writes names in UTF-8 without setting the flag that says so.
        let name = match std::str::from_utf8(file.name_raw()) {
            Ok(name) => name.to_owned(),
            Err(_) => file.name()?.into_owned(),
        };
        let extent = Extent {
            start: file.data_start().ok_or(io::ErrorKind::InvalidData)?,
            stored_bytes: file.compressed_size(),
            bytes: file.size(),
            crc: Some(file.crc32()),
            method: match file.compression() {
                _ if file.encrypted() => Method::Encrypted,
                CompressionMethod::Stored => Method::Stored,
                CompressionMethod::Deflated => Method::Deflated,
                _ => Method::Unknown,
            },
        };
        entries.push((name, (!file.is_symlink()).then_some(extent)));
    }
    Ok(entries)
}

fn tar_entries(window: Window) -> io::Result<Vec<Entry>> {
    let length = window.length;
    let mut entries = Vec::new();
    for entry in tar::Archive::new(window).entries_with_seek()? {
        let entry = entry?;
        let (kind, start, bytes) = (
            entry.header().entry_type(),
            entry.raw_file_position(),
            entry.size(),
        );
        if kind.is_dir() || kind.is_pax_global_extensions() {
            continue;
        }
        let is_file = kind.is_file() || kind.is_contiguous();
        if is_file && start.saturating_add(bytes) > length {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let extent = Extent {
            start,
            stored_bytes: bytes,
            bytes,
            method: Method::Stored,
            crc: None,
        };
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        entries.push((name, is_file.then_some(extent)));
    }
    Ok(entries)
}
