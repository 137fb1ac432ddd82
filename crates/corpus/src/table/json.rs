//! JSON and JSON Lines as rows.

use std::cell::Cell;
use std::io::{self, BufRead, Read};
use std::path::Path;

use serde::de::{self, Deserializer as _, SeqAccess, Visitor};
use serde_json::{Deserializer, Map, Value};

use super::header::GrowingHeader;
use super::{Row, RowVisitor, name_key};
use crate::lines::{TextEncoding, open_text};
use crate::{Error, Result, limits};

/// Records may use keys as data, so beyond this many only the known ones become columns.
const OTHER_KEYS: usize = 256;

pub(super) fn visit(
    path: &Path,
    known: &[&str],
    encoding: TextEncoding,
    each: &mut RowVisitor,
) -> Result<Vec<String>> {
    let place = Place::default();
    let mut reader = Counted {
        reader: open_text(path, encoding)?,
        place: &place,
    };
    let mut records = Records {
        file: path.display().to_string(),
        known: known.iter().map(|name| name_key(name)).collect(),
        header: GrowingHeader::default(),
        place: &place,
        each,
        end: None,
    };
    while let Some(first) = reader
        .skip_space()
        .map_err(|cause| Error::io(path.display(), cause))?
    {
        let mut parser = Deserializer::from_reader(&mut reader);
        let parsed = match first {
            b'[' => parser.deserialize_seq(&mut records),
            _ => de::Deserialize::deserialize(&mut parser).map(|value| records.take(value)),
        };
        if let Some(end) = records.end.take() {
            end?;
            break;
        }
        parsed.map_err(|cause| records.error(describe(&cause)))?;
    }
    Ok(records.header.names)
}

fn describe(cause: &serde_json::Error) -> String {
    let text = cause.to_string();
    // The parser counts lines from the start of each record.
    let text = text.split(" at line ").next().unwrap_or_default();
    match text {
        "recursion limit exceeded" => limits::nesting_message(),
        "expected value" => {
            "this is not valid JSON, which has no NaN, comments or bare words".into()
        }
        _ if cause.is_io() => text.to_owned(),
        _ => format!("this is not valid JSON in UTF-8 ({text})"),
    }
}

#[derive(Default)]
struct Place {
    line_ends: Cell<u64>,
    record_bytes: Cell<usize>,
}

struct Counted<'a> {
    reader: Box<dyn BufRead>,
    place: &'a Place,
}

impl Counted<'_> {
    fn skip_space(&mut self) -> io::Result<Option<u8>> {
        loop {
            match self.reader.fill_buf()?.first() {
                Some(byte) if byte.is_ascii_whitespace() => self.read_exact(&mut [0])?,
                next => return Ok(next.copied()),
            }
        }
    }
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        let line_ends = buffer[..count]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count();
        self.place.line_ends.update(|n| n + line_ends as u64);
        self.place.record_bytes.update(|n| n + count);
        if self.place.record_bytes.get() > limits::RECORD_BYTES {
            return Err(io::Error::other(limits::record_message()));
        }
        Ok(count)
    }
}

struct Records<'a, 'b> {
    file: String,
    known: Vec<String>,
    header: GrowingHeader,
    place: &'a Place,
    each: &'a mut RowVisitor<'b>,
    /// Set once the visitor has stopped or failed.
    end: Option<Result<()>>,
}

impl Records<'_, '_> {
    fn error(&self, message: String) -> Error {
        Error::at_line(&self.file, self.place.line_ends.get() + 1, message)
    }

    /// Takes a record, a wrapper around lists of records, or a data frame saved by column.
    fn take(&mut self, value: Value) {
        self.place.record_bytes.set(0);
        let fields = match value {
            Value::Object(fields) => fields,
            Value::Null => return,
            other => Map::from_iter([(self.known.first().cloned().unwrap_or_default(), other)]),
        };
        let is_nested = |value: &Value| value.is_array() || value.is_object();
        let is_known = |name: &String| self.known.contains(&name_key(name));
        let has_text = |(name, value): (&String, &Value)| {
            self.known.first() == Some(&name_key(name)) && !is_nested(value)
        };
        let is_list = |value: &Value| value.get(0).is_some_and(Value::is_object);
        let holds_known = |value: &Value| {
            value
                .get(0)
                .and_then(Value::as_object)
                .is_some_and(|first| first.keys().any(is_known))
        };
        if !fields.iter().any(has_text) && fields.values().any(holds_known) {
            let (lists, shared): (Map<_, _>, Map<_, _>) =
                fields.into_iter().partition(|(_, value)| is_list(value));
            for record in lists
                .values()
                .filter_map(Value::as_array)
                .flatten()
                .filter_map(Value::as_object)
            {
                self.emit(record.iter().chain(&shared));
            }
        } else if fields.values().all(is_nested) && fields.keys().any(is_known) {
            match fields.values().next() {
                Some(Value::Object(first)) => first.keys().for_each(|key| {
                    self.emit(fields.iter().map(|(name, column)| (name, &column[key])))
                }),
                _ => {
                    let rows = fields
                        .values()
                        .filter_map(Value::as_array)
                        .map(Vec::len)
                        .max();
                    (0..rows.unwrap_or(0)).for_each(|at| {
                        self.emit(fields.iter().map(|(name, column)| (name, &column[at])))
                    });
                }
            }
        } else {
            self.emit(fields.iter());
        }
    }

    fn emit<'v>(&mut self, fields: impl Iterator<Item = (&'v String, &'v Value)>) {
        if self.end.is_some() {
            return;
        }
        let mut row = Row::new(self.place.line_ends.get() + 1, Vec::new());
        // Nested keys such as meta.date count as columns too, after the outer ones.
        let mut queue: std::collections::VecDeque<_> = fields.collect();
        while let Some((name, value)) = queue.pop_front() {
            if let Value::Object(inner) = value {
                queue.extend(inner);
            } else if self.header.names.len() >= OTHER_KEYS && !self.known.contains(&name_key(name))
            {
                continue;
            } else if let Err(message) = self.header.put(&mut row.cells, name, cell(value)) {
                self.end = Some(Err(self.error(message)));
                return;
            }
        }
        if !row.is_blank() {
            self.end = match (self.each)(&self.header.names, row) {
                Ok(true) => None,
                stopped => Some(stopped.map(drop)),
            };
        }
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            // A list of sentences or paragraphs, or else of tokens.
            let parts: Vec<String> = items.iter().map(cell).collect();
            let are_tokens = !parts.iter().any(|part| part.contains(' '));
            parts.join(if are_tokens { " " } else { "\n\n" })
        }
        Value::Null | Value::Object(_) => String::new(),
        other => other.to_string(),
    }
}

impl<'de> Visitor<'de> for &mut Records<'_, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a list of records")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(value) = items.next_element()? {
            self.take(value);
            if self.end.is_some() {
                return Err(de::Error::custom("stopped"));
            }
        }
        Ok(())
    }
}
