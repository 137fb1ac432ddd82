//! One reader per corpus format. Each passes documents and their text to a [`Sink`].

mod conllu;
mod plain;
mod records;
mod tei;
mod tokens;
mod vrt;

use crate::input::{Source, split_name};
use crate::location::Location;
use crate::table::name_key;
use crate::{Error, Input, ReadOptions, Result};
pub(crate) use records::FactColumns;
pub(crate) use tokens::Token;

/// About how much text a reader passes on at once.
pub(crate) const BLOCK_BYTES: usize = 64 << 10;

/// The usual names of a date, best first.
pub(crate) const DATE: [&str; 20] = [
    "date",
    "publication_date",
    "pub_date",
    "published",
    "date_published",
    "published_at",
    "created_at",
    "created",
    "date_created",
    "created_utc",
    "timestamp",
    "datetime",
    "datefrom",
    "datum",
    "fecha",
    "year",
    "jahr",
    "år",
    "année",
    "decade",
];
pub(crate) const YEAR: [&str; 6] = ["year", "jahr", "år", "année", "año", "anno"];
pub(crate) const GROUP: [&str; 5] = ["period", "grouping", "group", "era", "corpus"];
pub(crate) const IDENTIFIER: [&str; 9] = [
    "document",
    "doc",
    "document_id",
    "doc_id",
    "file_id",
    "filename",
    "file",
    "text_id",
    "id",
];

/// What a file says of a document in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Heading {
    pub name: Option<String>,
    /// Where it starts, if the file holds several.
    pub line: Option<u64>,
    /// Empty if the file has a place for a date, and nothing is there.
    pub date: Option<String>,
    pub group: Option<String>,
}

/// A stretch of a document that ends with a sentence.
pub(crate) enum Body {
    /// Lines that may be hard-wrapped, or sentences, or paragraphs.
    Text(String),
    /// Lines that run on, with blank lines between paragraphs.
    Wrapped(String),
    Tokens(Vec<Vec<Token>>),
}

pub(crate) trait Sink {
    /// Starts a document. False if it is in no period, so that its text need not be read.
    fn begin(&mut self, heading: Heading) -> Result<bool>;
    fn push(&mut self, body: Body) -> Result<()>;
    fn skip(&mut self, reason: &str, example: String);
    /// The columns that the survey found for files with a token on each line. Empty until then.
    fn token_columns(&self) -> &[String];
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Plain,
    Records,
    Conllu,
    Vrt,
    Tei,
}

fn format_of(extension: &str) -> Option<Format> {
    match extension {
        "txt" | "text" | "md" | "" => Some(Format::Plain),
        "conllu" | "conll" | "conllup" => Some(Format::Conllu),
        "vrt" | "vert" | "vertical" | "wlp" => Some(Format::Vrt),
        "xml" | "tei" => Some(Format::Tei),
        _ => crate::table::EXTENSIONS
            .contains(&extension)
            .then_some(Format::Records),
    }
}

pub(crate) fn is_extension(extension: &str) -> bool {
    format_of(extension).is_some()
}

pub(crate) fn read(
    source: &Source,
    inputs: &[Input],
    options: &ReadOptions,
    sink: &mut dyn Sink,
) -> Result<()> {
    const ABOUT: [&str; 6] = [
        "readme",
        "license",
        "licence",
        "copying",
        "changelog",
        "citation",
    ];
    const UNREADABLE: [&str; 15] = [
        "pdf", "doc", "docx", "odt", "rtf", "epub", "html", "htm", "zip", "tar", "tgz", "7z",
        "xls", "ods", "numbers",
    ];
    let Some(path) = &source.path else {
        return records::read(source, inputs, options, sink);
    };
    let path = &Location::from(path.as_path());
    let (stem, extension) = split_name(&source.name);
    if !source.named && ABOUT.contains(&&*stem.to_lowercase()) {
        sink.skip("README and licence files", source.label());
        return Ok(());
    }
    let format = match format_of(&extension) {
        Some(format) => format,
        None if !source.named => {
            sink.skip("files of a type that is not read", source.label());
            return Ok(());
        }
        None if UNREADABLE.contains(&&*extension) => {
            let advice = "unpack it, or save it as plain text, CSV or xlsx";
            return Err(Error::in_file(
                source.label(),
                format!(".{extension} files are not read; {advice}"),
            ));
        }
        None => Format::Plain,
    };
    let structured = match format {
        Format::Plain => plain::read(path, options, sink)?,
        other => Some(other),
    };
    match structured {
        Some(Format::Records) => records::read(source, inputs, options, sink),
        Some(Format::Conllu) => conllu::read(path, options, sink),
        Some(Format::Vrt) => vrt::read(path, options, sink),
        Some(Format::Tei) => tei::read(path, options, sink),
        Some(Format::Plain) | None => Ok(()),
    }
}

/// Named values, as in a VRT tag or a CoNLL-U comment. Later ones take precedence.
#[derive(Clone, Default)]
struct Facts(Vec<(String, String)>);

impl Facts {
    fn set(&mut self, name: &str, value: &str) {
        let name = name_key(name);
        self.0.retain(|(other, _)| *other != name);
        if !value.trim().is_empty() && self.0.len() < 200 {
            self.0.push((name, value.trim().to_owned()));
        }
    }

    /// The value that an option names, or else the one with a usual name.
    fn get(&self, option: &Option<String>, usual: &[&str]) -> Option<String> {
        let find = |name: &str| {
            let name = name_key(name);
            self.0
                .iter()
                .find(|(other, _)| *other == name)
                .map(|(_, value)| value.clone())
        };
        match option {
            Some(name) => find(name),
            None => usual.iter().find_map(|name| find(name)),
        }
    }

    /// All that these values say of a document, but for its name and line.
    fn heading(&self, options: &ReadOptions) -> Heading {
        let (date, group) = self.date_and_group(options);
        Heading {
            date,
            group,
            ..Heading::default()
        }
    }

    fn date_and_group(&self, options: &ReadOptions) -> (Option<String>, Option<String>) {
        (
            self.get(&options.date_column, &DATE),
            self.get(&options.group_column, &GROUP),
        )
    }
}
