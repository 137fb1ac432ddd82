//! A pass that reads nothing but the documents' dates.

use super::placing::{Placer, Rules};
use crate::error::Result;
use crate::formats::{self, Body, Heading, Sink};
use crate::input::{Input, Source};
use crate::periods::Calendar;
use crate::selection::{Seen, Selection};
use crate::skips::Skips;
use crate::watch::Watch;

pub(super) fn read_dates(
    rules: Rules,
    source: &Source,
    token_columns: &[String],
    inputs: &[Input],
    watch: &Watch,
) -> Result<Calendar> {
    let mut dates = Dates {
        placer: Placer::new(rules, source),
        selection: rules.selection,
        token_columns,
        watch,
        calendar: Calendar::default(),
        folder: source.top_folder(),
        last_name: None,
    };
    formats::read(source, inputs, rules.options, &mut dates)?;
    Ok(dates.calendar)
}

struct Dates<'a> {
    placer: Placer<'a>,
    selection: &'a Selection,
    token_columns: &'a [String],
    watch: &'a Watch<'a>,
    calendar: Calendar,
    folder: Option<&'a str>,
    last_name: Option<String>,
}

/// What is left out is counted by the pass that reads the text.
impl Sink for Dates<'_> {
    fn begin(&mut self, mut heading: Heading) -> Result<bool> {
        self.watch.check()?;
        if heading.name.is_none() || heading.name != self.last_name {
            let described = self.placer.describe(&mut heading, &mut Skips::default())?;
            let seen = &mut Seen::default();
            let values = self.placer.values(&heading, &described, seen);
            if self.selection.admit(&values, seen).is_none() {
                return Ok(false);
            }
            // A document that names its own group is not to be divided by its date.
            let is_free = described.group.as_deref() == self.folder;
            let date = described.date.and_then(|dated| dated.date);
            self.calendar.add(date.filter(|_| is_free));
            self.last_name = heading.name;
        }
        Ok(false)
    }

    fn push(&mut self, _: Body) -> Result<()> {
        self.watch.check()
    }

    fn token_columns(&self) -> &[String] {
        self.token_columns
    }

    fn skip(&mut self, _: &str, _: String) {}

    fn note(&mut self, _: String) {}
}
