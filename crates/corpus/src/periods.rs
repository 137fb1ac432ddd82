//! Which period a document belongs to, and the order of periods.

use serde::{Deserialize, Serialize};

use crate::dates::Date;
use crate::{Error, ReadOptions, Result, nfc};

/// How documents are divided.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Periods {
    /// Each input is a period.
    Inputs(Vec<String>),
    /// The groups that the documents name.
    Groups,
    /// Named by the user: spans of time, or groups.
    Listed(Vec<(String, Option<Date>)>),
    Every(i64),
}

/// What is known of a document.
#[derive(Clone, Copy)]
pub(crate) struct Placing<'a> {
    pub input: usize,
    pub group: Option<&'a str>,
    /// As written, and as understood.
    pub date: Option<(&'a str, Option<Date>)>,
}

/// A group's name without differences of case, spacing or number format.
pub(crate) fn group_key(name: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    let name: String = group_name(name).nfkc().collect();
    name.trim_end_matches('.').to_lowercase()
}

pub(crate) fn group_name(name: &str) -> String {
    let name = name.replace(char::is_control, " ");
    let name = nfc(&name.split_whitespace().collect::<Vec<_>>().join(" "));
    let whole = name
        .strip_suffix(".0")
        .filter(|whole| whole.parse::<i64>().is_ok());
    whole.unwrap_or(&name).to_owned()
}

impl Periods {
    /// The division that the options ask for, if any.
    pub fn from_options(options: &ReadOptions) -> Result<Option<Self>> {
        if let Some(years) = options.every {
            return Ok(Some(Self::Every(years.into())));
        }
        if options.periods.is_empty() {
            return Ok(options.group_column.as_ref().map(|_| Self::Groups));
        }
        let mut listed: Vec<(String, Option<Date>)> = Vec::new();
        let names = options.periods.iter().flat_map(|names| names.split(','));
        for name in names.map(group_name).filter(|name| !name.is_empty()) {
            let span = parse_span(&name).filter(|_| options.group_column.is_none());
            if span.is_some_and(|span| span.first > span.last) {
                return Err(Error::Invalid(format!(
                    "the period {name} ends before it begins; write years in full"
                )));
            }
            let clash = listed.iter().find(|(other, other_span)| {
                group_key(other) == group_key(&name)
                    || span.zip(*other_span).is_some_and(|(a, b)| a.overlaps(b))
            });
            if let Some((other, _)) = clash {
                return Err(Error::Invalid(format!(
                    "the periods {other} and {name} overlap; a period includes its first and last year"
                )));
            }
            listed.push((name, span));
        }
        Ok(Some(Self::Listed(listed)))
    }

    /// The name of a document's period, or why it has none, to follow "documents" or "uses".
    pub fn place(&self, document: Placing) -> Result<String, &'static str> {
        let date = || match document.date {
            None => Err("with no date"),
            Some((_, date)) => date.ok_or("with a date that could not be read"),
        };
        let vague = "with a date that is not wholly in one period";
        match self {
            Self::Inputs(names) => Ok(names[document.input].clone()),
            Self::Groups => document.group.map(group_name).ok_or("with no group"),
            Self::Every(years) => {
                let first = date()?.first_year().div_euclid(*years) * years;
                match first + years - 1 {
                    last if date()?.last_year() > last => Err(vague),
                    last if last == first => Ok(first.to_string()),
                    last => Ok(format!("{first}-{last}")),
                }
            }
            Self::Listed(listed) => {
                let key = document.group.map(group_key);
                if let Some((name, _)) =
                    listed.iter().find(|(name, _)| Some(group_key(name)) == key)
                {
                    return Ok(name.clone());
                }
                if listed.iter().all(|(_, span)| span.is_none()) {
                    return Err(key.map_or("with no group", |_| "outside every period"));
                }
                let date = date()?;
                match listed
                    .iter()
                    .find(|(_, span)| span.is_some_and(|span| span.overlaps(date)))
                {
                    Some((name, Some(span))) if span.contains(date) => Ok(name.clone()),
                    Some(_) => Err(vague),
                    None => Err("outside every period"),
                }
            }
        }
    }

    /// The periods in order, given the names that documents were placed under.
    pub fn order<'a>(&self, found: impl Iterator<Item = &'a str>) -> Vec<String> {
        match self {
            Self::Inputs(names) => names.clone(),
            Self::Listed(listed) => listed.iter().map(|(name, _)| name.clone()).collect(),
            Self::Groups | Self::Every(_) => {
                let mut names: Vec<String> = found.map(String::from).collect();
                names.sort_by_cached_key(|name| (sort_key(name), name.clone()));
                names.dedup_by_key(|name| group_key(name));
                names
            }
        }
    }
}

impl Placing<'_> {
    /// A document's name with what placed it, as an example of those left out.
    pub fn describe(&self, name: &str) -> String {
        let facts = self
            .date
            .map(|(written, _)| written)
            .into_iter()
            .chain(self.group);
        facts
            .filter(|fact| !name.contains(fact))
            .fold(name.to_owned(), |text, fact| {
                format!("{text} ({})", crate::error::excerpt(fact))
            })
    }
}

/// `1790-1900`, `1850`, `1850s`, `-1900`, `1946-` or `2020-01..2020-06`.
fn parse_span(text: &str) -> Option<Date> {
    let text = text.replace(['–', '—'], "-");
    let year = |text: &str, open: i64| match text.trim() {
        "" => Some(open),
        digits => digits.parse::<i16>().ok().map(i64::from),
    };
    if let Some((from, to)) = text.split_once("..").or_else(|| text.split_once(':')) {
        let end = |text, open| {
            year(text, open)
                .map(|year| Date::years(year, year))
                .or_else(|| Date::parse(text))
        };
        return Some(Date {
            first: end(from, -9999)?.first,
            last: end(to, 9999)?.last,
        });
    }
    let is_month =
        text.len() == 7 && Date::parse(&text).is_some_and(|date| date.last - date.first == 30);
    match text
        .split_once('-')
        .and_then(|(from, to)| year(from, -9999).zip(year(to, 9999)))
    {
        Some((first, last)) if !is_month => Some(Date::years(first, last)),
        _ => Date::parse(&text).filter(|_| text.starts_with(|c: char| c.is_ascii_digit())),
    }
}

/// Puts "old" before "new", and 2 before 10.
fn sort_key(name: &str) -> (i8, Vec<(i64, String)>) {
    const EARLY: [&str; 9] = [
        "old",
        "older",
        "early",
        "earlier",
        "before",
        "pre",
        "past",
        "historical",
        "then",
    ];
    const LATE: [&str; 10] = [
        "new", "newer", "late", "later", "after", "post", "present", "modern", "recent", "now",
    ];
    let key = group_key(name);
    let has = |words: &[&str]| {
        key.split(|c: char| !c.is_alphabetic())
            .any(|word| words.contains(&word))
    };
    let age = i8::from(has(&LATE)) - i8::from(has(&EARLY));
    let runs = key
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let part = |run| {
        let run = String::from_utf8_lossy(run).into_owned();
        (run.parse().unwrap_or(i64::MAX), run)
    };
    (age, runs.map(part).collect())
}
