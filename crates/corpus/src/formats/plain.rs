//! Plain text. A file is one document.

use std::path::Path;

use super::{BLOCK_BYTES, Body, Heading, Sink};
use crate::lines::Lines;
use crate::text::{cut_point, ends_sentence};
use crate::{Error, ReadOptions, Result};

pub(super) fn read(path: &Path, options: &ReadOptions, sink: &mut dyn Sink) -> Result<()> {
    if !sink.begin(Heading::default())? {
        return Ok(());
    }
    let mut lines = Lines::open(path, options.text_encoding()?)?;
    let mut push = |text: String| {
        if memchr::memchr_iter(0, text.as_bytes()).count() > 2 + text.len() / 10 {
            let message = "this is not text, or it is UTF-16 and needs --encoding utf-16le";
            return Err(Error::in_file(path.display(), message));
        }
        sink.push(Body::Text(text))
    };
    let mut text = String::new();
    while let Some((piece, ends_line)) = lines.next_piece(BLOCK_BYTES)? {
        text.push_str(piece);
        if ends_line {
            text.push('\n');
            let is_break = || piece.trim().is_empty() || ends_sentence(piece);
            if text.len() >= BLOCK_BYTES && (is_break() || text.len() >= 2 * BLOCK_BYTES) {
                push(std::mem::take(&mut text))?;
            }
        } else {
            let rest = text.split_off(cut_point(&text, text.len()));
            push(std::mem::replace(&mut text, rest))?;
        }
    }
    push(text)
}
