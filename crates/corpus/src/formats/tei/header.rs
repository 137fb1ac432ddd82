//! What a TEI header says of its text.

use quick_xml::events::BytesStart;

use crate::dates::{Date, spans_in};
use crate::formats::facts::Facts;
use crate::formats::sink::Heading;
use crate::formats::xml::attribute;
use crate::options::ReadOptions;
use crate::table::name_key;

/// The dates inside these are those of people, of a copy's history or in a title.
const OTHER_DATES: [&str; 16] = [
    "author",
    "editor",
    "persName",
    "name",
    "person",
    "respStmt",
    "title",
    "series",
    "seriesStmt",
    "birth",
    "death",
    "provenance",
    "acquisition",
    "binding",
    "availability",
    "adminInfo",
];

/// Of the dates that a header has, the earliest of the first kind is used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum DateKind {
    Named,
    Creation,
    FirstEdition,
    Source,
    /// Of a conversation, or of a novel's plot.
    Setting,
    /// Of the file itself, which dates the text only if it has no earlier source.
    Publication,
}

#[derive(Clone, PartialEq)]
enum Role {
    Date(DateKind),
    Group,
    Field(String),
    /// When an author died.
    Death,
    /// Something that may give an author's years, as in `1859-1927`.
    Life,
}

struct Value {
    role: Role,
    text: String,
    /// The depth of its element, while that element's text goes into it.
    reading: Option<usize>,
}

