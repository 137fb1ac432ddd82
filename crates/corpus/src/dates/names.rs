//! The dates in the names of files and folders.
//!
//! Four digits in a name may be a year, a serial number or part of a title. One name does not tell
//! which, so all the names of a corpus are compared first.

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::date::Date;
use super::mentions::{Number, Setting, mentions, numbers, packed_day};
use crate::file_names::{folders, split_name};
use crate::options::DatesFrom;

/// A higher number counts as evidence of serial numbers.
const LAST_YEAR: i64 = 2049;
/// The words that announce a serial number.
const LABELS: [&str; 10] = [
    "pg", "p", "page", "no", "nr", "num", "number", "id", "img", "n",
];

/// A file's path below its input, and that input's name if there are several.
#[derive(Clone, Copy)]
pub(crate) struct Name<'a> {
    pub input: Option<&'a str>,
    pub path: &'a str,
}

/// Where in a path a date stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Place {
    /// At this depth.
    Folder(usize),
    Start,
    /// At this number of the file's name.
    Inner(usize),
    End,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Found {
    pub date: Date,
    pub place: Place,
}

/// What the names of a corpus, taken together, say about where their dates are.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Naming {
    /// The [`slot`]s that hold serial numbers, and those that cannot hold months.
    serials: HashSet<u64>,
    not_months: HashSet<u64>,
    /// Dates that every path has beside its own, such as that of an export.
    constant: Vec<Date>,
    /// How many paths with one clear date have it in each place.
    support: Vec<(Place, usize)>,
    /// Whether most paths have a date.
    pub is_dated: bool,
}

pub(crate) fn has_year(name: &str) -> bool {
    !mentions(name, &numbers(name), Setting::FileName).is_empty()
}

/// The date in a document's own identifier, if it has one that stands clear of any letters.
pub(crate) fn in_identifier(identifier: &str) -> Option<Date> {
    let mut numbers = numbers(identifier);
    for number in &mut numbers {
        let before = &identifier[..number.range.start];
        number.may_be_year =
            is_date(number) && !before.ends_with(char::is_alphabetic) && !is_label(before);
    }
    match &mentions(identifier, &numbers, Setting::FileName)[..] {
        [only] => Some(only.date),
        _ => None,
    }
}

impl Name<'_> {
    /// The folders from the top, then the file's stem, each with its level: 0 for the file.
    fn parts(&self) -> impl Iterator<Item = (usize, &str)> {
        let stem = split_name(self.path).0;
        let input = self
            .input
            .filter(|input| *input != stem || self.path.contains('/'));
        let folders = (2..).zip(folders(self.path).split_terminator('/'));
        input
            .map(|input| (1, input))
            .into_iter()
            .chain(folders)
            .chain([(0, stem)])
    }
}

/// Stands for the same number in all names of one pattern. Where a name has several numbers its
/// words may vary, as in `fic_1850_4711` and `mag_1990_12`.
fn slot(level: usize, part: &str, count: usize) -> impl Fn(usize) -> u64 + use<> {
    let symbol = |c: char| match c {
        '0'..='9' => '#',
        _ if count > 1 && c.is_alphabetic() => 'a',
        _ => c,
    };
    let mut pattern = String::with_capacity(part.len());
    for c in part.chars().map(symbol) {
        if !pattern.ends_with(c) {
            pattern.push(c);
        }
    }
    let hash = xxh3_64_with_seed(pattern.as_bytes(), level as u64);
    move |index| hash.wrapping_add(index as u64)
}

fn is_date(number: &Number) -> bool {
    match number.range.len() {
        4 => (1000..=LAST_YEAR).contains(&number.value),
        digits => {
            packed_day(number.value, digits).is_some_and(|date| date.first_year() <= LAST_YEAR)
        }
    }
}

fn is_label(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '_', '-', '.']);
    let word = before
        .rsplit(|c: char| !c.is_alphabetic())
        .next()
        .unwrap_or_default();
    // A letter alone is as often an initial.
    let is_listed =
        |label: &&str| word.eq_ignore_ascii_case(label) && (word.len() > 1 || word == *label);
    before.ends_with(['#', '№']) || LABELS.iter().any(is_listed)
}

/// The narrowest of the dates, if the others all hold it. A folder `1850` may hold a decade.
fn agreed(found: &[Found]) -> Option<Found> {
    let width = |found: &&Found| {
        (
            found.date.last - found.date.first,
            matches!(found.place, Place::Folder(_)),
        )
    };
    let narrowest = *found.iter().min_by_key(width)?;
    found
        .iter()
        .all(|other| holds(other, narrowest.date))
        .then_some(narrowest)
}

fn holds(found: &Found, date: Date) -> bool {
    let year = found.date.first_year();
    let is_decade = matches!(found.place, Place::Folder(_))
        && year % 10 == 0
        && found.date == Date::years(year, year);
    found.date.contains(date) || (is_decade && Date::years(year, year + 9).contains(date))
}

