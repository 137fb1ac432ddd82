//! Streams in gzip, bzip2, xz or zstd, known by their first bytes.

use std::io::{self, Read};

use crate::limits;

/// A small file is read in one go, and closed.
const HEAD_BYTES: usize = 16 << 10;

/// The content of a stream. `size` gives its length as stored, which bounds what it may grow to.
pub(crate) fn decompress(
    mut stream: Box<dyn Read>,
    size: impl FnOnce() -> io::Result<u64>,
) -> io::Result<Box<dyn Read>> {
    let mut head = Vec::with_capacity(HEAD_BYTES);
    (&mut stream)
        .take(HEAD_BYTES as u64)
        .read_to_end(&mut head)?;
    let magic = head.first_chunk::<5>().copied();
    let stream: Box<dyn Read> = if head.len() < HEAD_BYTES {
        Box::new(io::Cursor::new(head))
    } else {
        Box::new(io::Cursor::new(head).chain(stream))
    };
    let reader: Box<dyn Read> = match magic {
        Some([0x1F, 0x8B, ..] | [b'B', b'Z', b'h', ..]) => {
            niffler::get_reader(stream).map_err(io::Error::other)?.0
        }
        // niffler would stop without a word after the first of several xz streams.
        Some([0xFD, b'7', b'z', b'X', b'Z']) => {
            Box::new(liblzma::read::XzDecoder::new_multi_decoder(stream))
        }
        // A frame, or the skippable frame that pzstd starts with.
        Some([0x28, 0xB5, 0x2F, 0xFD, _] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, _]) => {
            let mut decoder = zstd::Decoder::new(stream)?;
            // Reddit's dumps are packed with --long=31.
            decoder.window_log_max(if usize::BITS > 32 { 31 } else { 30 })?;
            Box::new(decoder)
        }
        _ => return Ok(stream),
    };
    let left = limits::decompressed_bytes(size()?);
    Ok(Box::new(Bounded { reader, left }))
}

pub(crate) fn damaged(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!(
        "the compressed data is damaged or cut short ({cause})"
    ))
}

struct Bounded {
    reader: Box<dyn Read>,
    left: u64,
}

impl Read for Bounded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer).map_err(damaged)?;
        let left = self.left.checked_sub(count as u64);
        self.left = left.ok_or_else(|| io::Error::other(limits::decompressed_message()))?;
        Ok(count)
    }
}
