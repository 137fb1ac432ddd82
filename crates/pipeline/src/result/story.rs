//! Says in plain words what happened to a word.

use std::collections::BTreeSet;

use sensedrift_analysis::findings::{Caution, Contrast, Date, Figures, Mover, Shape};
use sensedrift_analysis::verdict::FALSE_DISCOVERY_RATE;
use sensedrift_corpus::Period;

use super::comparison::{Comparison, Ranked};
use super::sense_names::is_numbered;
use crate::wording::{counted, isolated, percent, significant, whole};

const CONTEXT_WORDS: usize = 3;
const VAGUE_YEARS: f64 = 10.0;
const SENSES_A_DIRECTION: usize = 3;
/// An interval that reaches this score leaves room for a new sense in a quarter of the uses.
const TOO_WIDE: f64 = 0.38;

impl Comparison {
    /// Why a row has no score, or why to doubt it.
    pub fn note(&self, row: Ranked) -> String {
        let is_largest = row.pair.is_some() && row.found.largest_shift == row.pair;
        let caution = |&caution: &Caution| match (caution, &row.result.explained_by) {
            (Caution::GroupMix, Some(column)) => format!("{}: {column}", wording(caution).0),
            _ => wording(caution).0.into(),
        };
        let events = self
            .events(row)
            .filter(|_| row.pair.is_none() || row.figures().is_none());
        events
            .chain(row.result.unscored.clone())
            .chain(is_largest.then(|| "largest shift".into()))
            .chain(row.result.cautions.iter().map(caution))
            .collect::<Vec<_>>()
            .join("; ")
    }

    /// "appeared in 1935", or "by" where the texts leave long open how much earlier.
    fn events(&self, row: Ranked) -> impl Iterator<Item = String> {
        let [appeared, vanished] = row.events();
        let is_vague = |date: Date| date.year - date.low > VAGUE_YEARS;
        let came = match appeared.and_then(|event| event.date).is_some_and(is_vague) {
            true => "appeared by",
            false => "appeared in",
        };
        let events = [(came, appeared), ("vanished after", vanished)];
        events.into_iter().filter_map(|(verb, event)| {
            let period = &self.run.periods[event?.period].name;
            let when = event?
                .date
                .map_or_else(|| period.clone(), |date| date.year.to_string());
            Some(format!("{verb} {when}"))
        })
    }

    /// Each run of neighbouring periods by its first and last.
    pub fn side_name(&self, side: &[usize]) -> String {
        let names: Vec<_> = self
            .run
            .periods
            .iter()
            .map(|period| period.name.clone())
            .collect();
        runs(side, &names)
    }

    /// If most words could hide a large change, a sentence that says so.
    pub fn sample_advice(&self) -> Option<String> {
        let figures = self
            .words
            .iter()
            .filter_map(|word| word.overall.figures.as_ref());
        let bound = |figures: &Figures| {
            figures
                .score_high
                .filter(|_| figures.q > Some(FALSE_DISCOVERY_RATE))
                .unwrap_or(0.0)
        };
        let mut bounds: Vec<f64> = figures.map(bound).collect();
        bounds.sort_by(f64::total_cmp);
        let bound = *bounds
            .get(bounds.len() / 2)
            .filter(|&&bound| bound > TOO_WIDE)?;
        Some(format!(
            "The sample was too small to find much: a typical word could have a score of {bound:.2}, as from a new sense in {} of its uses, and not show it. More uses or more documents would help.",
            percent(2.0 * bound * bound / (1.0 + bound * bound)),
        ))
    }

    /// The senses that rose and fell most in a row.
    pub fn rose_and_fell(&self, Ranked { found, result, .. }: Ranked) -> [Option<usize>; 2] {
        let ([old, new], notable) = (
            &result.sides,
            self.run.calibration.unwrap_or_default().notable_move,
        );
        [([old, new], &result.gained), ([new, old], &result.lost)]
            .map(|([from, to], named)| found.largest_rise([from, to], named, notable))
    }

    /// The periods' names for use in sentences. A bare number says little, so it gets its years.
    pub fn period_labels(&self) -> Vec<String> {
        let label = |(index, period): (usize, &Period)| {
            if period.name.len() > 2 || period.name.parse::<u8>().is_err() {
                return period.name.clone();
            }
            let documents = self
                .sample
                .documents
                .iter()
                .filter(|document| document.period as usize == index);
            let numbers = documents
                .filter_map(|document| document.date.as_ref())
                .flat_map(|date| date.split(|c: char| !c.is_ascii_digit()));
            let years: BTreeSet<&str> = numbers.filter(|number| number.len() == 4).collect();
            match years.first().zip(years.last()) {
                Some((first, last)) if first == last => format!("period {} ({first})", period.name),
                Some((first, last)) => format!("period {} ({first}-{last})", period.name),
                None => format!("period {}", period.name),
            }
        };
        self.run.periods.iter().enumerate().map(label).collect()
    }

