//! A document's date, group and fields, from its file, the metadata table and its name.

use serde::{Deserialize, Serialize};

use super::metadata::Metadata;
use crate::dates::Date;
use crate::dates::names::{Found, Name, Naming, Place, in_identifier};
use crate::error::{Error, Result};
use crate::fields::Fields;
use crate::formats::Heading;
use crate::input::Source;
use crate::options::{DatesFrom, ReadOptions};
use crate::periods::{Periods, Placing};
use crate::selection::{Seen, Selection};
use crate::skips::Skips;

/// What is settled for a whole corpus before any document is placed.
#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    pub options: &'a ReadOptions,
    pub periods: &'a Periods,
    pub metadata: &'a Metadata,
    pub selection: &'a Selection,
    /// Absent unless dates are asked for: only then is a number in a name taken for one.
    pub naming: Option<&'a Naming>,
    pub input_names: &'a [String],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum DateSource {
    Metadata,
    Content,
    FileName,
    FolderName,
    Identifier,
}

impl DateSource {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Metadata => "the metadata table",
            Self::Content => "the files' own columns, headers or attributes",
            Self::FileName => "the names of the files",
            Self::FolderName => "the names of the folders",
            Self::Identifier => "the documents' identifiers",
        }
    }
}

pub(super) struct Dated {
    pub written: String,
    pub date: Option<Date>,
    pub source: DateSource,
}

/// What is known of a document.
pub(super) struct Described {
    pub date: Option<Dated>,
    pub group: Option<String>,
    pub fields: Fields,
    pub is_listed: bool,
}

impl Described {
    pub fn placing(&self, input: usize) -> Placing<'_> {
        Placing {
            input,
            group: self.group.as_deref(),
            date: self
                .date
                .as_ref()
                .map(|dated| (&*dated.written, dated.date)),
        }
    }
}

pub(super) fn name_of<'a>(source: &'a Source, input_names: &'a [String]) -> Name<'a> {
    Name {
        input: (input_names.len() > 1).then(|| &*input_names[source.input]),
        path: &source.name,
    }
}

/// Describes the documents of one file.
pub(super) struct Placer<'a> {
    rules: Rules<'a>,
    source: &'a Source,
    /// The date in the file's name, once it has been needed.
    named: Option<Result<Option<Found>, String>>,
    /// How many more of the identifiers so far had a date than had none.
    dated_identifiers: i64,
    /// The name of the document in the row before, and its values in the selection's columns.
    row_before: (Option<String>, Vec<Option<String>>),
}

impl<'a> Placer<'a> {
    pub fn new(rules: Rules<'a>, source: &'a Source) -> Self {
        Self {
            rules,
            source,
            named: None,
            dated_identifiers: 0,
            row_before: Default::default(),
        }
    }

    /// Takes the heading's fields.
    pub fn describe(&mut self, heading: &mut Heading, skips: &mut Skips) -> Result<Described> {
        let Rules {
            options,
            metadata,
            input_names,
            ..
        } = self.rules;
        let listed = metadata.find(heading.name.as_deref(), &self.source.name);
        let date = match listed.and_then(|listed| listed.date.as_deref()) {
            Some(written) => Some(written_date(written, DateSource::Metadata)),
            None => self.own_date(heading, skips)?,
        };
        if let (
            Some(died),
            Some(Dated {
                date: Some(date), ..
            }),
        ) = (heading.died, &date)
            && date.first_year() > died
        {
            skips.add(
                "documents that are dated after their author's death, as a reprint would be, and were kept",
                format!("{} ({date}; died {died})", self.source.label()),
            );
        }
        let folder = self.source.top_folder();
        let folder = folder.or(name_of(self.source, input_names).input);
        let group = listed
            .and_then(|listed| listed.group.as_deref())
            .or(heading.group.as_deref());
        let group = group.or(folder.filter(|_| options.group_column.is_none()));
        let own = std::mem::take(&mut heading.fields);
        Ok(Described {
            date,
            group: group.map(String::from),
            fields: match listed {
                Some(listed) => listed.fields.iter().chain(own.iter()).collect(),
                None => own,
            },
            is_listed: listed.is_some(),
        })
    }

