//! Which period a document belongs to, and the order of periods.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use crate::dates::Date;
use crate::error::{Error, Result, excerpt};
use crate::options::ReadOptions;
use crate::text::nfc;

const POOLED: &str = "all";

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
    /// Everything is one period.
    Pooled,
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
        if options.is_pooled() {
            return Ok(Some(Self::Pooled));
        }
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
            Self::Pooled => Ok(POOLED.to_owned()),
            Self::Groups => document.group.map(group_name).ok_or("with no group"),
            Self::Every(years) => {
                let first = date()?.first_year().div_euclid(*years) * years;
                match first + years - 1 {
                    last if date()?.last_year() > last => Err(vague),
                    last => Ok(name_years(first, last)),
                }
            }
            Self::Listed(listed) => {
                let key = document.group.map(group_key);
                if let Some((name, _)) = listed
                    .iter()
                    .find(|(name, _)| key.as_ref().is_some_and(|key| group_key(name) == *key))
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

    /// Whether documents may be placed by their dates.
    pub fn are_spans(&self) -> bool {
        match self {
            Self::Every(_) => true,
            Self::Listed(listed) => listed.iter().any(|(_, span)| span.is_some()),
            Self::Inputs(_) | Self::Groups | Self::Pooled => false,
        }
    }

    pub fn are_groups(&self) -> bool {
        !self.are_spans() && !matches!(self, Self::Inputs(_) | Self::Pooled)
    }

    /// A period's name once its texts are known: one that the user did not type stops where they do.
    pub fn final_name(&self, name: &str, years: &Years) -> String {
        match (self, years.0.get(name)) {
            (Self::Every(_), Some(&(first, last))) => name_years(first, last),
            _ => name.to_owned(),
        }
    }

    /// The periods in order, given the names that documents were placed under.
    pub fn order<'a>(&self, found: impl Iterator<Item = &'a str>) -> Vec<String> {
        match self {
            Self::Inputs(names) => names.clone(),
            Self::Pooled => vec![POOLED.to_owned()],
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

fn name_years(first: i64, last: i64) -> String {
    if first == last {
        first.to_string()
    } else {
        format!("{first}-{last}")
    }
}

/// The first and last year of each period's texts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Years(BTreeMap<String, (i64, i64)>);

impl Years {
    pub fn add(&mut self, period: &str, date: Option<Date>) {
        let Some((first, last)) = date.map(|date| (date.first_year(), date.last_year())) else {
            return;
        };
        match self.0.get_mut(period) {
            Some(known) => *known = (known.0.min(first), known.1.max(last)),
            None => drop(self.0.insert(period.to_owned(), (first, last))),
        }
    }

    pub fn merge(&mut self, other: Self) {
        for (period, (first, last)) in other.0 {
            self.add(&period, Some(Date::years(first, last)));
        }
    }
}

/// How many documents span each range of months, and how many there are in all.
#[derive(Default)]
pub(crate) struct Calendar {
    dated: HashMap<(i64, i64), usize>,
    documents: usize,
}

impl Calendar {
    pub fn add(&mut self, date: Option<Date>) {
        self.documents += 1;
        if let Some(date) = date.filter(|date| !date.is_open()) {
            *self.dated.entry(date.months()).or_default() += 1;
        }
    }

    pub fn merged(mut self, other: Self) -> Self {
        self.documents += other.documents;
        for (months, count) in other.dated {
            *self.dated.entry(months).or_default() += count;
        }
        self
    }

    /// The shortest round length that gives two to ten periods of about ten documents or more,
    /// with a sentence that says so. `None` if the dates divide nothing.
    pub fn choose_periods(&self) -> Option<(Periods, String)> {
        const MONTHS: [i64; 13] = [1, 3, 6, 12, 24, 60, 120, 240, 300, 600, 1200, 2400, 6000];
        let dated: usize = self.dated.values().sum();
        let most = (dated / 10).clamp(2, 10);
        // The periods of that length, if nearly every date is exact enough to lie in one.
        let divide = |length: i64| {
            let fitting = self
                .dated
                .iter()
                .filter(|((first, last), _)| first.div_euclid(length) == last.div_euclid(length));
            let starts: HashSet<i64> = fitting
                .clone()
                .map(|((first, _), _)| first.div_euclid(length) * length)
                .collect();
            let fit: usize = fitting.map(|(_, count)| count).sum();
            (starts.len() >= 2 && 10 * fit >= 9 * dated).then_some((length, starts))
        };
        let options: Vec<_> = MONTHS.into_iter().filter_map(divide).collect();
        let fewest = options.iter().map(|(_, starts)| starts.len()).min()?;
        let by_years = |length: i64| length >= 12;
        let enough = options
            .iter()
            .filter(|(_, starts)| starts.len() <= most.max(fewest));
        // Years go before months where both would do.
        let (length, starts) = enough.min_by_key(|(length, _)| (!by_years(*length), *length))?;
        if 2 * dated <= self.documents {
            return None;
        }
        let (periods, count, unit) = if by_years(*length) {
            (Periods::Every(length / 12), length / 12, "year")
        } else {
            let month = |month: i64| Date::month(month.div_euclid(12), month.rem_euclid(12) + 1);
            let mut spans: Vec<(Date, Date)> = starts
                .iter()
                .filter_map(|&start| month(start).zip(month(start + length - 1)))
                .collect();
            spans.sort_by_key(|(first, _)| first.first);
            let period = |(first, last): (Date, Date)| {
                let name = if first == last {
                    first.to_string()
                } else {
                    format!("{first}..{last}")
                };
                (name, Some(Date::between(Some(first), Some(last))))
            };
            (
                Periods::Listed(spans.into_iter().map(period).collect()),
                *length,
                "month",
            )
        };
        let plural = if count == 1 { "" } else { "s" };
        let choice = format!(
            "The texts are cut into {} periods of {count} {unit}{plural}; --periods or --every chooses others.",
            starts.len()
        );
        Some((periods, choice))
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
                format!("{text} ({})", excerpt(fact))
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
    let is_month = text.len() == 7 && Date::parse(&text).is_some_and(Date::is_month);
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