    /// A word's verdict, in a sentence or two.
    pub fn story(&self, word: usize, period_labels: &[String]) -> String {
        let row = self.row(word, None);
        let name = quoted(row.name);
        if self.run.senses_only {
            return format!("{name} {}.", self.sense_count(row));
        }
        let events = self
            .events(row)
            .map(|event| isolated(&event))
            .collect::<Vec<_>>()
            .join(" and ");
        let Some(figures) = row.figures() else {
            let cause = isolated(row.result.unscored.as_deref().unwrap_or_default());
            return match events.is_empty() {
                true => format!("{name} could not be scored ({cause})."),
                false => format!("{name} {events} ({cause})."),
            };
        };
        let [old, new] = row
            .result
            .sides
            .each_ref()
            .map(|side| isolated(&runs(side, period_labels)));
        let span = match self.run.periods.len() {
            2 => format!("Between {old} and {new}"),
            _ if figures.changed => format!("Comparing {old} with {new}"),
            _ => format!("Even comparing {old} with {new}, where it differs most"),
        };
        let event = if self.run.method.is_some() {
            format!(
                "scores {}, and is labelled {}",
                significant(figures.score),
                if figures.changed { "changed" } else { "stable" }
            )
        } else if figures.changed {
            self.change(row)
        } else if figures.q <= Some(FALSE_DISCOVERY_RATE) {
            "differs by more than chance, but too little to stand out from the ordinary drift of words".into()
        } else if figures.score_high > Some(TOO_WIDE) {
            "has too few uses to tell: a difference of this size could be chance".into()
        } else {
            "shows no clear change: a difference of this size could be chance".into()
        };
        let life = if events.is_empty() {
            events
        } else {
            format!(" It {events}.")
        };
        format!(
            "{span}, {name} {event}.{}{life}{}",
            row.found.date.map(dated).unwrap_or_default(),
            self.context_story(row, period_labels).unwrap_or_default(),
        )
    }

    fn sense_count(&self, Ranked { found, .. }: Ranked) -> String {
        let all: Vec<usize> = (0..self.run.periods.len()).collect();
        let senses = format!(
            "has {} in {}",
            counted(found.senses_in_use() as u64, "sense"),
            counted(found.uses_in(&all), "use")
        );
        match (found.has_given_senses(), found.uses_lacking_a_sense()) {
            _ if found.uses_in(&all) == 0 => "was not found".into(),
            (true, 0) => format!("{senses}, all of which fit your senses"),
            (true, lacking) => format!(
                "{senses}; none of your senses fits {} of them",
                whole(lacking)
            ),
            (false, _) if self.run.settings.senses.is_some() => {
                format!("{senses}, and is not in your file of senses")
            }
            (false, _) => senses,
        }
    }

    fn context_story(&self, row: Ranked, period_labels: &[String]) -> Option<String> {
        let shift = row.found.context.as_ref()?;
        let part = |(movers, side): (&Vec<Mover>, &Vec<usize>)| {
            let movers = &movers[..movers.len().min(CONTEXT_WORDS)];
            let words: Vec<_> = movers.iter().map(|mover| quoted(&mover.text)).collect();
            let has_any = |&period: &usize| movers.iter().any(|mover| mover.counts[period] > 0);
            let side: Vec<usize> = side.iter().copied().filter(has_any).collect();
            (!words.is_empty()).then(|| {
                format!(
                    "{} in {}",
                    words.join(", "),
                    isolated(&runs(&side, period_labels))
                )
            })
        };
        let parts: Vec<_> = [&shift.fell, &shift.rose]
            .into_iter()
            .zip(&shift.sides)
            .filter_map(part)
            .collect();
        (!parts.is_empty())
            .then(|| format!(" Its company shifted: more often {}.", parts.join(", and ")))
    }

