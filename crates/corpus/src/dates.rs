//! Dates as people write them.

use serde::{Deserialize, Serialize};

/// The first and last day that a date may mean, each as `year * 10_000 + month * 100 + day`.
///
/// `01/02/2024` is never guessed at: it means some day from 2 January to 1 February.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Date {
    pub first: i64,
    pub last: i64,
}

const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];

impl Date {
    pub fn years(first: i64, last: i64) -> Self {
        Self {
            first: first * 10_000 + 101,
            last: last * 10_000 + 1231,
        }
    }

    fn month(year: i64, month: i64) -> Option<Self> {
        let first = year * 10_000 + month * 100 + 1;
        (1..=12).contains(&month).then_some(Self {
            first,
            last: first + 30,
        })
    }

    fn day(year: i64, month: i64, day: i64) -> Option<Self> {
        let first = Self::month(year, month)?.first + day - 1;
        (1..=31)
            .contains(&day)
            .then_some(Self { first, last: first })
    }

    pub fn first_year(self) -> i64 {
        self.first.div_euclid(10_000)
    }

    pub fn last_year(self) -> i64 {
        self.last.div_euclid(10_000)
    }

    pub fn contains(self, other: Self) -> bool {
        self.first <= other.first && other.last <= self.last
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.first <= other.last && other.first <= self.last
    }

    /// Reads a cell or attribute.
    pub fn parse(text: &str) -> Option<Self> {
        use unicode_normalization::UnicodeNormalization;
        let text = text.trim();
        let text: String = text[..text.floor_char_boundary(100)].nfkc().collect();
        // 1,850 is a year that a spreadsheet has formatted, and 1850.11 is a month.
        let plain = match text.as_bytes() {
            [b'1' | b'2', b',' | b'.' | b' ' | b'\'', _, _, _] => {
                format!("{}{}", &text[..1], &text[2..])
            }
            _ => text.clone(),
        };
        match plain.parse::<f64>() {
            Ok(number) if number.fract() == 0.0 || number.abs() > 9999.0 => {
                Self::from_number(number.floor() as i64)
            }
            _ => Self::find(without_zone(&text).trim(), 0..=2199),
        }
    }

    /// Finds a date in a file or folder name, where four digits may well be a serial number.
    pub fn in_name(name: &str) -> Option<Self> {
        let first = Self::find(name, 1000..=2099)?;
        let is_span = first.first_year() < first.last_year();
        Self::find(name, 1450..=2099)
            .filter(|_| !is_span)
            .or(Some(first))
    }

    /// A year, a spreadsheet's day number, `yyyymm`, `yyyymmdd` or a Unix time.
    fn from_number(number: i64) -> Option<Self> {
        let from_days = |days| {
            let (year, month, day) = civil(days);
            Self::day(year, month, day)
        };
        match number.unsigned_abs() {
            0..2200 if !(0..100).contains(&number) => Some(Self::years(number, number)),
            2200..100_000 if number > 0 => from_days(number - 25_569),
            100_000..220_000 if number > 0 => Self::month(number / 100, number % 100),
            10_000_000..22_000_000 if number > 0 => {
                Self::day(number / 10_000, number / 100 % 100, number % 100)
            }
            100_000_000..10_000_000_000 => from_days(number.div_euclid(86_400)),
            10_000_000_000..20_000_000_000_000 => from_days(number.div_euclid(86_400_000)),
            20_000_000_000_000..22_000_000_000_000 => Self::from_number(number / 1_000_000),
            22_000_000_000_000..10_000_000_000_000_000 => {
                from_days(number.div_euclid(86_400_000_000))
            }
            10_000_000_000_000_000.. => from_days(number.div_euclid(86_400_000_000_000)),
            _ => None,
        }
    }

