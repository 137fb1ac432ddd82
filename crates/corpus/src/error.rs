//! What can go wrong while reading.

use std::fmt::Display;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file could not be opened, read or written.
    #[error("{file}: {cause}")]
    Io { file: String, cause: std::io::Error },
    /// A file's content is at fault.
    #[error("{file}{}: {message}", line.map(|n| format!(", line {n}")).unwrap_or_default())]
    Content {
        file: String,
        line: Option<u64>,
        message: String,
    },
    /// The options are at fault, or do not suit the input.
    #[error("{0}")]
    Invalid(String),
    #[error("interrupted")]
    Cancelled,
}

impl Error {
    pub fn io(file: impl Display, cause: std::io::Error) -> Self {
        let file = file.to_string();
        Self::Io { file, cause }
    }

    pub fn in_file(file: impl Display, message: impl Display) -> Self {
        Self::Content {
            file: file.to_string(),
            line: None,
            message: message.to_string(),
        }
    }

    pub(crate) fn no_effect(option: &str, cause: &str) -> Self {
        Self::Invalid(format!("{option} has no effect, as {cause}"))
    }

    pub fn at_line(file: impl Display, line: u64, message: impl Display) -> Self {
        Self::Content {
            file: file.to_string(),
            line: Some(line),
            message: message.to_string(),
        }
    }
}

/// The start of a user's text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let end = text.floor_char_boundary(60);
    let more = if end < text.len() { "…" } else { "" };
    format!("{:?}{more}", &text[..end])
}
