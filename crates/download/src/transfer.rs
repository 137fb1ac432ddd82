//! Brings one file to disk: it grows under a temporary name, is checked, and is then renamed.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use ring::digest::{Context, SHA256};

use crate::client::{self, Client, Response, header};
use crate::error::{Error, Result, without_password};
use crate::lock;

/// Told the bytes received so far and the file's size, which is 0 while unknown.
pub type Progress<'a> = &'a dyn Fn(u64, u64);

const BUFFER_BYTES: usize = 1 << 18;

pub(crate) struct Transfer<'a> {
    pub client: &'a Client,
    pub url: &'a str,
    pub path: &'a Path,
    pub sha256: Option<&'a str>,
    pub size: Option<u64>,
    pub progress: Progress<'a>,
}

impl Transfer<'_> {
    /// Takes the lock, and shows the progress of whoever holds it meanwhile.
    pub fn lock(&self, lock: &Path) -> Result<Option<File>> {
        let partial = self.partial(true);
        lock::acquire(lock, || {
            (self.progress)(length(&partial), self.size.unwrap_or(0))
        })
    }

    pub fn run(&self, is_locked: bool) -> Result<()> {
        lock::create_parent(self.path)?;
        let partial = self.partial(is_locked);
        let is_resumed = length(&partial) > 0;
        let complete = || {
            client::retry(|| length(&partial), || self.extend(&partial))?;
            self.check(&partial).inspect_err(|_| {
                fs::remove_file(&partial).ok();
            })
        };
        match complete() {
            // What an earlier run left may be what is wrong.
            Err(Error::WrongHash { .. }) if is_resumed => complete()?,
            result => result?,
        }
        fs::rename(&partial, self.path).map_err(Error::disk(self.path))
    }

    /// Fails unless `file` has the size and the hash that are expected.
    pub fn check(&self, file: &Path) -> Result<()> {
        if let Some(expected) = self.sha256 {
            let found = sha256_of(file).map_err(Error::disk(file))?;
            if !found.eq_ignore_ascii_case(expected) {
                return Err(Error::WrongHash {
                    url: without_password(self.url),
                    expected: expected.into(),
                    found,
                });
            }
        }
        match (self.size, length(file)) {
            (Some(size), found) if found != size => {
                let reason = format!("the server sent {found} bytes, not {size}");
                Err(Error::refused(self.url, reason))
            }
            _ => Ok(()),
        }
    }

    /// Without a lock, processes must not share the file that they append to.
    fn partial(&self, is_locked: bool) -> PathBuf {
        match is_locked {
            true => self.path.with_added_extension("incomplete"),
            false => (self.path).with_added_extension(format!("{}.incomplete", std::process::id())),
        }
    }

    /// Appends what one request brings.
    fn extend(&self, partial: &Path) -> Result<()> {
        let mut start = length(partial);
        if start > 0 && Some(start) == self.size {
            return Ok(());
        }
        let mut response = self.client.get(self.url, start)?;
        let status = response.status().as_u16();
        if status == 416 || (status == 206 && range_start(&response) != Some(start)) {
            response = self.client.get(self.url, 0)?;
            start = 0;
        }
        match response.status().as_u16() {
            // The server ignores ranges.
            200 => start = 0,
            206 => {}
            _ => return Err(Error::refused(self.url, client::answer(&response))),
        }
        let end = response.body().content_length().map(|rest| start + rest);
        let size = self.size.or(end).unwrap_or(0);

        let disk = Error::disk(partial);
        let mut options = File::options();
        options
            .create(true)
            .write(true)
            .append(start > 0)
            .truncate(start == 0);
        let mut file = options.open(partial).map_err(&disk)?;
        let (mut body, mut received) = (response.into_body().into_reader(), start);
        let mut buffer = vec![0; BUFFER_BYTES];
        loop {
            (self.progress)(received, size);
            let count = match body.read(&mut buffer) {
                Ok(0) => break,
                Ok(count) => count,
                Err(error) => return Err(self.client.failure(self.url, error.into())),
            };
            file.write_all(&buffer[..count]).map_err(&disk)?;
            received += count as u64;
        }
        if received < size {
            let reason = format!("it ended after {received} of {size} bytes");
            return Err(Error::network(self.url, reason));
        }
        // A power cut after the rename must not leave a file that looks checked.
        file.sync_all().map_err(&disk)
    }
}

fn length(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |file| file.len())
}

fn range_start(response: &Response) -> Option<u64> {
    let range = header(response, "content-range")?.strip_prefix("bytes ")?;
    range.split('-').next()?.parse().ok()
}

fn sha256_of(path: &Path) -> io::Result<String> {
    let (mut file, mut hash) = (File::open(path)?, Context::new(&SHA256));
    let mut buffer = vec![0; BUFFER_BYTES];
    while let count @ 1.. = file.read(&mut buffer)? {
        hash.update(&buffer[..count]);
    }
    let digest = hash.finish();
    Ok(digest
        .as_ref()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect())
}
