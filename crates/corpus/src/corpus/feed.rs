//! Placing the documents of one file in periods, and batching their text.

use std::mem::take;
use std::sync::Arc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::census::Census;
use super::chunker::Chunker;
use super::placing::{Placer, Rules};
use crate::dates::Date;
use crate::error::Result;
use crate::fields::{Fields, plain_cell};
use crate::formats::{Body, CHUNK_BYTES, Heading, Sink};
use crate::input::Source;
use crate::limits;
use crate::selection::{FILTERED, Labels};
use crate::table::name_key;
use crate::table::names::GROUP;
use crate::watch::Watch;

/// The document that some text comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub name: String,
    pub date: Option<String>,
    pub period: String,
    /// Stands for the document in sampling. It comes from its first chunk of text, so that neither
    /// the format nor the order of rows shows.
    pub key: u64,
    pub has_group: bool,
    pub fields: Fields,
    pub labels: Labels,
}

pub(crate) struct Chunk {
    pub origin: Arc<Origin>,
    /// The bytes of the document before this chunk.
    pub offset: u64,
    pub bytes: u64,
    pub body: Body,
}

/// Takes some chunks, and whether they are the last of their file.
pub(super) type Emit<'a> = dyn FnMut(Vec<Chunk>, bool) -> Result<()> + 'a;

pub(super) struct Feed<'a, 'b> {
    rules: Rules<'a>,
    source: &'a Source,
    token_columns: &'a [String],
    watch: &'a Watch<'a>,
    emit: &'a mut Emit<'b>,
    placer: Placer<'a>,
    census: Census,
    current: Option<Current>,
    /// The key and length so far of each document that may go on later in the file.
    earlier: HashMap<u64, (u64, u64)>,
    batch: Vec<Chunk>,
    batch_bytes: u64,
}

struct Current {
    origin: Arc<Origin>,
    date: Option<Date>,
    /// From its name and period. A row that is known by its line alone has none.
    identity: Option<u64>,
    offset: u64,
    chunker: Chunker,
    is_wrapped: bool,
    /// The reader has said why text is missing.
    is_explained: bool,
}

impl<'a, 'b> Feed<'a, 'b> {
    pub fn new(
        rules: Rules<'a>,
        source: &'a Source,
        token_columns: &'a [String],
        watch: &'a Watch<'a>,
        emit: &'a mut Emit<'b>,
    ) -> Self {
        Self {
            rules,
            source,
            token_columns,
            watch,
            emit,
            placer: Placer::new(rules, source),
            census: Census::default(),
            current: None,
            earlier: HashMap::default(),
            batch: Vec::new(),
            batch_bytes: 0,
        }
    }

    pub fn finish(mut self) -> Result<Census> {
        self.end_document()?;
        (self.emit)(self.batch, true)?;
        Ok(self.census)
    }

    fn end_document(&mut self) -> Result<()> {
        self.send_rest()?;
        let Some(current) = self.current.take() else {
            return Ok(());
        };
        if current.offset == 0 && !current.is_explained {
            self.census
                .skips
                .add_file("empty documents", &current.origin.name);
        }
        if let Some(identity) = current.identity.filter(|_| current.offset > 0) {
            self.earlier
                .insert(identity, (current.origin.key, current.offset));
        }
        Ok(())
    }

    fn name(&self, heading: &Heading) -> String {
        let (source, inputs) = (self.source, self.rules.input_names);
        let file = match (inputs.len(), source.named) {
            (1, _) => source.name.clone(),
            (_, true) => inputs[source.input].clone(),
            (_, false) => format!("{}/{}", inputs[source.input], source.name),
        };
        let own = heading
            .name
            .as_deref()
            .map(plain_cell)
            .filter(|name| !name.is_empty());
        let name = match (own, heading.line) {
            (Some(name), _) if source.named && inputs.len() == 1 => return name.into_owned(),
            (Some(name), _) => format!("{file}:{name}"),
            (None, Some(line)) => format!("{file}:{line}"),
            (None, None) => file,
        };
        plain_cell(&name).into_owned()
    }

    /// Goes on with the current document, if this is its next row.
    fn continues(&mut self, next: &Origin) -> bool {
        let is_same = |current: &&mut Current| {
            let own = &current.origin;
            current.identity.is_some()
                && own.labels == next.labels
                && (&own.name, &own.period, &own.date) == (&next.name, &next.period, &next.date)
        };
        let Some(current) = self.current.as_mut().filter(is_same) else {
            return false;
        };
        current.chunker.end_paragraph();
        // A value may be written on a document's first row alone.
        let agrees =
            |name: &str, value: &str| next.fields.get(name).is_none_or(|other| other == value);
        let differing = current
            .origin
            .fields
            .iter()
            .filter(|(name, value)| !agrees(name, value));
        let differing: Vec<String> = differing
            .map(|(name, _)| format!("{name} in {}", next.name))
            .collect();
        if !differing.is_empty() {
            Arc::make_mut(&mut current.origin).fields.retain(agrees);
        }
        for example in differing {
            self.census.skips.add(
                "fields that differ between the rows of a document, and were left out",
                example,
            );
        }
        true
    }

    /// The column that made the periods is not one of the other columns.
    fn drop_group(&self, fields: &mut Fields, group: Option<&str>) {
        let is_group = |name: &str| match &self.rules.options.group_column {
            Some(column) => name_key(name) == name_key(column),
            None => GROUP.contains(&&*name_key(name)),
        };
        if self.rules.periods.are_groups() {
            fields.retain(|name, value| Some(value) != group || !is_group(name));
        }
    }