    /// The document's values in the columns that the options name.
    pub fn values(
        &mut self,
        heading: &Heading,
        described: &Described,
        seen: &mut Seen,
    ) -> Vec<Option<String>> {
        if self.rules.selection.is_empty() {
            return Vec::new();
        }
        let dated = described.date.as_ref();
        let year = dated.and_then(|dated| Some(dated.date?.first_year().to_string()));
        let implied = [
            (
                "document",
                heading.name.as_deref().or(Some(&self.source.name)),
            ),
            ("folder", self.source.top_folder()),
            ("date", dated.map(|dated| &*dated.written)),
            ("year", year.as_deref()),
        ];
        let mut values = self
            .rules
            .selection
            .values(&described.fields, &implied, seen);
        // A value may be written on a document's first row alone.
        if heading.is_row && heading.name.is_some() {
            let (name, before) = std::mem::take(&mut self.row_before);
            for (value, before) in values
                .iter_mut()
                .zip(before)
                .filter(|_| name == heading.name)
            {
                *value = value.take().or(before);
            }
            self.row_before = (heading.name.clone(), values.clone());
        }
        values
    }

    fn own_date(&mut self, heading: &Heading, skips: &mut Skips) -> Result<Option<Dated>> {
        let options = self.rules.options;
        let written = heading
            .date
            .as_deref()
            .filter(|written| !written.is_empty());
        let own = written.map(|written| written_date(written, DateSource::Content));
        let Some(naming) = self.rules.naming.filter(|_| options.date_column.is_none()) else {
            return Ok(own);
        };
        let is_whole_file = heading.line.is_none();
        match options.dates_from {
            Some(DatesFrom::Header) => return Ok(own),
            None if heading.date.is_some() && !(is_whole_file && naming.is_dated) => {
                return Ok(own);
            }
            _ => {}
        }
        let name = name_of(self.source, self.rules.input_names);
        let named = self
            .named
            .get_or_insert_with(|| naming.date(name, heading.serial, options.dates_from))
            .clone();
        let from_name = |found: Found| Dated {
            written: found.date.to_string(),
            date: Some(found.date),
            source: match found.place {
                Place::Folder(_) => DateSource::FolderName,
                _ => DateSource::FileName,
            },
        };
        let own_date = own
            .as_ref()
            .and_then(|own| own.date)
            .filter(|_| options.dates_from.is_none());
        let (header, found) = match (own_date, named) {
            (Some(header), Ok(Some(found))) => (header, found),
            (Some(_), _) => return Ok(own),
            (None, Ok(Some(found))) => return Ok(Some(from_name(found))),
            (None, Ok(None)) if options.dates_from.is_some() => return Ok(None),
            (None, Ok(None)) => return Ok(own.or_else(|| self.identifier_date(heading))),
            // With one period no date is needed, so a doubtful one stops nothing.
            (None, Err(_)) if options.is_pooled() => return Ok(own),
            (None, Err(conflict)) => return Err(self.conflict(&conflict)),
        };
        let is_posthumous = |date: Date| heading.died.is_some_and(|died| date.first_year() > died);
        let is_doubtful =
            heading.is_date_of_edition || (is_posthumous(header) && !is_posthumous(found.date));
        let is_vaguer = header != found.date && header.contains(found.date);
        let years = |date: Date| Date::years(date.first_year(), date.last_year());
        if is_vaguer || (is_doubtful && !header.overlaps(found.date)) {
            return Ok(Some(from_name(found)));
        }
        if years(header).overlaps(years(found.date)) || options.is_pooled() {
            return Ok(own);
        }
        let period = |date| {
            let date = Some(("", Some(date)));
            self.rules.periods.place(Placing {
                input: self.source.input,
                group: None,
                date,
            })
        };
        let is_slight = (header.first_year() - found.date.first_year()).abs() < 10;
        if !is_slight || period(header) != period(found.date) {
            return Err(self.conflict(&format!(
                "it has {header} in its header and {} in its path",
                found.date
            )));
        }
        skips.add(
            "documents whose name and header are a few years apart, and were dated by the header",
            format!("{} ({header})", self.source.label()),
        );
        Ok(own)
    }

    /// Serial numbers reach those that look like years only after a thousand that do not.
    fn identifier_date(&mut self, heading: &Heading) -> Option<Dated> {
        let identifier = heading
            .name
            .as_deref()
            .filter(|name| name.contains(char::is_alphabetic))?;
        let date = in_identifier(identifier);
        let is_serial = self.dated_identifiers < -10;
        self.dated_identifiers += if date.is_some() && !is_serial { 1 } else { -1 };
        Some(Dated {
            written: identifier.to_owned(),
            date: Some(date.filter(|_| !is_serial)?),
            source: DateSource::Identifier,
        })
    }

    fn conflict(&self, conflict: &str) -> Error {
        let advice = "say where the dates are with --dates-from header, folder, first or last, \
                      or give this file's date with --metadata";
        Error::in_file(self.source.label(), format!("{conflict}; {advice}"))
    }
}

fn written_date(written: &str, source: DateSource) -> Dated {
    Dated {
        written: written.to_owned(),
        date: Date::parse(written),
        source,
    }
}
