//! TEI: the running text of `<text>`, dated by `<teiHeader>`.

mod header;
mod text;

use std::io::{BufRead, Read};
use std::path::Path;

use quick_xml::Reader;
use quick_xml::escape::{resolve_predefined_entity, unescape};
use quick_xml::events::{BytesStart, Event};

use super::Sink;
use crate::lines::{TextEncoding, open_bytes, open_text};
use crate::{Error, ReadOptions, Result, limits};
use header::Header;
use text::Text;

pub(super) fn read(path: &Path, options: &ReadOptions, sink: &mut dyn Sink) -> Result<()> {
    let encoding = declared_encoding(path)?.or(options.text_encoding()?);
    let mut reader = Reader::from_reader(open_text(path, encoding)?.take(0));
    reader.config_mut().expand_empty_elements = true;
    let mut document = Document {
        options,
        open: Vec::new(),
        header: Header::default(),
        text: Text::new(sink),
        texts: 0,
        begun: false,
    };
    let (mut buffer, mut line) = (Vec::new(), 1);
    loop {
        buffer.clear();
        reader.get_mut().set_limit(limits::RECORD_BYTES as u64);
        let failed = |message: String| Error::at_line(path.display(), line, message);
        let event = reader.read_event_into(&mut buffer);
        if reader.get_ref().limit() == 0 {
            return Err(failed(limits::record_message()));
        }
        match event.map_err(|cause| failed(describe(cause)))? {
            Event::Start(_) if document.open.len() >= limits::NESTING => {
                return Err(failed(limits::nesting_message()));
            }
            Event::Start(tag) => document.start(&tag, line)?,
            Event::End(_) => document.end()?,
            Event::Text(text) => document.characters(&text)?,
            Event::CData(text) => document.characters(&text)?,
            Event::GeneralRef(name) => {
                match (name.resolve_char_ref(), resolve_predefined_entity(&name)) {
                    (Ok(Some(c)), _) => document.characters(c.encode_utf8(&mut [0; 4]))?,
                    (_, Some(text)) => document.characters(text)?,
                    _ => {
                        document.text.sink().skip(
                            "XML entities that were left out",
                            format!(
                                "{}, line {line} (&{};)",
                                path.display(),
                                &name[..name.floor_char_boundary(40)]
                            ),
                        );
                        document.characters(" ")?;
                    }
                }
            }
            Event::Eof => match document.open.last() {
                Some(name) => return Err(failed(format!("the file ends inside <{name}>"))),
                None => break,
            },
            _ => {}
        }
        line += memchr::memchr_iter(b'\n', &buffer).count() as u64;
    }
    if document.texts == 0 {
        document.text.sink().skip(
            "XML files with no <text> element",
            path.display().to_string(),
        );
    }
    Ok(())
}

fn describe(cause: quick_xml::Error) -> String {
    match cause {
        quick_xml::Error::Io(cause) => cause.to_string(),
        quick_xml::Error::Encoding(_) => {
            "the text is not UTF-8; name its encoding, as in --encoding windows-1252".into()
        }
        _ => format!("this is not well-formed XML ({cause})"),
    }
}

/// The encoding in the XML declaration, unless it is the default.
fn declared_encoding(path: &Path) -> Result<TextEncoding> {
    let mut start = std::io::BufReader::with_capacity(256, open_bytes(path)?);
    let start = start
        .fill_buf()
        .map_err(|cause| Error::io(path.display(), cause))?;
    let Ok(Event::Decl(declaration)) = Reader::from_reader(start).read_event() else {
        return Ok(None);
    };
    let label = declaration.encoding().and_then(Result::ok);
    let encoding = label.and_then(|label| encoding_rs::Encoding::for_label(label.as_bytes()));
    Ok(encoding.filter(|encoding| encoding.output_encoding() != encoding_rs::UTF_8))
}

fn attribute(tag: &BytesStart, names: &[&str]) -> Option<String> {
    names.iter().find_map(|name| {
        let value = tag.try_get_attribute(name).ok()??.value;
        Some(unescape(&value).map_or_else(|_| value.to_string(), String::from))
    })
}

struct Document<'a> {
    options: &'a ReadOptions,
    /// The local names of the open elements.
    open: Vec<String>,
    header: Header,
    text: Text<'a>,
    texts: usize,
    begun: bool,
}

impl Document<'_> {
    fn is_in(&self, name: &str) -> bool {
        self.open.iter().any(|open| open == name)
    }

    fn start(&mut self, tag: &BytesStart, line: u64) -> Result<()> {
        let name = tag.local_name().as_ref().to_owned();
        if name == "TEI" || name == "TEI.2" {
            self.header = Header::default();
            self.header.name = attribute(tag, &["xml:id", "id"]).filter(|_| !self.open.is_empty());
        }
        if self.begun {
            self.text.start(&name, tag, &self.open)?;
        } else if self.is_in("teiHeader") {
            self.header.start(&name, tag, &self.open, self.options);
        } else if name == "text" {
            self.texts += 1;
            self.begun = true;
            let mut heading = std::mem::take(&mut self.header).into_heading(tag, self.options);
            heading.line = (self.open.len() > 1 || self.texts > 1).then_some(line);
            self.text.sink().begin(heading)?;
        }
        self.open.push(name);
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        let name = self.open.pop().unwrap_or_default();
        if !self.begun {
            self.header.end(self.open.len());
            return Ok(());
        }
        self.text.end(&name, self.open.len())?;
        self.begun = name != "text" || self.is_in("text");
        if self.begun {
            Ok(())
        } else {
            self.text.flush()
        }
    }

    fn characters(&mut self, text: &str) -> Result<()> {
        if !self.begun {
            self.header.characters(text);
        } else if self
            .open
            .last()
            .is_none_or(|name| name != "choice" && name != "subst")
        {
            self.text.characters(text)?;
        }
        Ok(())
    }
}
