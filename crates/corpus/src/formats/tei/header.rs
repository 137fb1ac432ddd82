//! The date and group in a TEI header.

use quick_xml::events::BytesStart;

use super::attribute;
use crate::ReadOptions;
use crate::dates::Date;
use crate::formats::{DATE, GROUP, Heading};
use crate::table::name_key;

/// What a value in the header is. Of the dates, the first kind that a header has is used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    NamedDate,
    Creation,
    FirstEdition,
    Source,
    /// Of the file itself, which dates the text only if it has no earlier source.
    Publication,
    Group,
}

#[derive(Default)]
pub(super) struct Header {
    pub name: Option<String>,
    values: Vec<(Kind, String)>,
    /// The depth of the element whose text is going into the last value.
    reading: Option<usize>,
    has_source: bool,
    source_type: Option<String>,
}

impl Header {
    pub fn start(&mut self, name: &str, tag: &BytesStart, open: &[String], options: &ReadOptions) {
        let is_in = |name: &str| open.iter().any(|open| open == name);
        let own_type = attribute(tag, &["type"]);
        if ["bibl", "biblFull", "biblStruct", "msDesc"].contains(&name) && is_in("sourceDesc") {
            self.has_source = true;
            self.source_type.clone_from(&own_type);
        }
        let is_named = |option: &Option<String>| {
            let labels = [
                Some(name.to_owned()),
                own_type.clone(),
                attribute(tag, &["n"]),
            ];
            option.as_ref().is_some_and(|wanted| {
                labels
                    .iter()
                    .flatten()
                    .any(|label| name_key(label) == name_key(wanted))
            })
        };
        let types = [own_type.as_deref(), self.source_type.as_deref()];
        let kind = match name {
            _ if is_named(&options.group_column) => Kind::Group,
            _ if is_named(&options.date_column) => Kind::NamedDate,
            "origDate" => Kind::Creation,
            "date"
                if is_in("creation")
                    || is_in("correspAction")
                    || is_in("settingDesc")
                    || types[0] == Some("creation") =>
            {
                Kind::Creation
            }
            "date" if is_in("sourceDesc") => match types {
                [_, Some("firstEdition")] | [Some("firstPublication"), _] => Kind::FirstEdition,
                [_, Some("digitalSource")] => return,
                _ => Kind::Source,
            },
            "date" if is_in("publicationStmt") => Kind::Publication,
            _ => return,
        };
        let from = attribute(
            tag,
            &["when", "when-iso", "from", "notBefore", "key", "value"],
        );
        let value = match (from, attribute(tag, &["to", "notAfter"])) {
            (Some(from), Some(to)) if from.len() == 4 && to.len() == 4 => {
                Some(format!("{from}-{to}"))
            }
            (from, to) => from.or(to),
        };
        if self.values.len() < 1000 {
            self.reading = value.is_none().then_some(open.len());
            self.values.push((kind, value.unwrap_or_default()));
        }
    }

    pub fn characters(&mut self, text: &str) {
        if let Some((_, value)) = self
            .values
            .last_mut()
            .filter(|(_, value)| self.reading.is_some() && value.len() < 1000)
        {
            value.push_str(text);
        }
    }

    pub fn end(&mut self, depth: usize) {
        self.reading = self.reading.filter(|&reading| reading < depth);
    }

    /// `text` is the tag that opens the text, whose attributes count too.
    pub fn into_heading(self, text: &BytesStart, options: &ReadOptions) -> Heading {
        let of_text = |option: &Option<String>, usual: &[&str]| {
            option
                .as_ref()
                .map_or_else(|| attribute(text, usual), |name| attribute(text, &[name]))
        };
        let last_kind = if self.has_source {
            Kind::Source
        } else {
            Kind::Publication
        };
        let dates = self
            .values
            .iter()
            .filter(|(kind, date)| *kind <= last_kind && Date::parse(date).is_some());
        let value = |(_, value): &(Kind, String)| value.trim().to_owned();
        Heading {
            date: of_text(&options.date_column, &DATE)
                .or(dates.min_by_key(|(kind, _)| *kind).map(value)),
            group: of_text(&options.group_column, &GROUP).or(self
                .values
                .iter()
                .find(|(kind, _)| *kind == Kind::Group)
                .map(value)),
            name: self.name,
            line: None,
        }
    }
}
