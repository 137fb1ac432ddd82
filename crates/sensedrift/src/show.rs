//! `sensedrift show`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use sensedrift_corpus::{Sample, Word, nfc};
use sensedrift_pipeline::result::{Comparison, citation, sentence, warning};
use sensedrift_pipeline::table::{Kind, Table};
use sensedrift_pipeline::wording::{counted, inert, isolated, percent};

use crate::ranking;

const FORMS_SHOWN: usize = 10;
/// As a number of examples: every use, repeated sentences included.
const ALL: usize = usize::MAX;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder that compare or senses wrote
    out: PathBuf,

    /// The word to show [default: the top of the ranking]
    word: Option<String>,

    /// How many sentences to show of each sense
    #[arg(long, value_name = "N", default_value_t = 3)]
    examples: usize,

    /// Show every use of each sense
    #[arg(long, conflicts_with = "examples")]
    all: bool,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let comparison = Comparison::load(&args.out)?;
    let Some(wanted) = &args.word else {
        return Ok(ranking::write(out, &comparison, &args.out)?);
    };
    let view = View {
        index: find(&comparison.sample, wanted)?,
        comparison: &comparison,
        period_labels: comparison.period_labels(),
    };
    let examples = if args.all { ALL } else { args.examples };
    view.write_verdict(out)?;
    view.write_senses(out, examples)?;
    view.write_other_uses(out, examples)?;
    view.write_forms(out)
}

/// By its name, or else in any letter case by its name, its lemma or one of its forms.
fn find(sample: &Sample, wanted: &str) -> Result<usize> {
    let exact = nfc(wanted.trim());
    let folded = exact.to_lowercase();
    let is_wanted = |text: &str| text.to_lowercase() == folded;
    let matching = |test: &dyn Fn(&Word) -> bool| -> Vec<usize> {
        (0..sample.words.len())
            .filter(|&index| test(&sample.words[index]))
            .collect()
    };
    let names = |found: &[usize]| {
        found
            .iter()
            .take(8)
            .map(|&index| &*sample.words[index].name)
            .collect::<Vec<_>>()
            .join(", ")
    };
    let tests: [&dyn Fn(&Word) -> bool; 3] = [
        &|word| word.name == exact,
        &|word| is_wanted(&word.name) || is_wanted(&word.lemma),
        &|word| word.forms.iter().any(|form| is_wanted(&form.text)),
    ];
    match tests
        .into_iter()
        .map(matching)
        .find(|found| !found.is_empty())
        .as_deref()
    {
        Some(&[only]) => Ok(only),
        Some(several) => bail!("{wanted:?} could be any of {}", names(several)),
        None => {
            let start: String = folded.chars().take(4).collect();
            let alike = matching(&|word| word.name.to_lowercase().starts_with(&start));
            let hint = if alike.is_empty() {
                "words.tsv and left_out.tsv list them".into()
            } else {
                format!("try {}", names(&alike))
            };
            bail!("{wanted:?} is not among the words compared; {hint}")
        }
    }
}

struct View<'a> {
    comparison: &'a Comparison,
    index: usize,
    period_labels: Vec<String>,
}