    fn change(&self, row: Ranked) -> String {
        let Contrast {
            gained,
            lost,
            sides,
            ..
        } = row.result;
        let clause = |sense: usize| {
            let (name, label) = (
                &row.found.senses[sense].name,
                self.sense_label(row.word, sense),
            );
            let called = if is_numbered(name) {
                format!("sense {name}")
            } else {
                quoted(name)
            };
            let meaning = if label.is_empty() || label == *name {
                String::new()
            } else {
                format!(" ({})", isolated(&label))
            };
            let [from, to] = sides.each_ref().map(|side| row.found.share(sense, side));
            let verb = if to > from { "rose" } else { "fell" };
            format!(
                "{called}{meaning} {verb} from {} to {}",
                percent(from),
                percent(to)
            )
        };
        let [rose, fell] = self.rose_and_fell(row);
        let [rose, fell] = [(rose, gained), (fell, lost)].map(|(most, named)| {
            let others = named.iter().copied().filter(|&sense| Some(sense) != most);
            most.into_iter()
                .chain(others)
                .take(SENSES_A_DIRECTION)
                .map(clause)
                .collect::<Vec<_>>()
        });
        let mut moves: Vec<_> = [rose, fell]
            .into_iter()
            .filter(|clauses| !clauses.is_empty())
            .collect();
        let senses = |count: usize| {
            if count == 1 {
                "a sense".into()
            } else {
                format!("{count} senses")
            }
        };
        let event = match (gained.len(), lost.len()) {
            _ if moves.is_empty() => return "came to be used in different contexts, though no one sense rose or fell much".into(),
            (0, 0) => "shifted between its senses".into(),
            (gained, 0) => format!("gained {}", senses(gained)),
            (0, lost) => {
                moves.reverse();
                format!("lost {}", senses(lost))
            }
            (gained, lost) => format!("gained {} and lost {}", senses(gained), senses(lost)),
        };
        moves[0][0].push_str(" of its uses");
        let moves: Vec<_> = moves.iter().map(|clauses| clauses.join(" and ")).collect();
        format!("{event}: {}", moves.join(", while "))
    }
}

fn runs(side: &[usize], names: &[String]) -> String {
    let run = |run: &[usize]| {
        let (first, last) = (&names[run[0]], &names[run[run.len() - 1]]);
        let is_year = |text: &&str| text.len() == 4 && text.parse::<u16>().is_ok();
        let years = first
            .split('-')
            .next()
            .filter(is_year)
            .zip(last.rsplit('-').next().filter(is_year));
        match (run, years) {
            ([_], _) => first.clone(),
            (_, Some((from, to))) => format!("{from}-{to}"),
            _ => format!("{first} to {last}"),
        }
    };
    side.chunk_by(|a, b| a + 1 == *b)
        .map(run)
        .collect::<Vec<_>>()
        .join(" and ")
}

fn dated(
    Date {
        year,
        low,
        high,
        shape,
    }: Date,
) -> String {
    let interval = if low < high {
        format!(" ({low} to {high})")
    } else {
        String::new()
    };
    match shape {
        Some(Shape::Abrupt) => format!(" The change was abrupt, about {year}{interval}."),
        Some(Shape::Gradual) => {
            format!(" The change was gradual, and half done about {year}{interval}.")
        }
        Some(Shape::Passing) => format!(" The change began about {year}{interval}, and passed."),
        None => {
            format!(" The change came between {low} and {high}; a gap in the texts hides when.")
        }
    }
}

/// Why a reader should doubt the score, and where to look.
pub fn warning(caution: Caution) -> &'static str {
    wording(caution).1
}

/// In brief, and in full.
fn wording(caution: Caution) -> (&'static str, &'static str) {
    match caution {
        Caution::BecameName => (
            "became a name",
            "The word is much more often a name in the later period. The difference may come from a person, place or body so called, rather than from a new meaning.",
        ),
        Caution::WasName => (
            "was a name",
            "The word is much more often a name in the earlier period. The difference may come from a person, place or body so called, rather than from a lost meaning.",
        ),
        Caution::FormsDiffer => (
            "spelling or form differs between the periods",
            "The word is mostly spelt or inflected differently in the two periods. The difference may follow its form rather than its meaning: compare the forms matched.",
        ),
        Caution::Homograph => (
            "shares a spelling with another word",
            "One of its senses is mostly spelt like another word, and may be that word: compare the forms matched. A tagged corpus, or a word list with forms, keeps the two apart.",
        ),
        Caution::GroupMix => (
            "follows the mix of groups",
            "Most of the difference goes when each group is compared with itself. It may show who is speaking rather than a change in the language: --balance holds the mix constant.",
        ),
        Caution::OneDocument => (
            "rests largely on one document",
            "Most of the uses behind the difference come from one document. It may show one writer or one topic rather than the language of the time.",
        ),
    }
}

fn quoted(word: &str) -> String {
    format!("“{}”", isolated(word))
}
