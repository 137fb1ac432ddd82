//! Files as lines of text: decompressed, decoded and bounded.

use std::io::{BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::{Error, Result};
use crate::limits;
use crate::location::Location;

pub(crate) type TextEncoding = Option<&'static Encoding>;

pub(crate) const NOT_UTF8: &str = "the text is not UTF-8; save this file as UTF-8, or name its encoding, \
    as in --encoding windows-1252, which leaves the files in UTF-8 as they are";

/// The bytes of a file as UTF-8, yet to be validated. A byte-order mark overrides `encoding`.
pub(crate) fn open_text(path: &Location, encoding: TextEncoding) -> Result<Box<dyn BufRead>> {
    let encoding = match encoding {
        Some(encoding) if encoding != UTF_8 && !(path.can_be_previewed() && is_utf8(path)?) => {
            Some(encoding)
        }
        _ => None,
    };
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(encoding)
        .bom_override(true)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(path.open()?);
    Ok(Box::new(BufReader::with_capacity(16 << 10, decoded)))
}

/// Whether a file is in UTF-8, to judge by its first stretch that is not plain ASCII.
///
/// A legacy encoding takes any bytes, so one that is named for a few files of a corpus would
/// garble all the others without an error.
fn is_utf8(path: &Location) -> Result<bool> {
    let (mut file, mut stretch) = (path.open()?, Vec::new());
    loop {
        stretch.clear();
        let read = (&mut file).take(1 << 16).read_to_end(&mut stretch);
        // UTF-16 and ISO-2022 stay within ASCII, but for their nulls and escapes.
        if memchr::memchr2(0, 0x1B, &stretch).is_some() {
            return Ok(false);
        }
        if read.map_err(|cause| path.failed(cause))? == 0 {
            return Ok(true);
        }
        if !stretch.is_ascii() {
            // The rest of a character that the stretch has cut.
            (&mut file)
                .take(3)
                .read_to_end(&mut stretch)
                .map_err(|cause| path.failed(cause))?;
            let (mut valid, mut invalid) = (0, 0);
            for chunk in stretch.utf8_chunks() {
                valid += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
                invalid += usize::from(!chunk.invalid().is_empty());
            }
            return Ok(valid > 4 * invalid);
        }
    }
}

/// The first bytes of a file, where it may declare its encoding.
pub(crate) fn first_bytes(path: &Location, count: u64) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    let read = path.open()?.take(count).read_to_end(&mut start);
    read.map(|_| start).map_err(|cause| path.failed(cause))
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
    pub fn open(path: &Location, encoding: TextEncoding) -> Result<Self> {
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

    /// About `limit` bytes of lines with their ends. Only a line longer than that is cut.
    pub fn next_stretch(&mut self, limit: usize) -> Result<Option<String>> {
        let mut text = String::new();
        while text.len() < limit
            && let Some((piece, ends_line)) = self.next_piece(limit)?
        {
            text.push_str(piece);
            text.extend(ends_line.then_some('\n'));
        }
        Ok(Some(text).filter(|text| !text.is_empty()))
    }

    /// The next line or about `limit` bytes of it, and whether the line ends there.
    fn next_piece(&mut self, limit: usize) -> Result<Option<(&str, bool)>> {
        if !self.fill(limit)? {
            return Ok(None);
        }
        Ok(Some((self.text()?, !self.inside_line)))
    }

    fn text(&self) -> Result<&str> {
        std::str::from_utf8(&self.bytes[..self.returned]).map_err(|_| self.error(NOT_UTF8))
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
