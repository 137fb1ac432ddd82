//! Where a file's bytes are: on disk, or in an archive.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use flate2::CrcReader;
use flate2::read::DeflateDecoder;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::compression::{damaged, decompress};
use crate::error::{Error, Result};
use crate::file_names::is_compressed;
use crate::spool::{Spool, Window};

/// A file to read. As a path, a member of an archive lies below it: `texts.zip/1900/a.txt`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Location {
    path: PathBuf,
    member: Option<Box<(Container, Extent)>>,
}

/// An archive, as a file that can be read out of order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Container {
    location: Location,
    /// Its key in the spool, if it must be unpacked first.
    key: Option<u64>,
    #[serde(skip)]
    spool: OnceLock<Arc<Spool>>,
}

/// A member's place in its archive. With it, any thread or machine can read that member alone.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Extent {
    pub start: u64,
    pub stored_bytes: u64,
    pub bytes: u64,
    pub method: Method,
    pub crc: Option<u32>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Method {
    Stored,
    Deflated,
    Encrypted,
    Unknown,
}

impl From<&Path> for Location {
    fn from(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            member: None,
        }
    }
}

impl Deref for Location {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.path
    }
}

impl Location {
    pub fn failed(&self, cause: io::Error) -> Error {
        Error::io(self.display(), cause)
    }

    /// Its length before any decompression that its own first bytes call for.
    pub fn size(&self) -> io::Result<u64> {
        match &self.member {
            Some(member) => Ok(member.1.bytes),
            None => Ok(self.path.metadata()?.len()),
        }
    }

    /// False for a pipe, which an option may name and which can be read only once.
    pub fn can_be_previewed(&self) -> bool {
        self.member.is_some() || self.path.is_file()
    }

    /// Its content, decompressed if need be.
    pub fn open(&self) -> Result<Box<dyn Read>> {
        self.stream().map_err(|cause| self.failed(cause))
    }

    /// Its content as a file of its own, for libraries that read out of order.
    pub fn open_seekable(&self) -> Result<File> {
        let open = || {
            if self.member.is_none() && !is_compressed(&self.path) {
                return File::open(&self.path);
            }
            let mut copy = tempfile::tempfile()?;
            io::copy(&mut self.stream()?, &mut copy)?;
            Ok(copy)
        };
        open().map_err(|cause| self.failed(cause))
    }

    fn stream(&self) -> io::Result<Box<dyn Read>> {
        let stored: Box<dyn Read> = match &self.member {
            Some(member) => Box::new(member.1.open(&member.0)?),
            None => Box::new(File::open(&self.path)?),
        };
        decompress(stored, || self.size())
    }

    /// Differs between files, and between the versions of one.
    fn stamp(&self) -> io::Result<String> {
        match &self.member {
            Some(member) => Ok(format!("{} {}", member.0.location.stamp()?, member.1.start)),
            None => {
                let (path, file) = (self.path.canonicalize()?, self.path.metadata()?);
                Ok(format!(
                    "{path:?} {} {:?}",
                    file.len(),
                    file.modified().ok()
                ))
            }
        }
    }
}

impl Container {
    pub fn new(location: &Location, is_compressed: bool) -> io::Result<Self> {
        let stamp = (is_compressed || location.member.is_some()).then(|| location.stamp());
        Ok(Self {
            location: location.clone(),
            key: stamp.transpose()?.map(|stamp| xxh3_64(stamp.as_bytes())),
            spool: OnceLock::new(),
        })
    }

    pub fn open(&self) -> io::Result<Window> {
        let Some(key) = self.key else {
            return Window::whole(File::open(&self.location.path)?);
        };
        let spool = Spool::shared()?;
        self.spool
            .get_or_init(|| spool)
            .get(key, || self.location.stream())
    }

    /// `name` has `/` between its parts, and does not start with one.
    pub fn member(&self, name: &str, extent: Extent) -> Location {
        Location {
            path: self.location.path.join(name),
            member: Some(Box::new((self.clone(), extent))),
        }
    }
}

impl Extent {
    fn open(self, archive: &Container) -> io::Result<Checked> {
        let refused = |why: &str| Err(io::Error::other(format!("{why}; unpack the archive first")));
        let stored = archive.open()?.part(self.start, self.stored_bytes);
        let content: Box<dyn Read> = match self.method {
            Method::Stored => Box::new(stored),
            Method::Deflated => Box::new(DeflateDecoder::new(stored)),
            Method::Encrypted => return refused("it needs a password"),
            Method::Unknown => return refused("it is packed by a method other than Deflate"),
        };
        Ok(Checked {
            content: CrcReader::new(content),
            left: self.bytes,
            crc: self.crc,
        })
    }
}

/// Holds a member to the size and checksum that its archive declares, on which the limits rest.
struct Checked {
    content: CrcReader<Box<dyn Read>>,
    left: u64,
    crc: Option<u32>,
}

impl Read for Checked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.content.read(buffer).map_err(damaged)?;
        let is_sound = |left: &u64| {
            let is_whole =
                || *left == 0 && self.crc.is_none_or(|crc| crc == self.content.crc().sum());
            count > 0 || buffer.is_empty() || is_whole()
        };
        let left = self.left.checked_sub(count as u64).filter(is_sound);
        self.left = left.ok_or_else(|| damaged("its size or checksum is not as declared"))?;
        Ok(count)
    }
}
