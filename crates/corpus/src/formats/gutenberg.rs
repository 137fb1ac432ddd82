//! The header and licence that Project Gutenberg puts around a book.

use super::sink::{Heading, Sink};

/// How the note on who made the e-text begins, after the header.
const CREDITS: [&str; 6] = [
    "produced by",
    "e-text prepared by",
    "etext prepared by",
    "this etext was",
    "this ebook was",
    "transcribed from",
];

/// Where reading has come to in such a file.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Book {
    Boilerplate,
    /// In a start marker that runs over the end of its line.
    Marker,
    Opening,
    Credits,
    Text,
}

fn is_start(line: &str) -> bool {
    let marker = Some(line)
        .filter(|line| line.starts_with('*'))
        .map(str::to_uppercase);
    marker.is_some_and(|line| {
        (line.contains("START OF") && line.contains("PROJECT GUTENBERG"))
            || line.starts_with("*END*THE SMALL PRINT")
    })
}

fn is_end(line: &str) -> bool {
    let rest = line.trim_start_matches(['*', ' ']);
    rest.get(..7)
        .is_some_and(|start| start.eq_ignore_ascii_case("end of "))
        && rest[..rest.floor_char_boundary(40)]
            .to_uppercase()
            .contains("PROJECT GUTENBERG")
}

impl Book {
    /// `None` unless the opening of a text has their markers. Adds what the header says to `heading`.
    pub fn recognise(opening: &str, heading: &mut Heading, sink: &mut dyn Sink) -> Option<Self> {
        if !opening.contains("GUTENBERG") && !opening.contains("Gutenberg") {
            return None;
        }
        let lines = || opening.lines().map(str::trim);
        let start = lines().position(is_start);
        if start.is_none() && !lines().any(is_end) {
            return None;
        }
        sink.note("Project Gutenberg's headers and licences are left out.".into());
        for line in lines().take(start.unwrap_or(0)) {
            if let Some((_, rest)) = line.to_lowercase().split_once("book #") {
                heading.serial = rest
                    .split(']')
                    .next()
                    .and_then(|number| number.parse().ok());
            }
            match line.split_once(':') {
                Some((name @ ("Title" | "Author" | "Translator"), value)) => {
                    heading.fields.add(&name.to_lowercase(), value)
                }
                // Of the edition that was transcribed. The release date is the file's.
                Some(("Original publication", value)) => {
                    (heading.date, heading.is_date_of_edition) =
                        (value.rsplit(',').next().map(String::from), true);
                }
                _ => {}
            }
        }
        Some(if start.is_some() {
            Self::Boilerplate
        } else {
            Self::Text
        })
    }

    /// The book's own part of the next lines.
    pub fn own_text(&mut self, lines: &str) -> String {
        let mut text = String::with_capacity(lines.len());
        for whole in lines.split_inclusive('\n') {
            let line = whole.trim();
            let is_credit = || {
                CREDITS
                    .iter()
                    .any(|credit| line.to_lowercase().starts_with(credit))
            };
            *self = match *self {
                Self::Boilerplate if is_start(line) && line.ends_with('*') => Self::Opening,
                Self::Boilerplate if is_start(line) => Self::Marker,
                Self::Marker if line.is_empty() || line.ends_with('*') => Self::Opening,
                Self::Opening | Self::Text if is_end(line) => Self::Boilerplate,
                Self::Opening if is_credit() => Self::Credits,
                Self::Opening if !line.is_empty() => Self::Text,
                Self::Credits if line.is_empty() => Self::Opening,
                same => same,
            };
            if *self == Self::Text {
                text.push_str(whole);
            }
        }
        text
    }
}
