//! Which forms are the same word, going by their stems.

use std::borrow::Cow;

use frostem::Stemmer;
use unicode_normalization::UnicodeNormalization;

use super::english;

/// Suffixes that make a new word, and that the language's stemmer removes all the same. They are
/// written without accents, and only so far as all their own inflections agree.
fn derivations(language: &str) -> &'static str {
    match language {
        "de" => "ung lich isch ig heit keit ik end erin",
        "nl" => "heid|hed lijk ing baar|bar ig end aar|erij isch ie",
        "sv" => "het lig ig els full lost",
        "da" | "no" | "nn" => "hed|het lig ig els lost lov dom",
        "fr" => "tion|sion teur|tric ite ism ist abl iqu eux|eus ance|ence ment if|ive logi ier",
        "it" => {
            "zion|sion tor|tric ita ism ist bil ic oso|osa|osi|ose anz|enz ment ativ|utiv log ante|anti"
        }
        "es" => "cion dor idad ism ist abl|ibl ic oso|osa anz|anci|enci mient mente iv log ante",
        "pt" => {
            "cao|coe dor idad ism ist avel|avei|ivel|ivei ic oso|osa ez enci|anci ment iv log ante"
        }
        "ca" => "cio dor itat ism ist abl|ibl ic osa|oso anc|enc ment iv|iu log",
        "ro" => "iun tor|toar itat ism ist bil ic oas iv ant",
        "ru" => "ост",
        _ => "",
    }
}

pub(crate) struct Morphology {
    language: String,
    stemmer: Option<Stemmer>,
}

impl Morphology {
    pub fn new(language: Option<&str>) -> Self {
        let language = language.unwrap_or_default().to_owned();
        let stemmer = Stemmer::try_from_name(match &*language {
            "nb" | "nn" => "no",
            other => other,
        });
        Self {
            language,
            stemmer: stemmer.ok(),
        }
    }

    pub fn is(&self, language: &str) -> bool {
        self.language == language
    }

    /// Empty if it is unknown.
    pub fn language(&self) -> &str {
        &self.language
    }

    pub fn has_stemmer(&self) -> bool {
        self.stemmer.is_some()
    }

    /// `None` if the language has no stemmer, or the form is too long for a word.
    pub fn stem<'a>(&self, form: &'a str) -> Option<Cow<'a, str>> {
        Some(self.stemmer.filter(|_| form.len() <= 100)?.stem(form))
    }

    /// What the inflections of a word have in common, and words derived from it do not. A stem
    /// alone would join general, generation and generous. `form` is in lower case.
    pub fn family(&self, form: &str) -> String {
        let Some(stemmer) = self.stemmer.filter(|_| form.len() <= 100) else {
            return form.to_owned();
        };
        if self.is("en") {
            let form = english::listed_lemma(form).unwrap_or(form);
            return match english::apart(form) {
                true => form.to_owned(),
                false => [&*stemmer.stem(form), " ", &english::uninflected(form)].concat(),
            };
        }
        let mut family = stemmer.stem(form).into_owned();
        let plain = |text: &str| {
            text.nfd()
                .filter(|c| c.is_alphabetic())
                .collect::<String>()
                .replace('ß', "ss")
        };
        let (form, stem) = (plain(form), plain(&family));
        let shared: usize = form
            .chars()
            .zip(stem.chars())
            .take_while(|(a, b)| a == b)
            .map(|(c, _)| c.len_utf8())
            .sum();
        // A suffix counts if the stemmer took any of it.
        let is_removed = |suffix: &str| {
            form.rfind(suffix)
                .is_some_and(|at| at + suffix.len() > shared && at + 2 >= shared && at > 1)
        };
        for suffixes in derivations(&self.language)
            .split_whitespace()
            .filter(|suffixes| suffixes.split('|').any(is_removed))
        {
            family.extend([" ", suffixes]);
        }
        family
    }

    /// Regular forms of a word that the stemmer leaves apart from it.
    pub fn missed_forms(&self, word: &str) -> Vec<String> {
        match &*self.language {
            "de" => Self::german_verb_forms(word),
            "sv" if word.len() > 3 && word.ends_with('a') => ["n", "ns", "t", "ts"]
                .map(|ending| format!("{word}{ending}"))
                .into(),
            _ => Vec::new(),
        }
    }

    /// As in macht, machte and gemacht.
    fn german_verb_forms(infinitive: &str) -> Vec<String> {
        const PARTICLES: [&str; 16] = [
            "ab", "an", "auf", "aus", "bei", "ein", "mit", "nach", "voran", "vor", "weg", "zurück",
            "zu", "her", "hin", "um",
        ];
        let Some(root) = infinitive.strip_suffix("en").filter(|root| root.len() > 2) else {
            return Vec::new();
        };
        let weak = format!(
            "{root}{}",
            if root.ends_with(['t', 'd']) {
                "et"
            } else {
                "t"
            }
        );
        let mut forms = vec![format!("{root}st"), format!("{weak}e"), format!("{weak}en")];
        for particle in PARTICLES
            .into_iter()
            .filter(|particle| root.starts_with(particle))
            .chain([""])
        {
            let participle = format!("{particle}ge{}", &weak[particle.len()..]);
            forms.extend(
                ["", "e", "en", "er", "es", "em"].map(|ending| format!("{participle}{ending}")),
            );
            forms.extend(
                (!particle.is_empty())
                    .then(|| format!("{particle}zu{}", &infinitive[particle.len()..])),
            );
        }
        forms.push(weak);
        forms
    }
}
