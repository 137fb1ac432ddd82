//! Nested records as flat rows, with columns such as `meta.date`.

use std::borrow::Cow;
use std::collections::VecDeque;

use serde_json::Value;

use super::header::{GrowingHeader, name_key, nested_key};
use super::row::Row;

/// Records may use keys as data, so beyond this many only the known ones become columns.
const OTHER_KEYS: usize = 256;

pub(super) struct Flattener {
    header: GrowingHeader,
    known: Vec<String>,
}

impl Flattener {
    pub fn new(known: &[&str]) -> Self {
        Self {
            header: GrowingHeader::default(),
            known: known.iter().map(|name| name_key(name)).collect(),
        }
    }

    pub fn header(&self) -> &[String] {
        &self.header.names
    }

    pub fn into_header(self) -> Vec<String> {
        self.header.names
    }

    /// Outer keys come before nested ones.
    pub fn row<'v>(
        &mut self,
        line: u64,
        fields: impl Iterator<Item = (&'v String, &'v Value)>,
    ) -> Result<Row, String> {
        let mut cells = Vec::new();
        let mut queue: VecDeque<(Cow<str>, &Value)> =
            fields.map(|(name, value)| (name.into(), value)).collect();
        while let Some((name, value)) = queue.pop_front() {
            if let Value::Object(inner) = value {
                let outer = &name[..name.floor_char_boundary(100)];
                queue.extend(
                    inner
                        .iter()
                        .map(|(key, value)| (format!("{outer}.{key}").into(), value)),
                );
            } else if self.header.names.len() < OTHER_KEYS
                || self.header.has(&name)
                || self.is_known(&name)
            {
                self.header.put(&mut cells, &name, cell(value))?;
            }
        }
        Ok(Row::new(line, cells))
    }

    fn is_known(&self, name: &str) -> bool {
        let is_shallow = name.matches('.').count() == 1 && self.header.names.len() < 2 * OTHER_KEYS;
        let mut keys = nested_key(name)
            .filter(|_| is_shallow)
            .into_iter()
            .chain([name_key(name)]);
        keys.any(|key| self.known.contains(&key))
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
