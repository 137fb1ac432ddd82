//! A temporary file for archives that must be unpacked before their members can be reached.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, Weak};

use foldhash::HashMap;

use crate::sync::lock;

/// A range of a file that several threads may share.
#[derive(Clone, Debug)]
pub(crate) struct Window {
    file: Arc<Mutex<File>>,
    start: u64,
    pub length: u64,
    at: u64,
}

impl Window {
    pub fn whole(file: File) -> io::Result<Self> {
        Ok(Self {
            length: file.metadata()?.len(),
            file: Arc::new(Mutex::new(file)),
            start: 0,
            at: 0,
        })
    }

    /// As much of that range as lies within this one.
    pub fn part(self, start: u64, length: u64) -> Self {
        let start = start.min(self.length);
        Self {
            length: length.min(self.length - start),
            start: self.start + start,
            at: 0,
            file: self.file,
        }
    }
}

impl Read for Window {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.length.saturating_sub(self.at).min(buffer.len() as u64) as usize;
        if wanted == 0 {
            return Ok(0);
        }
        let mut file = lock(&self.file);
        file.seek(SeekFrom::Start(self.start + self.at))?;
        let count = file.read(&mut buffer[..wanted])?;
        self.at += count as u64;
        Ok(count)
    }
}

impl Seek for Window {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let at = match to {
            SeekFrom::Start(at) => Some(at),
            SeekFrom::End(step) => self.length.checked_add_signed(step),
            SeekFrom::Current(step) => self.at.checked_add_signed(step),
        };
        self.at = at.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.at)
    }
}

/// One file holds them all, so that thousands of archives need no more than one descriptor.
/// It has no name, and so goes with the process however that ends.
#[derive(Debug)]
pub(crate) struct Spool {
    file: Arc<Mutex<File>>,
    unpacked: Mutex<HashMap<u64, Window>>,
}

impl Spool {
    /// The spool that is in use, or a new one. It lasts while anyone holds it.
    pub fn shared() -> io::Result<Arc<Self>> {
        static CURRENT: Mutex<Weak<Spool>> = Mutex::new(Weak::new());
        let mut current = lock(&CURRENT);
        if let Some(spool) = current.upgrade() {
            return Ok(spool);
        }
        let spool = Arc::new(Self {
            file: Arc::new(Mutex::new(tempfile::tempfile()?)),
            unpacked: Mutex::default(),
        });
        *current = Arc::downgrade(&spool);
        Ok(spool)
    }

    /// The stream that `key` stands for, which `open` gives if it is not here yet.
    pub fn get(
        &self,
        key: u64,
        open: impl FnOnce() -> io::Result<Box<dyn Read>>,
    ) -> io::Result<Window> {
        if let Some(window) = lock(&self.unpacked).get(&key) {
            return Ok(window.clone());
        }
        // Before the lock is taken: the stream may lie in another archive.
        let mut stream = open()?;
        let mut unpacked = lock(&self.unpacked);
        if let Some(window) = unpacked.get(&key) {
            return Ok(window.clone());
        }
        let mut window = Window {
            file: self.file.clone(),
            start: lock(&self.file).seek(SeekFrom::End(0))?,
            length: 0,
            at: 0,
        };
        let mut buffer = vec![0; 1 << 16];
        while let count @ 1.. = stream.read(&mut buffer)? {
            let mut file = lock(&self.file);
            file.seek(SeekFrom::End(0))?;
            file.write_all(&buffer[..count]).map_err(|cause| {
                io::Error::other(format!(
                    "it cannot be unpacked into the temporary folder ({cause})"
                ))
            })?;
            window.length += count as u64;
        }
        unpacked.insert(key, window.clone());
        Ok(window)
    }
}
