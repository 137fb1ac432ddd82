//! What a scan is to look for, and where.

use serde::{Deserialize, Serialize};

use crate::corpus::{Corpus, Pass};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::listing::Listing;
use crate::options::ReadOptions;
use crate::sample::LeftOut;
use crate::skips::Skips;
use crate::targets::discovery::discover;
use crate::targets::lexicon::{Lexicon, Method};
use crate::targets::listed::Builder;
use crate::targets::matcher::Matcher;
use crate::targets::target::Target;
use crate::targets::vocabulary::Vocabulary;
use crate::uses;
use crate::watch::Watch;
use crate::word_list::{phrase_choice, read_word_list};

/// The plan for scanning a corpus, which can be sent to other machines that see the same files.
///
/// [`read`](crate::read) takes these steps with one shard. Any number give the same sample:
///
/// 1. [`Scan::plan`].
/// 2. If [`Scan::needs_counts`]: [`Scan::count`] each shard, [`WordCounts::merge`], [`Scan::choose_words`].
/// 3. [`Scan::sample`] each shard, [`PartialSample::merge`](crate::PartialSample::merge), [`Scan::finish`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scan {
    pub(super) corpus: Corpus,
    /// Unknown in discovery until the words are counted.
    targets: Option<Vec<Target>>,
    pub(super) skips: Skips,
    pub(super) choices: Vec<String>,
    /// The words that discovery passed over. Other machines have no use for them.
    #[serde(skip)]
    pub(super) left_out: Vec<LeftOut>,
    /// Whether any word's forms are left to a dictionary.
    wants_dictionary: bool,
}

/// Part `index`, from 0, of a corpus whose files are dealt into `of` parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: usize,
    pub of: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, of: 1 };
}

/// The vocabulary of some shards.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WordCounts(Vocabulary);

impl WordCounts {
    pub fn merge(&mut self, other: WordCounts) {
        self.0.merge(other.0);
    }
}

impl Scan {
    /// Lists the files and looks at a few. `None` if the inputs are use tables, which need no scan.
    pub fn plan(inputs: &[Input], options: &ReadOptions, watch: &Watch) -> Result<Option<Self>> {
        let listing = Listing::new(inputs, options, watch)?;
        if uses::are_use_tables(&listing, inputs, options)? {
            return Ok(None);
        }
        Self::of_listing(listing, inputs, options, watch).map(Some)
    }

    pub(crate) fn of_listing(
        mut listing: Listing,
        inputs: &[Input],
        options: &ReadOptions,
        watch: &Watch,
    ) -> Result<Self> {
        let skips = std::mem::take(&mut listing.skips);
        let corpus = Corpus::survey(listing, inputs, options, watch)?;
        let (traits, method) = (&corpus.traits, Method::of(options));
        if traits.lemmatised && matches!(method, Method::Table(_)) {
            return Err(Error::Invalid(
                "--lemmas FILE is for text without lemmas, and this corpus has its own".into(),
            ));
        }
        let words = read_word_list(options)?;
        let inflects = words.is_empty() || words.iter().any(|word| word.forms.is_empty());
        let wants_dictionary = method == Method::Dictionary && inflects && !traits.lemmatised;
        // Even if it is needed only later, a missing dictionary is to stop the run at once.
        let lexicon = Lexicon::open(traits.language.as_deref(), wants_dictionary, watch)?;
        let mut choices = traits.choices.clone();
        choices.extend(phrase_choice(&words));
        if traits.lemmatised {
            choices.push("Words are found by the corpus's own lemmas.".into());
        } else if inflects {
            choices.push(lexicon.choice(method));
        }
        let targets = Builder::new(&lexicon, traits, &corpus.spelling, options)?.targets(&words);
        Ok(Self {
            targets: (!words.is_empty()).then_some(targets),
            corpus,
            skips,
            choices,
            left_out: Vec::new(),
            wants_dictionary,
        })
    }

    /// The number of files, and so the most shards that are of any use.
    pub fn files(&self) -> usize {
        self.corpus.sources.len()
    }

    /// Whether the words are yet to be chosen.
    pub fn needs_counts(&self) -> bool {
        self.targets.is_none()
    }

    /// Counts the words of a shard. `inputs` is consulted only for those held in memory.
    pub fn count(&self, shard: Shard, inputs: &[Input], watch: &Watch) -> Result<WordCounts> {
        let corpus = &self.corpus;
        let (counted, _) = corpus.scan(
            &self.pass("Counting words", shard, inputs, watch),
            |vocabulary: &mut Vocabulary, chunk| {
                let tokens = vocabulary.of_period(&chunk.origin.period);
                corpus.sentences(chunk, |sentence| tokens.count(sentence, corpus));
            },
        )?;
        let mut counts = WordCounts::default();
        counted
            .into_iter()
            .for_each(|vocabulary| counts.0.merge(vocabulary));
        Ok(counts)
    }

    /// Makes targets of the words that are frequent enough, given the counts of all shards.
    pub fn choose_words(&mut self, counts: &WordCounts) -> Result<()> {
        let (targets, left_out) = discover(
            &counts.0,
            &self.corpus,
            &self.lexicon(&Watch::default())?,
            self.min_uses(),
            &mut self.skips,
        )?;
        (self.targets, self.left_out) = (Some(targets), left_out);
        Ok(())
    }

    pub(crate) fn choose_words_here(&mut self, inputs: &[Input], watch: &Watch) -> Result<()> {
        if self.needs_counts() {
            self.choose_words(&self.count(Shard::WHOLE, inputs, watch)?)?;
        }
        Ok(())
    }

    pub(super) fn targets(&self) -> Result<&[Target]> {
        self.targets
            .as_deref()
            .ok_or_else(|| Error::Invalid("the words must be counted and chosen first".into()))
    }

    pub(super) fn lexicon(&self, watch: &Watch) -> Result<Lexicon> {
        Lexicon::open(
            self.corpus.traits.language.as_deref(),
            self.wants_dictionary,
            watch,
        )
    }

    pub(super) fn matcher<'a>(&self, targets: &'a [Target], lexicon: &'a Lexicon) -> Matcher<'a> {
        Matcher::new(targets, lexicon, self.corpus.options.lemma_forms_only)
    }

    pub(super) fn is_discovery(&self) -> bool {
        self.corpus.options.words.is_empty()
    }

    pub(super) fn max_uses(&self) -> usize {
        self.corpus.options.sample_size()
    }

    pub(super) fn min_uses(&self) -> usize {
        let usual = if self.is_discovery() { 30 } else { 10 };
        self.corpus
            .options
            .min_uses
            .unwrap_or(self.max_uses().min(usual))
    }

    pub(super) fn pass<'a>(
        &'a self,
        stage: &'static str,
        shard: Shard,
        inputs: &'a [Input],
        watch: &'a Watch,
    ) -> Pass<'a> {
        let sources = self
            .corpus
            .sources
            .iter()
            .skip(shard.index)
            .step_by(shard.of.max(1));
        Pass {
            stage,
            sources: sources.collect(),
            inputs,
            watch,
        }
    }
}
