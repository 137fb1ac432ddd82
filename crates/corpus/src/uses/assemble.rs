//! From the rows of use tables to a sample.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::rows::UseRow;
use super::select;
use crate::dates::Date;
use crate::error::{Error, Result};
use crate::limits;
use crate::options::ReadOptions;
use crate::periods::{Calendar, Periods, Placing, Years, group_key};
use crate::sample::{Annotation, ByteSpan, Document, Form, Passage, Period, Sample, Use, Word};
use crate::selection::{Excluded, Exclusions, Groups, Labels, number_strata};
use crate::skips::Skips;
use crate::targets::Finder;
use crate::text::language::detect_language;
use crate::text::spelling::Spelling;
use crate::text::tags::WordClass;
use crate::text::words::word_spans;
use crate::word_list::{lemma_of, read_word_list};

/// A row with the index of its period.
pub(super) type Placed = (usize, UseRow);

pub(super) fn assemble(
    mut rows: Vec<UseRow>,
    input_names: Vec<String>,
    mut skips: Skips,
    options: &ReadOptions,
) -> Result<Sample> {
    let seen = select::filter(&mut rows, options, &mut skips)?;
    let contexts: Vec<&str> = rows.iter().map(|row| &*row.context).collect();
    let language = options.language()?.or_else(|| detect_language(&contexts));
    let spelling = Spelling::new(language.as_deref(), options)?;
    let mut choices = Vec::new();
    let (names, mut rows) = place(rows, input_names, options, &mut skips, &mut choices)?;
    for (_, row) in rows.iter_mut().filter(|(_, row)| !row.unchanged) {
        modernise(row, &spelling);
        if row.repaired {
            skips.add(
                "uses whose offsets were slightly off, and were corrected",
                &row.place,
            );
        }
    }
    choices.extend(find_words(
        &mut rows,
        language.as_deref(),
        &spelling,
        options,
        &mut skips,
    )?);
    if rows.is_empty() {
        return Err(Error::Invalid(format!(
            "no use could be read{}",
            skips.explanation()
        )));
    }
    let period = |name| Period {
        name,
        language: language.clone(),
        ..Period::default()
    };
    let mut sample = Sample {
        periods: names.into_iter().map(period).collect(),
        min_uses: options.min_uses.unwrap_or(2),
        choices,
        ..Sample::default()
    };
    let periods = sample.periods.len();
    let groups = match options.by {
        Some(_) => Groups::new(&seen, rows.iter().map(|(_, row)| (row.labels.group, 1))),
        None => Groups::default(),
    };
    sample.groups = groups.describe(|_| vec![None; periods]);
    let occurrences = rows
        .iter()
        .map(|(period, row)| (row.labels.stratum, *period));
    let strata = options
        .balance
        .as_ref()
        .map(|column| number_strata(column, occurrences));
    let strata = strata.transpose()?.unwrap_or_default();
    let exclusions = Exclusions::read(options, language.as_deref(), &spelling)?;
    let (mut documents, mut excluded) = (HashMap::default(), Excluded::default());
    for (name, mut rows) in by_word(rows, options)? {
        let lemma = spelling.modernise(lemma_of(&name)).into_owned();
        if options.lemma_forms_only {
            let is_other = |(_, row): &mut Placed| {
                row.context[row.span.range()].to_lowercase() != lemma.to_lowercase()
            };
            for (_, row) in rows.extract_if(.., is_other) {
                skips.add("uses that are not spelt like their lemma", row.place);
            }
        }
        select::exclude(&mut rows, &exclusions, &mut excluded);
        let mut word = count(name, lemma, &rows, periods);
        let counts = rows
            .iter()
            .map(|(period, row)| (row.labels.group, *period, 1));
        word.group_counts = groups.tabulate(periods, counts);
        select::thin(&mut rows, &word.name, periods, options, &mut skips);
        for (period, row) in rows {
            let labels = row.labels;
            let word_use = add_passage(&mut sample, &mut documents, period, row);
            let document = sample.passage_of(&word_use).document as usize;
            sample.documents[document].group = groups.index(labels.group);
            sample.documents[document].stratum = strata.get(&labels.stratum).copied();
            word.uses.push(word_use);
        }
        sample.words.push(word);
    }
    exclusions.report(&excluded, &mut skips);
    sample.left_out = skips.take_files().collect();
    sample.skipped = skips.into_list();
    Ok(sample)
}