    fn find(text: &str, years: std::ops::RangeInclusive<i64>) -> Option<Self> {
        let runs: Vec<&str> = text
            .split(|c: char| !c.is_ascii_digit())
            .filter(|run| !run.is_empty())
            .collect();
        let value = |run: &str| run.parse::<i64>().unwrap_or(0);
        let is_year = |run: &&str| run.len() == 4 && years.contains(&value(run));
        let Some(at) = runs.iter().position(is_year) else {
            let packed = runs.iter().filter(|run| run.len() == 8);
            return packed
                .filter_map(|run| Self::from_number(value(run)))
                .next();
        };
        let year = value(runs[at]);
        let short = |index: usize| {
            runs.get(index)
                .filter(|run| run.len() <= 2)
                .map(|run| value(run))
        };
        let offset = |run: &str| run.as_ptr() as usize - text.as_ptr() as usize;
        let after = &text[offset(runs[at]) + 4..];
        let gap = runs
            .get(at + 1)
            .map(|next| &text[offset(runs[at]) + 4..offset(next)]);
        let lower = text.to_lowercase();
        let named = |word: &str| MONTHS.iter().position(|month| word.starts_with(month));
        // Names hold people, like Martin and Marshall.
        let month_name = lower
            .split(|c: char| !c.is_alphabetic())
            .find_map(named)
            .filter(|_| *years.start() == 0);
        let precise = if runs.get(at + 1).is_some_and(is_year)
            && gap.is_some_and(|gap| ["-", "–", "/", "..", "to", ","].contains(&gap.trim()))
        {
            Some(Self::years(year, value(runs[at + 1]).max(year)))
        } else if year % 10 == 0 && ["s", "'s", "er"].contains(&after) {
            Some(Self::years(year, year + 9))
        } else if let Some(month) = month_name {
            let month = month as i64 + 1;
            short(0)
                .and_then(|day| Self::day(year, month, day))
                .or(Self::month(year, month))
        } else if let Some((a, b)) = at
            .checked_sub(2)
            .and_then(|at| short(at).zip(short(at + 1)))
        {
            let dotted = text[..offset(runs[at])].trim_end().ends_with('.');
            match (
                Self::day(year, b, a),
                Self::day(year, a, b).filter(|_| !dotted),
            ) {
                (Some(x), Some(y)) => Some(Self {
                    first: x.first.min(y.first),
                    last: x.last.max(y.last),
                }),
                (x, y) => x.or(y),
            }
        } else if let Some(month) =
            short(at + 1).filter(|_| gap.is_some_and(|gap| gap.chars().count() == 1))
        {
            short(at + 2).map_or(Self::month(year, month), |day| Self::day(year, month, day))
        } else {
            None
        };
        Some(precise.unwrap_or(Self::years(year, year)))
    }
}

impl std::fmt::Display for Date {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (year, rest) = (self.first_year(), self.first.rem_euclid(10_000));
        match self.last - self.first {
            0 => write!(f, "{year:04}-{:02}-{:02}", rest / 100, rest % 100),
            30 => write!(f, "{year:04}-{:02}", rest / 100),
            _ if year == self.last_year() => write!(f, "{year}"),
            _ => write!(f, "{year}-{}", self.last_year()),
        }
    }
}

/// A time zone such as +0100 would pass for a year.
fn without_zone(text: &str) -> String {
    let is_zone = |part: &&str| part.len() == 5 && part.starts_with(['+', '-']);
    text.split(' ')
        .filter(|part| !is_zone(part))
        .collect::<Vec<_>>()
        .join(" ")
}

/// The day that lies `days` after 1970-01-01, as `yyyy-mm-dd`.
pub(crate) fn iso_date(days: i64) -> String {
    let (year, month, day) = civil(days);
    format!("{year:04}-{month:02}-{day:02}")
}

/// Year, month and day in the Gregorian calendar, counting 400-year eras that begin in March.
fn civil(days: i64) -> (i64, i64, i64) {
    let days = days + 719_468;
    let (era, day_of_era) = (days.div_euclid(146_097), days.rem_euclid(146_097));
    let year = (day_of_era - day_of_era / 1460 + day_of_era / 36_524 - day_of_era / 146_096) / 365;
    let day_of_year = day_of_era - (365 * year + year / 4 - year / 100);
    let month = (5 * day_of_year + 2) / 153;
    let day = day_of_year - (153 * month + 2) / 5 + 1;
    (
        era * 400 + year + i64::from(month >= 10),
        (month + 2) % 12 + 1,
        day,
    )
}
