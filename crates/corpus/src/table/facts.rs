//! The columns that describe a row's document.

use super::header::{find_column, name_key};
use super::names::{DATE, GROUP, IDENTIFIER, YEAR};
use super::row::Row;
use crate::dates::Date;
use crate::fields::Fields;
use crate::options::ReadOptions;

/// The columns that say when and where a row's document belongs.
#[derive(Default)]
pub(crate) struct FactColumns {
    pub date: Option<usize>,
    year: Option<usize>,
    pub group: Option<usize>,
}

/// The column that an option names, or else the one with a usual name.
pub(crate) fn choose(header: &[String], option: &Option<String>, usual: &[&str]) -> Option<usize> {
    match option {
        Some(name) => find_column(header, &[name]).or_else(|| {
            let is_last_part = |own: &String| {
                own.rsplit('.')
                    .next()
                    .is_some_and(|last| name_key(last) == name_key(name))
            };
            header.iter().position(is_last_part)
        }),
        None => find_column(header, usual),
    }
}

impl FactColumns {
    /// The names that mark a header row.
    pub fn known(options: &ReadOptions) -> Vec<&str> {
        let chosen = [&options.date_column, &options.group_column]
            .into_iter()
            .flatten();
        chosen
            .map(String::as_str)
            .chain(DATE)
            .chain(GROUP)
            .chain(IDENTIFIER)
            .collect()
    }

    pub fn find(header: &[String], options: &ReadOptions) -> Self {
        let year = find_column(header, &YEAR).filter(|_| options.date_column.is_none());
        Self {
            date: choose(header, &options.date_column, &DATE).or(year),
            year,
            group: choose(header, &options.group_column, &GROUP),
        }
    }

    /// The option whose column is missing, if any.
    pub fn missing<'a>(&self, options: &'a ReadOptions) -> Option<&'a String> {
        let date = options.date_column.as_ref().filter(|_| self.date.is_none());
        date.or(options
            .group_column
            .as_ref()
            .filter(|_| self.group.is_none()))
    }

    /// The columns that hold neither the date nor anything in `taken`.
    pub fn others(&self, header: &[String], taken: &[usize]) -> OtherColumns {
        OtherColumns::new(header, |column| {
            taken.contains(&column) || [self.date, self.year].contains(&Some(column))
        })
    }

    /// A year column settles a date that is missing, unreadable or says another year.
    pub fn date(&self, row: &Row) -> Option<String> {
        let (date, year) = (row.value(self.date), row.value(self.year));
        let year_of = |cell: Option<&str>| cell.and_then(Date::parse).map(Date::first_year);
        let overruled =
            date != year && year_of(year).is_some_and(|year| Some(year) != year_of(date));
        if overruled { year } else { date.or(year) }.map(String::from)
    }
}

/// The user's own columns, which become a document's fields.
#[derive(Default)]
pub(crate) struct OtherColumns(Vec<(usize, String)>);

impl OtherColumns {
    pub fn new(header: &[String], is_taken: impl Fn(usize) -> bool) -> Self {
        // What pandas calls the row numbers that it saves.
        let mut seen: foldhash::HashSet<String> = ["unnamed0", "indexlevel0"]
            .map(String::from)
            .into_iter()
            .collect();
        let is_own =
            |(column, name): &(usize, String)| !is_taken(*column) && seen.insert(name_key(name));
        Self(header.iter().cloned().enumerate().filter(is_own).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, row: &Row) -> Fields {
        let mut fields = Fields::default();
        self.0
            .iter()
            .for_each(|(column, name)| fields.append(name, row.get(*column)));
        fields
    }
}