/// The names of the periods, and the rows that fall in one.
fn place(
    rows: Vec<UseRow>,
    input_names: Vec<String>,
    options: &ReadOptions,
    skips: &mut Skips,
    choices: &mut Vec<String>,
) -> Result<(Vec<String>, Vec<Placed>)> {
    let has_groups = rows.iter().any(|row| row.group.is_some());
    let group_of = |row: &UseRow| {
        if has_groups {
            row.group.clone()
        } else {
            row.folder.clone()
        }
    };
    let groups: BTreeSet<_> = rows
        .iter()
        .filter_map(|row| Some((row.input, group_key(&group_of(row)?))))
        .collect();
    let inputs_with_groups: BTreeSet<usize> = groups.iter().map(|(input, _)| *input).collect();
    // Several inputs are periods, unless they are the tables of several words.
    let by_group =
        groups.len() > inputs_with_groups.len() || (has_groups && input_names.len() == 1);
    let by_date = || {
        let mut calendar = Calendar::default();
        rows.iter()
            .for_each(|row| calendar.add(row.date.as_deref().and_then(Date::parse)));
        calendar.choose_periods().filter(|_| input_names.len() == 1)
    };
    let periods = match Periods::from_options(options)? {
        Some(periods) => periods,
        None if by_group => Periods::Groups,
        None => match by_date() {
            Some((periods, choice)) => {
                choices.push(choice);
                periods
            }
            None => Periods::Inputs(input_names),
        },
    };
    let (mut placed, mut years) = (Vec::new(), Years::default());
    for row in rows {
        let group = group_of(&row);
        let placing = Placing {
            input: row.input,
            group: group.as_deref(),
            date: row.date.as_deref().map(|date| (date, Date::parse(date))),
        };
        match periods.place(placing) {
            Ok(name) => {
                years.add(&name, placing.date.and_then(|(_, date)| date));
                placed.push((name, row));
            }
            Err(reason) => skips.add(&format!("uses {reason}"), placing.describe(&row.place)),
        }
    }
    let found: BTreeSet<&str> = placed.iter().map(|(name, _)| &**name).collect();
    let names = periods.order(found.into_iter());
    limits::check_periods(names.len())?;
    let index: HashMap<String, usize> = names.iter().map(|name| group_key(name)).zip(0..).collect();
    let placed = placed
        .into_iter()
        .map(|(name, row)| (index[&group_key(&name)], row));
    let names = names.iter().map(|name| periods.final_name(name, &years));
    Ok((names.collect(), placed.collect()))
}

fn modernise(row: &mut UseRow, spelling: &Spelling) {
    let original = row.context[row.span.range()].to_owned();
    let sentence = row
        .details
        .sentence
        .map(|sentence| spelling.modernise_around(&row.context, sentence));
    (row.context, row.span) = spelling.modernise_around(&row.context, row.span);
    // A variant may be cut in two by one pair of offsets and not by the other.
    row.details.sentence = sentence
        .filter(|(context, _)| *context == row.context)
        .map(|(_, span)| span);
    row.details.original_form = (original != row.context[row.span.range()]).then_some(original);
    if let (Some(lemmas), Some(span)) = (&mut row.annotation.lemmas, &mut row.details.lemma_span) {
        (*lemmas, *span) = spelling.modernise_around(lemmas, *span);
    }
}

/// Finds the word in each row that does not say where it is: as its own form if the row gives
/// that, and else by the word's forms. Returns what was settled to do so.
fn find_words(
    rows: &mut Vec<Placed>,
    language: Option<&str>,
    spelling: &Spelling,
    options: &ReadOptions,
    skips: &mut Skips,
) -> Result<Vec<String>> {
    let is_missing = |row: &UseRow| row.span == ByteSpan::default();
    for (_, row) in rows.iter_mut().filter(|(_, row)| is_missing(row)) {
        let form = spelling
            .modernise(row.form.as_deref().unwrap_or_default())
            .to_lowercase();
        let is_form = |span: &ByteSpan| row.context[span.range()].to_lowercase() == form;
        let found = word_spans(&row.context).find(is_form);
        row.span = found.unwrap_or_default();
    }
    let words: BTreeSet<String> = rows
        .iter()
        .filter(|(_, row)| is_missing(row))
        .map(|(_, row)| row.word.clone())
        .collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    if words.is_empty() {
        return match &options.lemmas {
            Some(path) if path.is_file() => Err(Error::no_effect(
                "--lemmas",
                "every row says where its word is",
            )),
            _ => Ok(Vec::new()),
        };
    }
    let finder = Finder::new(&words, language, options)?;
    for (_, row) in rows.iter_mut().filter(|(_, row)| is_missing(row)) {
        let found = words
            .binary_search(&&*row.word)
            .map(|word| finder.find(word, &row.context))
            .unwrap_or_default();
        row.span = found.first().copied().unwrap_or_default();
        if found.len() > 1 {
            skips.add(
                "uses with no offsets whose word occurs twice, and was taken where it first does",
                &row.place,
            );
        }
    }
    for (_, row) in rows.extract_if(.., |(_, row)| is_missing(row)) {
        skips.add(
            "uses with no offsets whose word is not in their text",
            row.place,
        );
    }
    let choice = "In rows with no offsets, the word is found by its forms.".to_owned();
    Ok([choice].into_iter().chain(finder.choices()).collect())
}

