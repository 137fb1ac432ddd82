//! Files as lines of text: decompressed, decoded and bounded.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Error, Result, limits};

pub(crate) type TextEncoding = Option<&'static Encoding>;

/// The bytes of a file, decompressed if need be.
pub(crate) fn open_bytes(path: &Path) -> Result<Box<dyn Read>> {
    let failed = |cause| Error::io(path.display(), cause);
    let mut file = File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    let mut start = Vec::new();
    (&mut file)
        .take(5)
        .read_to_end(&mut start)
        .map_err(failed)?;
    // niffler needs five bytes, and takes any text that starts with "BZ" for bzip2.
    let is_text = start.len() < 5 || (start.starts_with(b"BZ") && start[2] != b'h');
    let is_xz = start == b"\xFD7zXZ";
    let file = Box::new(io::Cursor::new(start).chain(file));
    if is_text {
        return Ok(file);
    }
    let reader: Box<dyn Read> = if is_xz {
        // niffler would stop without a word after the first of several xz streams.
        Box::new(liblzma::read::XzDecoder::new_multi_decoder(file))
    } else {
        match niffler::get_reader(file).map_err(|cause| Error::in_file(path.display(), cause))? {
            (reader, niffler::Format::No) => return Ok(reader),
            (reader, _) => reader,
        }
    };
    let left = limits::decompressed_bytes(size);
    Ok(Box::new(Unpacked { reader, left }))
}

/// The bytes of a file as UTF-8, yet to be validated. A byte-order mark overrides `encoding`.
pub(crate) fn open_text(path: &Path, encoding: TextEncoding) -> Result<Box<dyn BufRead>> {
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(encoding.filter(|&encoding| encoding != encoding_rs::UTF_8))
        .bom_override(true)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(open_bytes(path)?);
    Ok(Box::new(BufReader::with_capacity(32 << 10, decoded)))
}

/// A file that can be read out of order, unpacked first if its name says that it is compressed.
pub(crate) fn open_seekable(path: &Path) -> Result<File> {
    let failed = |cause| Error::io(path.display(), cause);
    if !crate::input::is_compressed(path) {
        return File::open(path).map_err(failed);
    }
    let mut unpacked = tempfile::tempfile().map_err(failed)?;
    io::copy(&mut open_bytes(path)?, &mut unpacked).map_err(failed)?;
    Ok(unpacked)
}

struct Unpacked {
    reader: Box<dyn Read>,
    left: u64,
}

impl Read for Unpacked {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer).map_err(|cause| {
            io::Error::other(format!(
                "the compressed data is damaged or cut short ({cause})"
            ))
        })?;
        let left = self.left.checked_sub(count as u64);
        self.left = left.ok_or_else(|| io::Error::other(limits::decompressed_message()))?;
        Ok(count)
    }
}

/// Lines that end in LF, CRLF or CR.
pub(crate) struct Lines {
    pub file: String,
    /// The number of the line last returned, from 1.
    pub number: u64,
    reader: Box<dyn BufRead>,
    bytes: Vec<u8>,
    /// How much of `bytes` was last returned.
    returned: usize,
    after_cr: bool,
    inside_line: bool,
}

impl Lines {
    pub fn open(path: &Path, encoding: TextEncoding) -> Result<Self> {
        Ok(Self {
            file: path.display().to_string(),
            number: 0,
            reader: open_text(path, encoding)?,
            bytes: Vec::new(),
            returned: 0,
            after_cr: false,
            inside_line: false,
        })
    }

    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::at_line(&self.file, self.number, message)
    }

    /// The next line, without its end.
    pub fn next_line(&mut self) -> Result<Option<&str>> {
        if !self.fill(limits::RECORD_BYTES)? {
            return Ok(None);
        }
        if self.inside_line {
            return Err(self.error(limits::record_message()));
        }
        self.text().map(Some)
    }

    /// The next line or about `limit` bytes of it, and whether the line ends there.
    pub fn next_piece(&mut self, limit: usize) -> Result<Option<(&str, bool)>> {
        if !self.fill(limit)? {
            return Ok(None);
        }
        Ok(Some((self.text()?, !self.inside_line)))
    }

    fn text(&self) -> Result<&str> {
        std::str::from_utf8(&self.bytes[..self.returned]).map_err(|_| {
            self.error("the text is not UTF-8; name its encoding, as in --encoding windows-1252")
        })
    }

    /// Reads up to a line end or past `limit`. False at the end of the file.
    fn fill(&mut self, limit: usize) -> Result<bool> {
        self.bytes.drain(..self.returned);
        self.number += u64::from(!self.inside_line);
        self.inside_line = false;
        loop {
            let buffer = self.reader.fill_buf();
            let buffer = buffer.map_err(|cause| Error::io(&self.file, cause))?;
            if buffer.is_empty() {
                self.returned = self.bytes.len();
                return Ok(self.returned > 0);
            }
            if std::mem::take(&mut self.after_cr) && buffer[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let buffer = &buffer[..buffer.len().min(limit + 1 - self.bytes.len())];
            if let Some(end) = memchr::memchr2(b'\n', b'\r', buffer) {
                self.bytes.extend_from_slice(&buffer[..end]);
                self.after_cr = buffer[end] == b'\r';
                self.reader.consume(end + 1);
                self.returned = self.bytes.len();
                return Ok(true);
            }
            let count = buffer.len();
            self.bytes.extend_from_slice(buffer);
            self.reader.consume(count);
            if self.bytes.len() > limit {
                let starts_char = |&at: &usize| self.bytes[at] & 0xC0 != 0x80;
                self.returned = (limit - 3..=limit).rfind(starts_char).unwrap_or(limit);
                self.inside_line = true;
                return Ok(true);
            }
        }
    }
}