impl Naming {
    pub fn new(names: &[Name]) -> Self {
        let mut naming = Self::default();
        // For each slot, its numbers and those of them that are no dates.
        let mut slots: HashMap<u64, (usize, usize)> = HashMap::default();
        for (level, part) in names.iter().flat_map(Name::parts) {
            let numbers = numbers(part);
            let slot = slot(level, part, numbers.len());
            for (index, number) in numbers.iter().enumerate() {
                // These stand for an unknown year.
                let is_filler = number.range.len() >= 4 && [0, 9999].contains(&number.value);
                let (all, others) = slots.entry(slot(index)).or_default();
                *all += 1;
                *others += usize::from(!is_date(number) && !is_filler);
                if !(1..=12).contains(&number.value) && index > 0 {
                    naming.not_months.insert(slot(index));
                }
            }
        }
        let is_serial = |(all, others): (usize, usize)| 10 * others > all && others < all;
        naming.serials = slots
            .into_iter()
            .filter(|slot| is_serial(slot.1))
            .map(|slot| slot.0)
            .collect();
        let mut all: Vec<Vec<Found>> = names.iter().map(|name| naming.candidates(*name)).collect();
        all.retain(|found| !found.is_empty());
        naming.is_dated = 2 * all.len() > names.len();
        if all.len() >= 3 {
            let is_in = |date: Date, found: &[Found]| found.iter().any(|found| found.date == date);
            let dates = all[0].iter().map(|found| found.date);
            let constant: Vec<Date> = dates
                .filter(|&date| all.iter().all(|found| is_in(date, found)))
                .collect();
            let is_own = |found: &Found| !constant.contains(&found.date);
            if 2 * all.iter().filter(|found| found.iter().any(is_own)).count() > all.len() {
                all.iter_mut().for_each(|found| found.retain(is_own));
                naming.constant = constant;
            }
        }
        let mut support: HashMap<Place, usize> = HashMap::default();
        for found in all.iter().filter(|found| agreed(found).is_some()).flatten() {
            *support.entry(found.place).or_default() += 1;
        }
        naming.support = support.into_iter().collect();
        naming
    }

    /// What may be dates in a path, from the top folder to the end of the file's name.
    fn candidates(&self, name: Name) -> Vec<Found> {
        let mut found = Vec::new();
        for (level, part) in name.parts() {
            let mut numbers = numbers(part);
            let slot = slot(level, part, numbers.len());
            for (index, number) in numbers.iter_mut().enumerate() {
                number.may_be_year = is_date(number)
                    && !self.serials.contains(&slot(index))
                    && !is_label(&part[..number.range.start]);
                number.may_be_month = !self.not_months.contains(&slot(index));
            }
            let setting = if level == 0 {
                Setting::FileName
            } else {
                Setting::FolderName
            };
            for mention in mentions(part, &numbers, setting) {
                let is_bare = |text: &str| !text.contains(char::is_alphanumeric);
                let place = match level {
                    0 if is_bare(&part[..mention.range.start]) => Place::Start,
                    0 if is_bare(&part[mention.range.end..]) => Place::End,
                    0 => Place::Inner(mention.number),
                    _ => Place::Folder(level),
                };
                found.push(Found {
                    date: mention.date,
                    place,
                });
            }
        }
        found
    }

    fn support(&self, is_meant: impl Fn(Place) -> bool) -> usize {
        let meant = self.support.iter().filter(|(place, _)| is_meant(*place));
        meant.map(|(_, count)| count).sum()
    }

    /// A path's date, or the conflict that the other paths do not settle.
    /// `serial` is a number that the file itself says is no year.
    pub fn date(
        &self,
        name: Name,
        serial: Option<i64>,
        from: Option<DatesFrom>,
    ) -> Result<Option<Found>, String> {
        let mut found = self.candidates(name);
        found.retain(|found| Some(found.date) != serial.map(|number| Date::years(number, number)));
        let is_folder = |found: &Found| matches!(found.place, Place::Folder(_));
        match from {
            Some(DatesFrom::Header) => return Ok(None),
            Some(DatesFrom::Folder) => return Ok(found.into_iter().rfind(is_folder)),
            Some(DatesFrom::First) => return Ok(found.into_iter().find(|found| !is_folder(found))),
            Some(DatesFrom::Last) => return Ok(found.into_iter().rfind(|found| !is_folder(found))),
            None => found.retain(|found| !self.constant.contains(&found.date)),
        }
        if let [only] = found[..]
            && !is_folder(&only)
            && !only.date.is_precise()
        {
            let is_alike = |place: Place| (place == Place::Start) == (only.place == Place::Start);
            let unlike =
                self.support(|place| !is_alike(place) && !matches!(place, Place::Folder(_)));
            if unlike >= 3 && self.support(is_alike) <= 1 + unlike / 50 {
                return Err(format!(
                    "the {} in its name may be part of a title, as the other names have their years elsewhere",
                    only.date
                ));
            }
        }
        let support = |found: &Found| self.support(|place| place == found.place);
        let Some(best) = found.iter().copied().max_by_key(support) else {
            return Ok(None);
        };
        let is_rival = |other: &Found| !holds(other, best.date) && !holds(&best, other.date);
        let (rivals, rest): (Vec<Found>, Vec<Found>) = found.iter().copied().partition(is_rival);
        let is_clear = rivals
            .iter()
            .all(|rival| support(&best) >= (4 * support(rival)).max(2));
        agreed(&rest).filter(|_| is_clear).map(Some).ok_or_else(|| {
            let describe = |found: &Found| {
                format!(
                    "{} in its {}",
                    found.date,
                    if is_folder(found) {
                        "folder's name"
                    } else {
                        "name"
                    }
                )
            };
            let dates: Vec<String> = found.iter().map(describe).collect();
            format!(
                "it has {}, and the other files do not show which is its date",
                dates.join(" and ")
            )
        })
    }
}
