//! Placing the documents of one file in periods, and batching their text.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Corpus;
use crate::dates::Date;
use crate::fields::Fields;
use crate::formats::{self, BLOCK_BYTES, Body, Heading, Sink};
use crate::input::Source;
use crate::periods::{Periods, Placing};
use crate::skips::Skips;
use crate::{Input, Result, Watch, limits, nfc};

/// The document that some text comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub name: String,
    pub date: Option<String>,
    pub period: String,
    /// Stands for the document in sampling. It does not depend on the order of rows.
    pub key: u64,
    pub has_group: bool,
    pub fields: Fields,
}

pub(crate) struct Chunk {
    pub origin: Arc<Origin>,
    /// The bytes of the document before this chunk.
    pub offset: u64,
    pub bytes: u64,
    pub body: Body,
}

/// The documents read, by period, and what was left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Census {
    pub documents: BTreeMap<String, u64>,
    pub skips: Skips,
}

impl Census {
    pub fn merge(&mut self, other: Census) {
        for (period, count) in other.documents {
            *self.documents.entry(period).or_default() += count;
        }
        self.skips.merge(other.skips);
    }
}

/// Takes some chunks, and whether they are the last of their file.
type Emit<'a> = dyn FnMut(Vec<Chunk>, bool) -> Result<()> + 'a;

impl Corpus {
    pub(super) fn read_source(
        &self,
        source: &Source,
        inputs: &[Input],
        watch: &Watch,
        emit: &mut Emit,
    ) -> Result<Census> {
        let mut feed = Feed {
            corpus: self,
            source,
            watch,
            emit,
            census: Census::default(),
            current: None,
            offsets: HashMap::default(),
            batch: Vec::new(),
            batch_bytes: 0,
        };
        formats::read(source, inputs, &self.options, &mut feed)?;
        feed.end_document();
        (feed.emit)(feed.batch, true)?;
        Ok(feed.census)
    }
}

struct Feed<'a, 'b> {
    corpus: &'a Corpus,
    source: &'a Source,
    watch: &'a Watch<'a>,
    emit: &'a mut Emit<'b>,
    census: Census,
    current: Option<Current>,
    /// How far each document has come that may go on in a later row.
    offsets: HashMap<u64, u64>,
    batch: Vec<Chunk>,
    batch_bytes: u64,
}

struct Current {
    origin: Arc<Origin>,
    offset: u64,
    /// Known by its line alone.
    anonymous: bool,
}

impl Feed<'_, '_> {
    fn end_document(&mut self) {
        match self.current.take() {
            Some(current) if current.offset == 0 => {
                self.skip("empty documents", current.origin.name.clone())
            }
            Some(current) if !current.anonymous => {
                self.offsets.insert(current.origin.key, current.offset);
            }
            _ => {}
        }
    }

    fn name(&self, heading: &Heading) -> String {
        let (source, inputs) = (self.source, &self.corpus.input_names);
        let file = match (inputs.len(), source.named) {
            (1, _) => source.name.clone(),
            (_, true) => inputs[source.input].clone(),
            (_, false) => format!("{}/{}", inputs[source.input], source.name),
        };
        match (&heading.name, heading.line) {
            (Some(name), _) if source.named && inputs.len() == 1 => nfc(name),
            (Some(name), _) => format!("{file}:{}", nfc(name)),
            (None, Some(line)) => format!("{file}:{line}"),
            (None, None) => file,
        }
    }
}

impl Sink for Feed<'_, '_> {
    fn begin(&mut self, heading: Heading) -> Result<bool> {
        self.watch.check()?;
        self.end_document();
        let (corpus, source) = (self.corpus, self.source);
        let listed = corpus.metadata.find(heading.name.as_deref(), &source.name);
        let written = listed
            .and_then(|facts| facts.date.as_deref())
            .or(heading.date.as_deref());
        // A number in a name is taken for a date only when dates are asked for.
        let by_date = matches!(corpus.periods, Periods::Listed(_) | Periods::Every(_));
        let input = (corpus.input_names.len() > 1).then_some(&*corpus.input_names[source.input]);
        let own_name = heading
            .name
            .as_deref()
            .filter(|name| name.contains(char::is_alphabetic));
        let mut names = source
            .name
            .rsplit('/')
            .chain(input)
            .chain(own_name)
            .filter(|_| by_date);
        let date = match written {
            Some("") => None,
            Some(written) => Some((written, Date::parse(written))),
            None => names.find_map(|name| Some((name, Some(Date::in_name(name)?)))),
        };
        let folder = source
            .name
            .split_once('/')
            .map(|(folder, _)| folder)
            .or(input);
        let group = listed
            .and_then(|facts| facts.group.as_deref())
            .or(heading.group.as_deref());
        let group = group.or(folder.filter(|_| corpus.options.group_column.is_none()));
        let placing = Placing {
            input: source.input,
            group,
            date,
        };
        match corpus.periods.place(placing) {
            Ok(period) => {
                let name = self.name(&heading);
                let key = xxh3_64(format!("{name}\n{period}").as_bytes());
                let date = date.and_then(|(_, date)| date).map(|date| date.to_string());
                self.current = Some(Current {
                    offset: self.offsets.get(&key).copied().unwrap_or(0),
                    anonymous: heading.name.is_none() && source.is_table(),
                    origin: Arc::new(Origin {
                        name,
                        date,
                        period,
                        key,
                        has_group: group.is_some(),
                        fields: Fields::default(),
                    }),
                });
            }
            Err(reason) => {
                let line = heading
                    .line
                    .map(|line| format!(", line {line}"))
                    .unwrap_or_default();
                self.skip(
                    &format!("documents {reason}"),
                    placing.describe(&(source.label() + &line)),
                );
            }
        }
        Ok(self.current.is_some())
    }

    fn push(&mut self, body: Body) -> Result<()> {
        self.watch.check()?;
        let Some(current) = &mut self.current else {
            return Ok(());
        };
        let bytes = match &body {
            Body::Text(text) | Body::Wrapped(text) if text.trim().is_empty() => return Ok(()),
            Body::Text(text) | Body::Wrapped(text) => text.len(),
            Body::Tokens(sentences) => sentences
                .iter()
                .flatten()
                .map(|token| token.form.len() + 1)
                .sum(),
        } as u64;
        if current.offset == 0 {
            if let (true, Body::Text(text)) = (current.anonymous, &body) {
                Arc::make_mut(&mut current.origin).key = xxh3_64(text.trim().as_bytes());
            }
            *self
                .census
                .documents
                .entry(current.origin.period.clone())
                .or_default() += 1;
            limits::check_periods(self.census.documents.len())?;
        }
        self.batch.push(Chunk {
            origin: current.origin.clone(),
            offset: current.offset,
            bytes,
            body,
        });
        current.offset += bytes;
        self.batch_bytes += bytes;
        if self.batch_bytes >= BLOCK_BYTES as u64 / 2 {
            self.batch_bytes = 0;
            (self.emit)(std::mem::take(&mut self.batch), false)?;
        }
        Ok(())
    }

    fn token_columns(&self) -> &[String] {
        self.corpus.traits.token_columns(self.source.input)
    }

    fn skip(&mut self, reason: &str, example: String) {
        self.census.skips.add(reason, example);
    }
}
