//! One reader per corpus format. Each passes documents and their text to a [`Sink`].

mod alto;
mod conllu;
mod docx;
mod epub;
mod facts;
mod format;
mod gutenberg;
mod html;
mod numbered;
mod page;
mod pdf;
mod plain;
mod prose;
mod records;
mod reddit;
mod sink;
mod tei;
mod text_columns;
mod token;
mod tokens;
mod vrt;
mod xml;

use crate::error::{Error, Result};
use crate::file_names::split_name;
use crate::input::{Input, Source};
use crate::options::ReadOptions;
use format::Format;
pub(crate) use sink::{Body, CHUNK_BYTES, Heading, Sink};
pub(crate) use token::Token;

pub(crate) fn is_extension(extension: &str) -> bool {
    Format::of(extension).is_some()
}

pub(crate) fn is_read(source: &Source) -> bool {
    format_of(source).is_ok()
}

/// The format that a file's name suggests, or why a file in a folder is passed over.
fn format_of(source: &Source) -> Result<Format, &'static str> {
    const ABOUT: [&str; 6] = [
        "readme",
        "license",
        "licence",
        "copying",
        "changelog",
        "citation",
    ];
    let (stem, extension) = split_name(&source.name);
    if source.named {
        return Ok(Format::of(&extension).unwrap_or(Format::Plain));
    }
    if ABOUT.iter().any(|about| stem.eq_ignore_ascii_case(about)) {
        return Err("README and licence files");
    }
    Format::of(&extension).ok_or("files of a type that is not read")
}

pub(crate) fn read(
    source: &Source,
    inputs: &[Input],
    options: &ReadOptions,
    sink: &mut dyn Sink,
) -> Result<()> {
    const UNREADABLE: [&str; 9] = [
        "doc", "odt", "rtf", "mobi", "7z", "rar", "xls", "ods", "numbers",
    ];
    let Some(path) = &source.path else {
        return records::read(source, inputs, options, sink);
    };
    if source.named
        && let (_, extension) = split_name(&source.name)
        && UNREADABLE.contains(&&*extension)
    {
        let advice = "unpack it, or save it as plain text, docx, CSV or xlsx";
        return Err(Error::in_file(
            source.label(),
            format!(".{extension} files are not read; {advice}"),
        ));
    }
    let format = match format_of(source) {
        Ok(Format::Plain) => plain::read(path, options, sink)?,
        Ok(Format::Xml) => Some(Format::of_root(&xml::root(path, options)?)),
        Ok(format) => Some(format),
        Err(reason) => {
            sink.skip_file(reason, source.label());
            None
        }
    };
    match format {
        Some(Format::Records) => records::read(source, inputs, options, sink),
        Some(Format::Numbered) => numbered::read(path, options, sink),
        Some(Format::Conllu) => conllu::read(path, options, sink),
        Some(Format::Vrt) => vrt::read(path, options, sink),
        Some(Format::Xml) => tei::read(path, options, sink),
        Some(Format::Alto) => alto::read(path, options, sink),
        Some(Format::Page) => page::read(path, options, sink),
        Some(Format::Html) => html::read(path, options, sink),
        Some(Format::Docx) => docx::read(path, options, sink),
        Some(Format::Epub) => epub::read(path, options, sink),
        Some(Format::Pdf) => pdf::read(path, options, sink),
        Some(Format::Plain) | None => Ok(()),
    }
}
