//! Finding the dates among the numbers of a short text.

use std::ops::Range;

use super::date::Date;

/// In English, German, French, Spanish, Italian, Dutch and Swedish. Three letters may stand for one.
const MONTHS: [&str; 12] = [
    "january januar janvier enero gennaio januari",
    "february februar février febrero febbraio februari",
    "march märz mars marzo maart",
    "april avril abril aprile",
    "may mai mayo maggio mei maj",
    "june juni juin junio giugno",
    "july juli juillet julio luglio",
    "august août agosto augustus augusti",
    "september septembre septiembre settembre",
    "october oktober octobre octubre ottobre",
    "november novembre noviembre",
    "december dezember décembre diciembre dicembre",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    Cell,
    FileName,
    FolderName,
}

/// A run of digits.
pub(super) struct Number {
    pub range: Range<usize>,
    pub value: i64,
    /// False for what is known to be a serial number.
    pub may_be_year: bool,
    pub may_be_month: bool,
}

pub(super) struct Mention {
    pub date: Date,
    pub range: Range<usize>,
    /// The index of its first number.
    pub number: usize,
}

/// The numbers of a text, without those of clock times and time zones.
pub(super) fn numbers(text: &str) -> Vec<Number> {
    let mut numbers: Vec<Number> = Vec::new();
    let (mut start, mut previous_end) = (0, 0);
    // How many numbers of a clock time have just gone by.
    let mut clock = 0;
    for run in text
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
    {
        let range = start..start + run.len();
        start = range.end;
        if !run[0].is_ascii_digit() {
            continue;
        }
        let (gap, after) = (&text[previous_end..range.start], &text[range.end..]);
        previous_end = range.end;
        let is_hour = run.len() <= 2 && gap != ":" && after.starts_with(':');
        let goes_on = [":", "-", " -"].contains(&gap) || (clock == 3 && [".", ","].contains(&gap));
        clock = if clock > 0 && goes_on {
            clock + 1
        } else {
            usize::from(is_hour)
        };
        let is_military = after.trim_start().starts_with("hrs");
        if clock == 0 && !is_military && !(gap.ends_with('+') && run[0] == b'0') {
            numbers.push(Number {
                value: text[range.clone()].parse().unwrap_or(i64::MAX),
                range,
                may_be_year: true,
                may_be_month: true,
            });
        }
    }
    numbers
}

fn is_clock(hhmm: i64) -> bool {
    hhmm / 100 < 24 && hhmm % 100 < 60
}

/// `yyyymmdd`, with or without `hhmm` or `hhmmss` after it.
pub(super) fn packed_day(value: i64, digits: usize) -> Option<Date> {
    let (day, time) = match digits {
        8 => (value, 0),
        12 => (value / 10_000, value % 10_000),
        14 => (value / 1_000_000, value % 1_000_000 / 100),
        _ => return None,
    };
    let is_plausible = (1000..2200).contains(&(day / 10_000)) && is_clock(time);
    Date::day(day / 10_000, day / 100 % 100, day % 100).filter(|_| is_plausible)
}

/// Every date in a text, in order. Two with a dash between them are one.
pub(super) fn mentions(text: &str, numbers: &[Number], setting: Setting) -> Vec<Mention> {
    let scanner = Scanner {
        text,
        numbers,
        setting,
    };
    let mut found: Vec<Mention> = Vec::new();
    let (mut at, mut free) = (0, 0);
    while at < numbers.len() {
        let Some((date, used)) = scanner.date_at(at, free) else {
            at += 1;
            continue;
        };
        at = used.end + usize::from(date.is_precise() && scanner.is_time(used.end, date));
        free = at;
        let range = numbers[used.start].range.start..numbers[at - 1].range.end;
        let joins = |last: &&mut Mention| {
            let gap = text[last.range.end..range.start].trim_matches([' ', '_']);
            let is_dash = ["-", "–", "—", "/", "..", "to", "bis"].contains(&gap)
                || (gap == "," && !date.is_precise());
            last.date.first <= date.first
                && (is_dash || (gap.is_empty() && setting == Setting::FolderName))
        };
        match found.last_mut().filter(joins) {
            Some(last) => {
                (last.date.last, last.range.end) = (date.last.max(last.date.last), range.end)
            }
            None => found.push(Mention {
                date,
                range,
                number: used.start,
            }),
        }
    }
    found
}

struct Scanner<'a> {
    text: &'a str,
    numbers: &'a [Number],
    setting: Setting,
}