/// Every word in alphabetical order, or those of the word list in its order.
fn by_word(rows: Vec<Placed>, options: &ReadOptions) -> Result<Vec<(String, Vec<Placed>)>> {
    let mut words: BTreeMap<String, Vec<Placed>> = BTreeMap::new();
    for row in rows {
        words.entry(row.1.word.clone()).or_default().push(row);
    }
    if options.words.is_empty() {
        return Ok(words.into_iter().collect());
    }
    let names: Vec<String> = words.keys().cloned().collect();
    let mut chosen = Vec::new();
    for listed in read_word_list(options)? {
        let wanted = listed.name.to_lowercase();
        let is_meant = |name: &&String| match names.binary_search(&listed.name) {
            Ok(_) => **name == listed.name,
            Err(_) => name.to_lowercase() == wanted || lemma_of(name).to_lowercase() == wanted,
        };
        let meant: Vec<&String> = names.iter().filter(is_meant).collect();
        if meant.is_empty() {
            chosen.push((listed.name, Vec::new()));
        }
        chosen.extend(
            meant
                .into_iter()
                .filter_map(|name| words.remove_entry(name)),
        );
    }
    Ok(chosen)
}

fn count(name: String, lemma: String, rows: &[Placed], periods: usize) -> Word {
    let mut counts = vec![0; periods];
    let mut names = vec![0_u64; periods];
    let mut forms: BTreeMap<String, Vec<u64>> = BTreeMap::new();
    for (period, row) in rows {
        counts[*period] += 1;
        let class = row.details.pos.as_deref().and_then(WordClass::of_tag);
        names[*period] += u64::from(class == Some(WordClass::Name));
        let form = row.context[row.span.range()].to_owned();
        forms.entry(form).or_insert_with(|| vec![0; periods])[*period] += 1;
    }
    Word {
        name,
        lemma,
        uses: Vec::new(),
        name_shares: names
            .iter()
            .zip(&counts)
            .map(|(&names, &all)| names as f32 / u64::max(all, 1) as f32)
            .collect(),
        counts,
        forms: Form::sorted(forms),
        group_counts: Vec::new(),
    }
}

fn add_passage(
    sample: &mut Sample,
    named: &mut HashMap<(usize, String, Labels), (u32, u64)>,
    period: usize,
    row: UseRow,
) -> Use {
    let next = sample.documents.len() as u32;
    // Its document, and how many rows of that came before it.
    let (document, position) = row.document.clone().map_or((next, 0), |name| {
        *named
            .entry((period, name, row.labels))
            .and_modify(|(_, rows)| *rows += 1)
            .or_insert((next, 0))
    });
    if document == next {
        let own_name = || {
            row.details
                .identifier
                .clone()
                .unwrap_or_else(|| format!("use-{}", next + 1))
        };
        sample.periods[period].documents += 1;
        sample.documents.push(Document {
            name: row.document.unwrap_or_else(own_name),
            date: row.date,
            period: period as u32,
            fields: row.fields,
            ..Document::default()
        });
    } else {
        let agrees = |name: &str, value: &str| row.fields.get(name).is_none_or(|own| own == value);
        sample.documents[document as usize].fields.retain(agrees);
    }
    let passage = sample.passages.len() as u32;
    sample.passages.push(Passage {
        text: row.context,
        document,
        position,
        annotation: (row.annotation != Annotation::default()).then(|| Box::new(row.annotation)),
    });
    Use {
        passage,
        span: row.span,
        details: Some(Box::new(row.details)),
    }
}
