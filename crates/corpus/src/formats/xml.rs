//! XML as a stream of elements and text, within the limits on size and nesting.

use std::borrow::Cow;
use std::io::{BufRead, Read, Take};

use quick_xml::Reader;
use quick_xml::escape::{resolve_predefined_entity, unescape};
use quick_xml::events::{BytesStart, Event};

use super::facts::Facts;
use super::sink::Sink;
use crate::error::{Error, Result};
use crate::limits;
use crate::lines::{NOT_UTF8, TextEncoding, first_bytes, open_text};
use crate::location::Location;
use crate::options::ReadOptions;

pub(super) struct Xml<'a> {
    path: &'a Location,
    reader: Reader<Take<Box<dyn BufRead>>>,
    buffer: Vec<u8>,
    /// The local names of the open elements.
    open: Vec<String>,
    /// The last of `open` has ended.
    has_ended: bool,
    line: u64,
    unknown_entities: Vec<String>,
}

pub(super) enum Node<'a> {
    /// With its local name.
    Start(&'a str, BytesStart<'a>),
    End(&'a str),
    Text(Cow<'a, str>),
    Other,
}

pub(super) struct Step<'a> {
    pub node: Node<'a>,
    /// The local names of the elements around the node.
    pub open: &'a [String],
    pub line: u64,
}

impl<'a> Xml<'a> {
    pub fn open(path: &'a Location, options: &ReadOptions) -> Result<Self> {
        let encoding = declared_encoding(&first_bytes(path, 256)?).or(options.text_encoding()?);
        let mut reader = Reader::from_reader(open_text(path, encoding)?.take(0));
        reader.config_mut().expand_empty_elements = true;
        Ok(Self {
            path,
            reader,
            buffer: Vec::new(),
            open: Vec::new(),
            has_ended: false,
            line: 1,
            unknown_entities: Vec::new(),
        })
    }

    pub fn step(&mut self) -> Result<Option<Step<'_>>> {
        self.line += memchr::memchr_iter(b'\n', &self.buffer).count() as u64;
        self.buffer.clear();
        if std::mem::take(&mut self.has_ended) {
            self.open.pop();
        }
        let (path, line) = (self.path, self.line);
        let failed = |message: String| Error::at_line(path.display(), line, message);
        self.reader.get_mut().set_limit(limits::RECORD_BYTES as u64);
        let event = self.reader.read_event_into(&mut self.buffer);
        if self.reader.get_ref().limit() == 0 {
            return Err(failed(limits::record_message()));
        }
        let depth = self.open.len();
        let (node, depth) = match event.map_err(|cause| failed(describe(cause)))? {
            Event::Start(_) if depth >= limits::NESTING => {
                return Err(failed(limits::nesting_message()));
            }
            Event::Start(tag) => {
                self.open.push(tag.local_name().as_ref().to_owned());
                (Node::Start(&self.open[depth], tag), depth)
            }
            Event::End(_) if depth > 0 => {
                self.has_ended = true;
                (Node::End(&self.open[depth - 1]), depth - 1)
            }
            Event::Text(text) => (Node::Text(text.into_inner()), depth),
            Event::CData(text) => (Node::Text(text.into_inner()), depth),
            Event::GeneralRef(name) => {
                match (name.resolve_char_ref(), resolve_predefined_entity(&name)) {
                    (Ok(Some(c)), _) => (Node::Text(c.to_string().into()), depth),
                    (_, Some(text)) => (Node::Text(text.into()), depth),
                    _ => {
                        let name = &name[..name.floor_char_boundary(40)];
                        self.unknown_entities
                            .push(format!("{}, line {line} (&{name};)", path.display()));
                        (Node::Text(" ".into()), depth)
                    }
                }
            }
            Event::Eof => match self.open.last() {
                Some(name) => return Err(failed(format!("the file ends inside <{name}>"))),
                None => return Ok(None),
            },
            _ => (Node::Other, depth),
        };
        Ok(Some(Step {
            node,
            open: &self.open[..depth],
            line,
        }))
    }

    /// Counts the entities so far that only a DTD defines.
    pub fn report(&mut self, sink: &mut dyn Sink) {
        for place in self.unknown_entities.drain(..) {
            sink.skip("XML entities that were left out", place);
        }
    }
}

/// The local name of the outermost element.
pub(super) fn root(path: &Location, options: &ReadOptions) -> Result<String> {
    let mut xml = Xml::open(path, options)?;
    while let Some(step) = xml.step()? {
        if let Node::Start(name, _) = step.node {
            return Ok(name.to_owned());
        }
    }
    Ok(String::new())
}

/// The text of the elements to which `field` gives a name, as in Dublin Core metadata.
pub(super) fn properties(
    path: &Location,
    mut field: impl FnMut(&str, &BytesStart) -> Option<&'static str>,
) -> Result<Facts> {
    let mut xml = Xml::open(path, &ReadOptions::default())?;
    let (mut facts, mut reading) = (Facts::default(), None::<(&str, String)>);
    while let Some(step) = xml.step()? {
        match step.node {
            Node::Start(name, tag) => {
                reading = field(name, &tag).map(|field| (field, String::new()))
            }
            Node::Text(text) => reading
                .iter_mut()
                .for_each(|(_, value)| value.push_str(&text)),
            Node::End(_) => reading
                .take()
                .into_iter()
                .for_each(|(field, value)| facts.add(field, &value)),
            Node::Other => {}
        }
    }
    Ok(facts)
}

/// The value of the first of `names` that a tag has, with any prefix.
pub(super) fn attribute(tag: &BytesStart, names: &[&str]) -> Option<String> {
    names.iter().find_map(|name| {
        let mut attributes = tag.attributes();
        let mut attributes = attributes.with_checks(false).map_while(Result::ok);
        let value = attributes
            .find(|attribute| attribute.key.local_name().as_ref() == *name)?
            .value;
        Some(unescape(&value).map_or_else(|_| value.to_string(), String::from))
    })
}

fn describe(cause: quick_xml::Error) -> String {
    match cause {
        quick_xml::Error::Io(cause) => cause.to_string(),
        quick_xml::Error::Encoding(_) => NOT_UTF8.into(),
        _ => format!("this is not well-formed XML ({cause})"),
    }
}

/// The encoding in the XML declaration, unless it is the default.
pub(super) fn declared_encoding(start: &[u8]) -> TextEncoding {
    let Ok(Event::Decl(declaration)) = Reader::from_reader(start).read_event() else {
        return None;
    };
    legacy_encoding(&declaration.encoding()?.ok()?)
}

/// A file whose declaration can be read as ASCII is not in UTF-16, whatever it says.
pub(super) fn legacy_encoding(label: &str) -> TextEncoding {
    let encoding = encoding_rs::Encoding::for_label(label.as_bytes());
    encoding.filter(|encoding| encoding.output_encoding() != encoding_rs::UTF_8)
}