impl Scanner<'_> {
    /// What stands between a number and the one before it.
    fn gap(&self, at: usize) -> &str {
        let start = at
            .checked_sub(1)
            .map_or(0, |before| self.numbers[before].range.end);
        &self.text[start
            ..self
                .numbers
                .get(at)
                .map_or(self.text.len(), |next| next.range.start)]
    }

    fn short(&self, at: usize) -> Option<i64> {
        Some(
            self.numbers
                .get(at)
                .filter(|number| number.range.len() <= 2)?
                .value,
        )
    }

    /// A short number that one sign ties to the number before it.
    fn tied(&self, at: usize) -> Option<i64> {
        self.short(at).filter(|_| self.gap(at).chars().count() == 1)
    }

    /// Whether this is the 1930 of `20200325_1930`.
    fn is_time(&self, at: usize, date: Date) -> bool {
        let is_hhmm = |number: &Number| number.range.len() == 4 && is_clock(number.value);
        self.numbers.get(at).is_some_and(is_hhmm)
            && !date.is_month()
            && ["", ".", "T", "at"].contains(&self.gap(at).trim_matches([' ', '_', '-', ',']))
            && self.tied(at + 1).and(self.tied(at + 2)).is_none()
    }

    /// The date whose year is the number `at`, and the numbers that it takes, from `free` on.
    fn date_at(&self, at: usize, free: usize) -> Option<(Date, Range<usize>)> {
        let number = Some(&self.numbers[at]).filter(|number| number.may_be_year)?;
        let (year, alone) = (number.value, at..at + 1);
        if number.range.len() != 4 {
            return Some((packed_day(year, number.range.len())?, alone));
        }
        let years = if self.setting == Setting::Cell {
            0..2200
        } else {
            1000..2100
        };
        if !years.contains(&year) {
            return None;
        }
        let suffix = self
            .gap(at + 1)
            .split([' ', '_', '-', '.'])
            .next()
            .unwrap_or_default();
        if year % 10 == 0 && ["s", "'s", "’s", "er"].contains(&suffix) {
            return Some((Date::years(year, year + 9), alone));
        }
        let before = |back: usize| self.short(at.checked_sub(back).filter(|&at| at >= free)?);
        let precise = (self.with_month_name(at, before(1)))
            .or_else(|| Some((self.day_first(at, before(2)?, before(1)?)?, at - 2..at + 1)))
            .or_else(|| self.year_first(at));
        precise.or(Some((Date::years(year, year), alone)))
    }

    /// Only in a cell: names hold people, like May and August.
    fn with_month_name(&self, at: usize, day_before: Option<i64>) -> Option<(Date, Range<usize>)> {
        let named = |gap: usize| {
            let words = self.gap(gap).split(|c: char| !c.is_alphabetic());
            words
                .filter(|word| word.len() >= 3)
                .rev()
                .take(1)
                .find_map(|word| {
                    let word = word.to_lowercase();
                    MONTHS
                        .iter()
                        .position(|names| names.split(' ').any(|name| name.starts_with(&word)))
                })
        };
        if self.setting != Setting::Cell {
            return None;
        }
        let earlier = named(at).or_else(|| day_before.and_then(|_| named(at - 1)));
        let (month, day, used) = match earlier {
            Some(month) => (
                month,
                day_before,
                at - usize::from(day_before.is_some())..at + 1,
            ),
            None => (named(at + 1)?, self.short(at + 1), at..at + 1),
        };
        let (year, month) = (self.numbers[at].value, month as i64 + 1);
        let date = day.and_then(|day| Date::day(year, month, day));
        Some((date.or(Date::month(year, month))?, used))
    }

    /// `25.03.1999`, or `01/02/2024` in both its readings.
    fn day_first(&self, at: usize, a: i64, b: i64) -> Option<Date> {
        let (year, sign) = (self.numbers[at].value, self.gap(at).trim());
        if sign != self.gap(at - 1).trim() && !(sign.is_empty() && self.setting == Setting::Cell) {
            return None;
        }
        let dotted = self.gap(at - 1).starts_with('.');
        match (
            Date::day(year, b, a),
            Date::day(year, a, b).filter(|_| !dotted),
        ) {
            (Some(x), Some(y)) => Some(Date {
                first: x.first.min(y.first),
                last: x.last.max(y.last),
            }),
            (x, y) => x.or(y),
        }
    }

    /// `1999-03-25`, `1999-03`, or `1850-55` for a span of years.
    fn year_first(&self, at: usize) -> Option<(Date, Range<usize>)> {
        let (year, next) = (self.numbers[at].value, self.tied(at + 1)?);
        let is_cell = self.setting == Setting::Cell;
        if is_cell && next > (year % 100).max(12) && ["-", "–", "/"].contains(&self.gap(at + 1)) {
            return Some((Date::years(year, year - year % 100 + next), at..at + 2));
        }
        let month = Some(&self.numbers[at + 1]).filter(|month| month.may_be_month)?;
        match self.tied(at + 2).and_then(|day| Date::day(year, next, day)) {
            Some(day) => Some((day, at..at + 3)),
            None => Some((Date::month(year, next)?, at..at + 2))
                .filter(|_| is_cell || month.range.len() == 2),
        }
    }
}
