//! JSON and JSON Lines as rows.

use std::cell::Cell;
use std::io::{self, BufRead, Read};

use serde::de::{self, Deserializer as _, SeqAccess, Visitor};
use serde_json::{Deserializer, Map, Value};

use super::header::name_key;
use super::names::TEXT;
use super::nested::Flattener;
use super::row::RowVisitor;
use crate::error::{Error, Result};
use crate::limits;
use crate::lines::{TextEncoding, first_bytes, open_text};
use crate::location::Location;

/// Whether a file that is not called JSON starts like it, as a dump from Reddit does.
pub(super) fn is_lines_of_records(path: &Location) -> Result<bool> {
    Ok(path.can_be_previewed() && starts_with_record(&first_bytes(path, 200)?))
}

pub(crate) fn starts_with_record(start: &[u8]) -> bool {
    let start = start
        .strip_prefix("\u{FEFF}".as_bytes())
        .unwrap_or(start)
        .trim_ascii_start();
    let key = start
        .strip_prefix(b"{")
        .and_then(|rest| rest.trim_ascii_start().strip_prefix(b"\""));
    let after = key.and_then(|key| key.splitn(2, |&byte| byte == b'"').nth(1));
    after.is_some_and(|after| after.trim_ascii_start().starts_with(b":"))
}

pub(super) fn visit(
    path: &Location,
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
        flattener: Flattener::new(known),
        place: &place,
        each,
        end: None,
    };
    while let Some(first) = reader
        .skip_space()
        .map_err(|cause| Error::io(path.display(), cause))?
    {
        let buffered = if first == b'{' {
            reader.buffered_record()
        } else {
            None
        };
        let mut parser = Deserializer::from_reader(&mut reader);
        let parsed = match (first, buffered) {
            (b'[', _) => parser.deserialize_seq(&mut records),
            (_, value) => (value.map_or_else(|| de::Deserialize::deserialize(&mut parser), Ok))
                .map(|value| records.take(value)),
        };
        if let Some(end) = records.end.take() {
            end?;
            break;
        }
        parsed.map_err(|cause| records.error(describe(&cause)))?;
    }
    Ok(records.flattener.into_header())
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
    /// The next record, if it is on one line that has been read. That is faster than byte by byte.
    fn buffered_record(&mut self) -> Option<Value> {
        let buffer = self.reader.fill_buf().ok()?;
        let end = memchr::memchr(b'\n', buffer)?;
        let record = serde_json::from_slice(&buffer[..end]).ok()?;
        self.reader.consume(end);
        Some(record)
    }

    fn skip_space(&mut self) -> io::Result<Option<u8>> {
        loop {
            match self.reader.fill_buf()?.first() {
                // Some dumps have runs of nulls between their records.
                Some(byte) if byte.is_ascii_whitespace() || *byte == 0 => {
                    self.read_exact(&mut [0])?
                }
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
    flattener: Flattener,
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
        let is_list = |value: &Value| value.get(0).is_some_and(Value::is_object);
        let inner_names = || {
            fields
                .values()
                .filter_map(|value| value.get(0)?.as_object())
                .flat_map(Map::keys)
        };
        let is_text = |name: &String| TEXT.iter().any(|text| name_key(text) == name_key(name));
        // A comment lists its awards and replies, and a wrapper may have a "message" of its own.
        let is_own_text = |(name, value): (&String, &Value)| {
            !is_nested(value)
                && (self.known.first() == Some(&name_key(name))
                    || (is_text(name)
                        && inner_names().all(|inner| inner == name || !is_text(inner))))
        };
        if inner_names().any(is_known) && !fields.iter().any(is_own_text) {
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
        let row = match self.flattener.row(self.place.line_ends.get() + 1, fields) {
            Ok(row) => row,
            Err(message) => return self.end = Some(Err(self.error(message))),
        };
        if !row.is_blank() {
            self.end = match (self.each)(self.flattener.header(), row) {
                Ok(true) => None,
                stopped => Some(stopped.map(drop)),
            };
        }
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
