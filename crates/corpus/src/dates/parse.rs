//! The date in a cell or attribute.

use unicode_normalization::UnicodeNormalization;

use super::date::Date;
use super::mentions::{Setting, mentions, numbers, packed_day};
use crate::sample::Document;

impl Date {
    /// `None` if the text has no date, or several that are not a span.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let text = &text[..text.floor_char_boundary(100)];
        let text: String = if text.is_ascii() {
            text.into()
        } else {
            text.nfkc().collect()
        };
        // 1,850 is a year that a spreadsheet has formatted, and 1850.11 is a month.
        let plain = match text.as_bytes() {
            [b'1' | b'2', b',' | b'.' | b' ' | b'\'', _, _, _] => {
                format!("{}{}", &text[..1], &text[2..])
            }
            _ => text.clone(),
        };
        match plain.parse::<f64>() {
            Ok(number) if number.fract() == 0.0 || number.abs() > 9999.0 => {
                from_number(number.floor() as i64)
            }
            _ => from_words(&text),
        }
    }
}

fn from_words(text: &str) -> Option<Date> {
    let found = spans_in(text);
    let precise: Vec<Date> = found
        .iter()
        .copied()
        .filter(|date| date.is_precise())
        .collect();
    let date = match (&found[..], &precise[..]) {
        // The other is a shelf mark or the like.
        (_, [date]) => *date,
        ([date, rest @ ..], _) if rest.iter().all(|other| other == date) => *date,
        _ => return None,
    };
    // ISO 8601-2 writes an open end as two dots.
    let is_open =
        |end: Option<&str>| end.is_some_and(|rest| !rest.starts_with('.') && !rest.ends_with('.'));
    Some(Date::between(
        Some(date).filter(|_| !is_open(text.strip_prefix(".."))),
        Some(date).filter(|_| !is_open(text.strip_suffix(".."))),
    ))
}

/// The dates and spans that a text mentions.
pub(crate) fn spans_in(text: &str) -> Vec<Date> {
    let found = mentions(text, &numbers(text), Setting::Cell);
    found.into_iter().map(|mention| mention.date).collect()
}

/// A year, a spreadsheet's day number, `yyyymm`, `yyyymmdd` with or without a time, or a Unix time.
fn from_number(number: i64) -> Option<Date> {
    const DAY: i64 = 86_400;
    let unix = |per_day: i64| Date::from_unix_days(number.div_euclid(per_day));
    match number {
        -2199..0 | 100..2200 => Some(Date::years(number, number)),
        -99_999..-2199 | 2200..100_000 => Date::from_unix_days(number - 25_569),
        100_000..220_000 => Date::month(number / 100, number % 100),
        10_000_000..22_000_000 => packed_day(number, 8),
        // As milliseconds, these would all fall in four months of 1976.
        199_000_000_000..210_000_000_000 => packed_day(number, 12).or(unix(1000 * DAY)),
        10_000_000_000_000..22_000_000_000_000 => packed_day(number, 14),
        _ => match number.unsigned_abs() {
            0..100_000_000 => None,
            100_000_000..10_000_000_000 => unix(DAY),
            10_000_000_000..22_000_000_000_000 => unix(1000 * DAY),
            22_000_000_000_000..10_000_000_000_000_000 => unix(1_000_000 * DAY),
            _ => unix(1_000_000_000 * DAY),
        },
    }
}

impl Document {
    /// The middle of its date as a decimal year: 1850.5 for `1850`, and 1855 for the `1850s`.
    /// `None` if the date is missing, unreadable or open at one end.
    pub fn year(&self) -> Option<f64> {
        Date::parse(self.date.as_deref()?)?.middle()
    }
}
