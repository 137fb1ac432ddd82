//! A span of days.

use serde::{Deserialize, Serialize};

/// The first and last day that a date may mean, each as `year * 10_000 + month * 100 + day`.
///
/// `01/02/2024` is never guessed at: it means some day from 2 January to 1 February.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Date {
    pub first: i64,
    pub last: i64,
}

/// The year, before or after 0, at which a span with an open end stops.
const OPEN: i64 = 9999;

impl Date {
    pub fn years(first: i64, last: i64) -> Self {
        Self {
            first: first * 10_000 + 101,
            last: last * 10_000 + 1231,
        }
    }

    pub fn month(year: i64, month: i64) -> Option<Self> {
        let first = year * 10_000 + month * 100 + 1;
        (1..=12).contains(&month).then_some(Self {
            first,
            last: first + 30,
        })
    }

    pub fn day(year: i64, month: i64, day: i64) -> Option<Self> {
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

    /// From the start of one date to the end of another. Either end may be open.
    pub fn between(from: Option<Self>, to: Option<Self>) -> Self {
        let always = Self::years(-OPEN, OPEN);
        Self {
            first: from.unwrap_or(always).first,
            last: to.unwrap_or(always).last,
        }
    }

    /// The day that lies `days` after 1970-01-01.
    pub fn from_unix_days(days: i64) -> Option<Self> {
        let (year, month, day) = civil(days);
        Self::day(year, month, day)
    }

    pub fn is_open(self) -> bool {
        self.first_year() == -OPEN || self.last_year() == OPEN
    }

    pub fn is_month(self) -> bool {
        self.last - self.first == 30
    }

    /// Whether it says more than years.
    pub fn is_precise(self) -> bool {
        self != Self::years(self.first_year(), self.last_year())
    }

    /// Its first and last month, counted from January of the year 0.
    pub fn months(self) -> (i64, i64) {
        let month = |day: i64| 12 * day.div_euclid(10_000) + day.rem_euclid(10_000) / 100 - 1;
        (month(self.first), month(self.last))
    }

    /// Its middle as a decimal year, with months of equal length.
    pub fn middle(self) -> Option<f64> {
        let (first, last) = self.months();
        let start = first as f64 + (self.first.rem_euclid(100) - 1) as f64 / 31.0;
        let end = last as f64 + self.last.rem_euclid(100) as f64 / 31.0;
        (!self.is_open()).then_some((start + end) / 24.0)
    }
}

impl std::fmt::Display for Date {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (year, rest) = (self.first_year(), self.first.rem_euclid(10_000));
        match self.last - self.first {
            _ if year == -OPEN => write!(f, "..{:04}", self.last_year()),
            _ if self.last_year() == OPEN => write!(f, "{year:04}.."),
            0 => write!(f, "{year:04}-{:02}-{:02}", rest / 100, rest % 100),
            30 => write!(f, "{year:04}-{:02}", rest / 100),
            _ if year == self.last_year() => write!(f, "{year:04}"),
            _ => write!(f, "{year:04}-{:04}", self.last_year()),
        }
    }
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