#[derive(Default)]
pub(super) struct Header {
    pub name: Option<String>,
    values: Vec<Value>,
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
        if is_in("author") {
            self.characters(" ");
        }
        let is_named = |option: &Option<String>| {
            let labels = [
                Some(name.to_owned()),
                own_type.clone(),
                attribute(tag, &["n"]),
            ];
            let is_label = |wanted: &String| {
                labels
                    .iter()
                    .flatten()
                    .any(|label| name_key(label) == name_key(wanted))
            };
            option.as_ref().is_some_and(is_label)
        };
        let field = |name: &str| Some(Role::Field(name.to_owned()));
        let of_work = is_in("titleStmt") && !is_in("sourceDesc");
        let role = match (name, own_type.as_deref()) {
            _ if is_named(&options.group_column) => Some(Role::Group),
            _ if is_named(&options.date_column) => Some(Role::Date(DateKind::Named)),
            ("death", _) | ("date", Some("death")) if is_in("author") => Some(Role::Death),
            ("date", _) if is_in("author") => Some(Role::Life),
            ("date" | "origDate", kind) => self.date_kind(name, kind, open).map(Role::Date),
            ("title", None | Some("main")) | ("author", _) if of_work => field(name),
            ("title", _) if is_in("sourceDesc") && !is_in("seriesStmt") => field("source_title"),
            ("author", _) if is_in("sourceDesc") => field("source_author"),
            ("publisher" | "pubPlace", _) if is_in("sourceDesc") => field(name),
            ("term" | "classCode", kind) => field(kind.unwrap_or(name)),
            _ if is_in("textDesc") => field(name),
            _ => None,
        };
        let Some(role) = role.filter(|_| self.values.len() < 1000) else {
            return;
        };
        let given = match role {
            Role::Field(_) if !is_in("textDesc") => None,
            _ => date_attribute(tag).or_else(|| attribute(tag, &["key", "value"])),
        };
        self.values.push(Value {
            role,
            reading: given.is_none().then_some(open.len()),
            text: given.unwrap_or_default(),
        });
    }

    fn date_kind(&self, name: &str, own_type: Option<&str>, open: &[String]) -> Option<DateKind> {
        let is_in = |name: &str| open.iter().any(|open| open == name);
        let own_type = own_type.unwrap_or_default().to_lowercase();
        let is_type = |parts: &[&str]| parts.iter().any(|part| own_type.contains(part));
        if OTHER_DATES.iter().any(|name| is_in(name))
            || is_type(&["birth", "death", "access", "digiti", "download"])
        {
            None
        } else if name == "origDate"
            || is_in("creation")
            || is_in("correspAction")
            || is_type(&["creation"])
        {
            Some(DateKind::Creation)
        } else if is_in("sourceDesc") {
            match self.source_type.as_deref() {
                Some("firstEdition") => Some(DateKind::FirstEdition),
                _ if is_type(&["first", "original"]) => Some(DateKind::FirstEdition),
                Some("digitalSource") => None,
                _ => Some(DateKind::Source),
            }
        } else if is_in("settingDesc") {
            Some(DateKind::Setting)
        } else {
            is_in("publicationStmt").then_some(DateKind::Publication)
        }
    }

    pub fn characters(&mut self, text: &str) {
        for value in self
            .values
            .iter_mut()
            .filter(|value| value.reading.is_some() && value.text.len() < 1000)
        {
            value.text.push_str(text);
        }
    }

    pub fn end(&mut self, depth: usize) {
        for value in &mut self.values {
            value.reading.take_if(|reading| *reading >= depth);
        }
    }

    fn texts(&self, is_wanted: impl Fn(&Role) -> bool) -> impl Iterator<Item = &str> {
        self.values
            .iter()
            .filter(move |value| is_wanted(&value.role))
            .map(|value| value.text.trim())
    }

    /// The last year in which any of the authors is said to have lived.
    fn died(&self) -> Option<i64> {
        let is_author = |role: &Role| {
            matches!(role, Role::Field(name) if name.ends_with("author")) || *role == Role::Life
        };
        let is_life = |span: &Date| (15..=110).contains(&(span.last_year() - span.first_year()));
        let lives = self.texts(is_author).flat_map(spans_in).filter(is_life);
        let deaths = self
            .texts(|role| *role == Role::Death)
            .filter_map(Date::parse);
        lives.chain(deaths).map(Date::last_year).max()
    }

    fn facts(&self) -> Facts {
        let mut facts = Facts::default();
        let named = |wanted: &'static str| {
            self.texts(move |role| matches!(role, Role::Field(name) if name == wanted))
        };
        let given = |text: &&str| !text.is_empty();
        if let Some(title) = named("title").chain(named("source_title")).find(given) {
            facts.add("title", title);
        }
        let authors = named("author")
            .chain(named("source_author").filter(|_| !named("author").any(|text| given(&text))));
        authors.for_each(|author| facts.add("author", author));
        for value in &self.values {
            match &value.role {
                Role::Field(name)
                    if ["title", "author"].contains(&name.trim_start_matches("source_")) => {}
                Role::Field(name) => facts.add(name, &value.text),
                _ => {}
            }
        }
        facts
    }

    /// `text` is the tag that opens the text, whose attributes count too.
    pub fn into_heading(self, text: &BytesStart, options: &ReadOptions) -> Heading {
        let mut facts = self.facts();
        for key in text
            .attributes()
            .with_checks(false)
            .map_while(Result::ok)
            .take(200)
            .map(|attribute| attribute.key)
        {
            let name = key.local_name();
            if !key.as_ref().starts_with("xmlns") {
                facts.set(
                    name.as_ref(),
                    &attribute(text, &[name.as_ref()]).unwrap_or_default(),
                );
            }
        }
        let mut heading = facts.heading(options);
        let last_kind = match () {
            _ if options.date_column.is_some() => DateKind::Named,
            _ if self.has_source => DateKind::Setting,
            _ => DateKind::Publication,
        };
        let dates = self.values.iter().filter_map(|value| match value.role {
            Role::Date(kind) if kind <= last_kind => {
                Some((kind, Date::parse(&value.text)?, value.text.trim()))
            }
            _ => None,
        });
        let best = dates.min_by_key(|(kind, date, _)| (date.is_open(), *kind, date.last));
        if let (None, Some((kind, _, written))) = (&heading.date, best) {
            heading.date = Some(written.to_owned());
            heading.is_date_of_edition = kind >= DateKind::Setting;
        }
        Heading {
            group: heading.group.or(self
                .texts(|role| *role == Role::Group)
                .next()
                .map(String::from)),
            died: self.died(),
            name: self.name.clone(),
            ..heading
        }
    }
}

/// The attributes of `att.datable`, as a date or a span. A bound alone leaves the other end open.
fn date_attribute(tag: &BytesStart) -> Option<String> {
    let get = |names: [&str; 2]| attribute(tag, &names).filter(|value| !value.trim().is_empty());
    let (from, to) = (get(["from", "from-iso"]), get(["to", "to-iso"]));
    let (earliest, latest) = (
        get(["notBefore", "notBefore-iso"]),
        get(["notAfter", "notAfter-iso"]),
    );
    let is_bound = earliest.is_some() || latest.is_some();
    get(["when", "when-iso"]).or(match (from.or(earliest), to.or(latest)) {
        (Some(first), Some(last)) => Some(format!("{first}..{last}")),
        (Some(first), None) if is_bound => Some(format!("{first}..")),
        (None, Some(last)) if is_bound => Some(format!("..{last}")),
        (first, last) => first.or(last),
    })
}