impl View<'_> {
    fn word(&self) -> &Word {
        &self.comparison.sample.words[self.index]
    }

    fn write_verdict(&self, out: &mut impl Write) -> Result<()> {
        let result = &self.comparison.words[self.index];
        writeln!(
            out,
            "{}\n",
            inert(&self.comparison.story(self.index, &self.period_labels))
        )?;
        if self.comparison.run.senses_only {
            return Ok(());
        }
        let row = self.comparison.row(self.index, None);
        write!(out, "{}", ranking::brief(self.comparison, &[row]))?;
        if !result.groups.is_empty() {
            let columns = [
                "group",
                "n",
                "score",
                "threshold",
                "changed",
                "when",
                "when_low",
                "when_high",
                "note",
            ];
            write!(
                out,
                "\n{}",
                self.comparison.group_verdicts([row]).select(&columns)
            )?;
        }
        if result.pairs.len() > 1 {
            let columns = [
                "old",
                "new",
                "score",
                "score_low",
                "score_high",
                "threshold",
                "changed",
                "n_old",
                "n_new",
                "note",
            ];
            write!(
                out,
                "\n{}",
                self.comparison
                    .scores(self.comparison.pairs_of(self.index))
                    .select(&columns)
            )?;
        }
        for &caution in &result.overall.cautions {
            writeln!(out, "\nCaution: {}", warning(caution))?;
        }
        Ok(())
    }

    fn write_senses(&self, out: &mut impl Write, examples: usize) -> Result<()> {
        let (result, periods) = (&self.comparison.words[self.index], &self.period_labels);
        if result.senses.is_empty() {
            return Ok(());
        }
        let shares = Table::of(0..periods.len())
            .column("period", Kind::Label, |period| &periods[period])
            .column("uses", Kind::Count, |period| result.uses_in(&[period]))
            .each(0..result.senses.len(), |table, sense| {
                let share = |period| {
                    (result.uses_in(&[period]) > 0).then(|| percent(result.share(sense, &[period])))
                };
                table.column(
                    format!("sense {}", result.senses[sense].name),
                    Kind::Figure,
                    share,
                )
            });
        write!(out, "\n{}", shares.titled(""))?;

        let main = &result.overall;
        for (number, sense) in result.senses.iter().enumerate() {
            let fates = [(&main.gained, ", gained"), (&main.lost, ", lost")];
            let fate = fates
                .iter()
                .find(|(senses, _)| senses.contains(&number))
                .map_or("", |(_, fate)| fate);
            let uses = counted(sense.counts.iter().sum(), "use");
            writeln!(
                out,
                "\nSense {} ({uses}{fate})",
                isolated(&inert(&sense.name))
            )?;
            let first = self.comparison.first_attestation(self.index, number);
            let lines = [
                ("gloss", sense.gloss.clone().unwrap_or_default()),
                ("like", sense.synonyms.join(", ")),
                ("near", sense.context_words.join(", ")),
            ];
            for (name, text) in lines.iter().filter(|(_, text)| !text.is_empty()) {
                writeln!(out, "  {name}: {}", isolated(&inert(text)))?;
            }
            let shown = match examples {
                ALL => self.comparison.uses_of_sense(self.index, number),
                count => self.comparison.typical_uses(self.index, number, count),
            };
            self.write_uses(out, shown)?;
            if let Some(first) = first.filter(|_| examples > 0 && examples != ALL) {
                let among = if first.in_corpus { "corpus" } else { "sample" };
                writeln!(out, "  first in the {among}:")?;
                self.write_uses(out, vec![first.index])?;
            }
        }
        Ok(())
    }

    /// The novel uses, and those that have no sense because they were not encoded.
    fn write_other_uses(&self, out: &mut impl Write, examples: usize) -> Result<()> {
        let result = &self.comparison.words[self.index];
        let mut sections = Vec::new();
        let telling =
            (!self.comparison.run.senses_only).then(|| self.comparison.telling_periods(self.index));
        for period in telling.into_iter().flatten() {
            let title = format!(
                "In {}, least like any other period",
                isolated(&inert(&self.period_labels[period]))
            );
            sections.push((
                title,
                self.comparison
                    .novel_uses(self.index, period, examples.min(2)),
            ));
        }
        let unread = (0..self.word().uses.len())
            .filter(|&index| result.uses.get(index).is_none_or(Option::is_none));
        sections.push((
            "Uses without a sense".into(),
            unread.take(examples).collect(),
        ));
        for (title, uses) in sections.into_iter().filter(|(_, uses)| !uses.is_empty()) {
            writeln!(out, "\n{title}")?;
            self.write_uses(out, uses)?;
        }
        Ok(())
    }

    fn write_uses(&self, out: &mut impl Write, uses: Vec<usize>) -> Result<()> {
        let sample = &self.comparison.sample;
        for word_use in uses.into_iter().map(|index| &self.word().uses[index]) {
            let (document, [before, target, after]) =
                (sample.document_of(word_use), sentence(sample, word_use));
            let when = document
                .date
                .as_ref()
                .unwrap_or(&self.period_labels[document.period as usize]);
            let parts = [
                when,
                &format!("{before}«{target}»{after}"),
                &citation(document, &document.name),
            ];
            let [when, text, source] = parts.map(|part| isolated(inert(part).trim()));
            writeln!(out, "  {when}  {text}  ({source})")?;
        }
        Ok(())
    }

    fn write_forms(&self, out: &mut impl Write) -> Result<()> {
        let forms = &self.word().forms;
        let shown = forms.iter().take(FORMS_SHOWN).map(|form| {
            format!(
                "{} ({}{})",
                isolated(&inert(&form.text)),
                form.counts.iter().sum::<u64>(),
                form.homograph
                    .as_ref()
                    .map(|other| format!(", also a form of {}", isolated(&inert(other))))
                    .unwrap_or_default()
            )
        });
        let more =
            (forms.len() > FORMS_SHOWN).then(|| format!("and {} more", forms.len() - FORMS_SHOWN));
        if !forms.is_empty() {
            writeln!(
                out,
                "\nForms: {}",
                shown.chain(more).collect::<Vec<_>>().join(", ")
            )?;
        }
        Ok(())
    }
}
