//! Every option that shapes reading and sampling.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::selection::Selection;
use crate::text::language_code;

/// Where the dates are, when a file has several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum DatesFrom {
    /// The file's own header, columns or attributes
    Header,
    /// The name of the nearest folder that has a date
    Folder,
    /// The first date in the file's name
    First,
    /// The last date in the file's name
    Last,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, clap::Args)]
#[serde(default, deny_unknown_fields)]
#[command(about = None, long_about = None)]
pub struct ReadOptions {
    /// The targets: words with commas between them, or a file with one a line [default: every
    /// word that is frequent enough]
    #[arg(long, value_name = "WORDS|FILE")]
    pub words: Vec<String>,

    /// The periods to compare, oldest first: years (1790-1900,1946-2026), dates
    /// (2020-01..2020-06,2021-01..2021-06) or the names of groups
    #[arg(long, value_name = "PERIODS", value_delimiter = ',')]
    pub periods: Vec<String>,

    /// Cut dated texts into periods of this many years
    #[arg(long, value_name = "YEARS", conflicts_with = "periods")]
    pub every: Option<u32>,

    /// The most uses to sample per word and period, or all [default: 200, or all of a use table]
    #[arg(long, value_name = "N|all", value_parser = max_uses::parse)]
    #[serde(with = "max_uses")]
    pub max_uses: Option<usize>,

    /// The fewest uses that a word needs in a period to be scored [default: 10 with --words, 30
    /// without, 2 in a use table]
    #[arg(long, value_name = "N")]
    pub min_uses: Option<usize>,

    /// The language of the texts, as a code (de) or an English name [default: detected]
    #[arg(long, value_name = "LANGUAGE")]
    pub lang: Option<String>,

    /// The encoding of the text files that are not in UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,

    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,

    /// The column or JSON key that holds the text [default: found by its name]
    #[arg(long, value_name = "NAME")]
    pub text_column: Option<String>,

    /// The column, key or attribute that holds the date [default: found by its name]
    #[arg(long, value_name = "NAME")]
    pub date_column: Option<String>,

    /// Where the dates are, if names, folders and headers disagree [default: where most files
    /// have them]
    #[arg(long, value_name = "PLACE")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dates_from: Option<DatesFrom>,

    /// Compare the groups in this column, key or attribute, such as party or genre
    #[arg(long, value_name = "NAME")]
    pub group_column: Option<String>,

    /// Keep only the documents with this value. Give it again for another value or column
    #[arg(long, value_name = "COLUMN=VALUE")]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub r#where: Vec<String>,

    /// Give each group in this column, such as party or genre, a time line of its own
    #[arg(long, value_name = "COLUMN")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,

    /// Hold the mix of this column's values, such as genres or authors, constant over time
    #[arg(long, value_name = "COLUMN")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub balance: Option<String>,

    /// Leave out the uses inside these phrases: commas between them, or a file with one a line
    #[arg(long, value_name = "PHRASES|FILE")]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub exclude: Vec<String>,

    /// A table with a row per file or document, giving its date, group, title and so on
    #[arg(long, value_name = "FILE")]
    pub metadata: Option<PathBuf>,

    /// What finds a word's forms in untagged text: dictionary, stemmer, or a table with the
    /// columns form and lemma [default: dictionary]
    #[arg(long, value_name = "dictionary|stemmer|FILE")]
    pub lemmas: Option<PathBuf>,

    /// The columns of a corpus with a token on each line, such as word,pos,lemma [default: found
    /// from what they hold]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    pub token_columns: Vec<String>,

    /// A table of spelling variants, each followed by the spelling to put in its place
    #[arg(long, value_name = "FILE")]
    pub variants: Option<PathBuf>,

    /// Give each use from a corpus the sentences before and after it as context
    #[arg(long)]
    pub neighbours: bool,

    /// Keep only the uses that are spelt like the lemma
    #[arg(long)]
    pub lemma_forms_only: bool,

    /// Read all inputs as one period, unless `periods` or `every` divides them.
    #[arg(skip)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub pooled: bool,
}

/// A number, or `all` for `usize::MAX`.
mod max_uses {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    enum Written {
        Number(usize),
        Word(String),
    }

    pub fn parse(text: &str) -> Result<usize, &'static str> {
        match text.trim() {
            all if all.eq_ignore_ascii_case("all") => Ok(usize::MAX),
            number => number.parse().map_err(|_| "give a whole number, or all"),
        }
    }

    pub fn serialize<S: Serializer>(value: &Option<usize>, out: S) -> Result<S::Ok, S::Error> {
        let written = value.map(|number| match number {
            usize::MAX => Written::Word("all".into()),
            number => Written::Number(number),
        });
        written.serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Option<usize>, D::Error> {
        let number = |written| match written {
            Written::Number(number) => Ok(number),
            Written::Word(word) => parse(&word).map_err(D::Error::custom),
        };
        Option::deserialize(input)?.map(number).transpose()
    }
}

impl ReadOptions {
    pub(crate) fn check(&self) -> Result<()> {
        let invalid = |message: &str| Err(Error::Invalid(message.into()));
        if self.every.is_some() && !self.periods.is_empty() {
            return invalid("give --periods or --every, not both");
        }
        if self.every == Some(0) {
            return invalid("--every must be at least 1");
        }
        if [self.min_uses, self.max_uses]
            .iter()
            .flatten()
            .any(|&n| n < 2)
        {
            return invalid("--min-uses and --max-uses must be at least 2");
        }
        if self.every.is_some() && self.group_column.is_some() {
            return invalid(
                "--every makes periods of dates and --group-column of groups; give one of them",
            );
        }
        if self.date_column.is_some() && self.dates_from.is_some() {
            return invalid("give --date-column or --dates-from, not both");
        }
        Selection::of(self)?;
        self.text_encoding()?;
        self.language().map(drop)
    }

    /// The most uses of a word that a period of a corpus gives.
    pub fn sample_size(&self) -> usize {
        const USUAL: usize = 200;
        self.max_uses
            .unwrap_or(self.min_uses.unwrap_or(0).max(USUAL))
    }

    /// Whether everything is one period.
    pub(crate) fn is_pooled(&self) -> bool {
        self.pooled && self.periods.is_empty() && self.every.is_none()
    }

    /// The files that the options name.
    pub(crate) fn side_files(&self) -> Vec<&Path> {
        let tables = [&self.metadata, &self.lemmas, &self.variants]
            .into_iter()
            .flatten();
        let named = tables
            .map(PathBuf::as_path)
            .chain(self.words.iter().chain(&self.exclude).map(Path::new));
        named.filter(|path| path.is_file()).collect()
    }

    pub(crate) fn text_encoding(&self) -> Result<Option<&'static Encoding>> {
        let find = |label: &String| {
            // Python's spellings (latin-1, utf_8, utf-8-sig) are not among the web's labels.
            let plain = label
                .to_lowercase()
                .replace("-sig", "")
                .replace(['-', '_'], "");
            let known = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
            known(label).or_else(|| known(&plain)).ok_or_else(|| {
                Error::Invalid(format!(
                    "unknown encoding {label:?}; try a name like windows-1252, iso-8859-2 or shift_jis"
                ))
            })
        };
        self.encoding.as_ref().map(find).transpose()
    }

    pub(crate) fn language(&self) -> Result<Option<String>> {
        let find = |name: &String| {
            language_code(name).ok_or_else(|| {
                Error::Invalid(format!(
                    "unknown language {name:?}; give a code like en or deu"
                ))
            })
        };
        self.lang.as_ref().map(find).transpose()
    }
}