    fn send_rest(&mut self) -> Result<()> {
        match self
            .current
            .as_mut()
            .map(|current| take(&mut current.chunker))
        {
            Some(chunker) => self.send_text(chunker.into_rest()),
            None => Ok(()),
        }
    }

    fn send_text(&mut self, text: String) -> Result<()> {
        match &self.current {
            _ if text.trim_start().is_empty() => Ok(()),
            Some(current) if current.is_wrapped => self.send(Body::Wrapped(text)),
            _ => self.send(Body::Text(text)),
        }
    }

    fn send(&mut self, body: Body) -> Result<()> {
        let Some(current) = &mut self.current else {
            return Ok(());
        };
        let bytes = match &body {
            Body::Text(text) | Body::Wrapped(text) => text.len(),
            Body::Tokens(sentences) => sentences
                .iter()
                .flatten()
                .map(|token| token.form.len() + 1)
                .sum(),
        } as u64;
        if current.offset == 0 {
            let origin = Arc::make_mut(&mut current.origin);
            origin.key = match &body {
                Body::Text(text) | Body::Wrapped(text) => xxh3_64(text.as_bytes()),
                Body::Tokens(_) => current.identity.unwrap_or_default(),
            };
            *self
                .census
                .documents
                .entry(origin.period.clone())
                .or_default() += 1;
            limits::check_periods(self.census.documents.len())?;
        }
        self.census.years.add(&current.origin.period, current.date);
        self.batch.push(Chunk {
            origin: current.origin.clone(),
            offset: current.offset,
            bytes,
            body,
        });
        current.offset += bytes;
        self.batch_bytes += bytes;
        if self.batch_bytes >= CHUNK_BYTES as u64 / 2 {
            self.batch_bytes = 0;
            (self.emit)(take(&mut self.batch), false)?;
        }
        Ok(())
    }
}

impl Sink for Feed<'_, '_> {
    fn begin(&mut self, mut heading: Heading) -> Result<bool> {
        self.watch.check()?;
        let mut described = self.placer.describe(&mut heading, &mut self.census.skips)?;
        self.census.has_rows |= heading.is_row;
        self.census.has_listed |= described.is_listed;
        let placing = described.placing(self.source.input);
        let (selection, seen) = (self.rules.selection, &mut self.census.seen);
        let values = self.placer.values(&heading, &described, seen);
        let labels = selection.admit(&values, seen).ok_or(FILTERED);
        let placed = labels.and_then(|labels| Ok((labels, self.rules.periods.place(placing)?)));
        let (labels, period) = match placed {
            Ok(placed) => placed,
            Err(reason) => {
                self.end_document()?;
                let line = heading.line.map(|line| format!(", line {line}"));
                let place = self.source.label() + &line.unwrap_or_default();
                self.census
                    .skips
                    .add_file(&format!("documents {reason}"), placing.describe(&place));
                return Ok(false);
            }
        };
        selection.enrol(&values, &mut self.census.seen)?;
        let date = described.date.as_ref().and_then(|dated| dated.date);
        self.census
            .date_sources
            .extend(date.and(described.date.map(|dated| dated.source)));
        self.drop_group(&mut described.fields, described.group.as_deref());
        let mut origin = Origin {
            name: self.name(&heading),
            date: date.map(|date| date.to_string()),
            period,
            key: 0,
            has_group: described.group.is_some(),
            fields: described.fields,
            labels,
        };
        if heading.is_row && self.continues(&origin) {
            return Ok(true);
        }
        self.end_document()?;
        if origin.fields.is_full() {
            let reason = format!(
                "documents that keep only their first {} fields",
                limits::FIELDS
            );
            self.census.skips.add(&reason, &origin.name);
        }
        let identity = (heading.name.is_some() || !heading.is_row)
            .then(|| xxh3_64_with_seed(origin.name.as_bytes(), xxh3_64(origin.period.as_bytes())));
        let earlier = identity.and_then(|identity| self.earlier.get(&identity));
        let (key, offset) = earlier.copied().unwrap_or_default();
        origin.key = key;
        self.current = Some(Current {
            origin: Arc::new(origin),
            date,
            identity,
            offset,
            chunker: Chunker::default(),
            is_wrapped: false,
            is_explained: false,
        });
        Ok(true)
    }

    fn push(&mut self, body: Body) -> Result<()> {
        self.watch.check()?;
        let Some(current) = &mut self.current else {
            return Ok(());
        };
        let (text, is_wrapped) = match body {
            Body::Text(text) => (text, false),
            Body::Wrapped(text) => (text, true),
            tokens => {
                self.send_rest()?;
                return self.send(tokens);
            }
        };
        current.is_wrapped = is_wrapped;
        current.chunker.add(text);
        while let Some(text) = self
            .current
            .as_mut()
            .and_then(|current| current.chunker.next_full())
        {
            self.send_text(text)?;
        }
        Ok(())
    }

    fn token_columns(&self) -> &[String] {
        self.token_columns
    }

    fn skip(&mut self, reason: &str, example: String) {
        if let Some(current) = &mut self.current {
            current.is_explained = true;
        }
        self.census.skips.add(reason, example);
    }

    fn skip_file(&mut self, reason: &str, name: String) {
        if let Some(current) = &mut self.current {
            current.is_explained = true;
        }
        self.census.skips.add_file(reason, name);
    }

    fn note(&mut self, choice: String) {
        self.census.note(choice);
    }
}
