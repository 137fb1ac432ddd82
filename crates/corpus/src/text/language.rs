//! Language codes, detection and function words.

use foldhash::HashSet;
use whatlang::Lang;

use super::word_spans;

/// ISO 639-3 and 639-1 codes of the languages that are detected or have a stemmer or word list.
const CODES: &str = "afr af aka ak amh am ara ar aze az bel be ben bn bul bg cat ca ces cs cze cs \
    cmn zh zho zh chi zh cym cy dan da deu de ger de ell el gre el eng en epo eo est et eus eu \
    fas fa pes fa fin fi fra fr fre fr gle ga glg gl guj gu heb he hin hi hrv hr hun hu hye hy \
    ind id isl is ita it jav jv jpn ja kan kn kat ka khm km kor ko lat la lav lv lit lt mal ml \
    mar mr mkd mk mya my nep ne nld nl dut nl nob no nor no nno no nb no nn no ori or pan pa \
    pol pl por pt ron ro rus ru sin si slk sk slv sl sna sn spa es srp sr swe sv tam ta tel te \
    tgl tl tha th tuk tk tur tr ukr uk urd ur uzb uz vie vi yid yi zul zu";

/// Function words and numbers that the stop lists lack: on each line a language, then words.
const MORE_FUNCTION_WORDS: &str = include_str!("function_words.txt");

/// The two-letter code for a code or an English name, where there is one.
pub(crate) fn language_code(name: &str) -> Option<String> {
    let name = name.trim().to_lowercase();
    let name = name.split(['-', '_']).next().unwrap_or_default();
    let named = Lang::all()
        .iter()
        .find(|lang| lang.eng_name().eq_ignore_ascii_case(name));
    let code = match name {
        "chinese" => "zh",
        "norwegian" => "no",
        _ => named.map_or(name, |lang| lang.code()),
    };
    let codes: Vec<&str> = CODES.split_whitespace().collect();
    let short = codes
        .chunks(2)
        .find(|pair| pair[0] == code)
        .map(|pair| pair[1]);
    let is_code =
        (2..=3).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_lowercase());
    short.or(is_code.then_some(code)).map(String::from)
}

/// The language of a few thousand words, taken from all over the texts.
pub(crate) fn detect_language(texts: &[impl AsRef<str>]) -> Option<String> {
    const BYTES: usize = 30_000;
    let spread = texts
        .iter()
        .step_by(texts.len() / 200 + 1)
        .map(AsRef::as_ref);
    let share = BYTES / spread.len().max(1);
    let starts: Vec<&str> = spread
        .map(|text| &text[..text.floor_char_boundary(share)])
        .collect();
    let sample = starts.join(" ").to_lowercase();
    let detected = language_code(whatlang::detect_lang(&sample)?.code())?;
    // Letter statistics go astray on short or repetitive text, where function words still tell.
    let words: Vec<&str> = word_spans(&sample)
        .map(|span| &sample[span.range()])
        .collect();
    let listed = |code: &str| {
        let list: HashSet<&str> = stop_words::lookup(code)
            .unwrap_or_default()
            .iter()
            .copied()
            .collect();
        words
            .iter()
            .filter(|word| word.len() > 1 && list.contains(*word))
            .count()
    };
    let common = ["it", "pt", "es", "fr", "nl", "sv", "de", "en"].map(|code| (listed(code), code));
    let (count, rival) = common.into_iter().max_by_key(|(count, _)| *count)?;
    let overrules = 5 * count > words.len() && count > 2 * listed(&detected);
    Some(if overrules {
        rival.to_owned()
    } else {
        detected
    })
}

/// Tells articles, pronouns, prepositions and the like from the words that carry content.
#[derive(Clone, Debug, Default)]
pub struct FunctionWords(HashSet<&'static str>);

impl FunctionWords {
    /// Those of a language, by its code or name. An unknown language has none.
    pub fn of(language: Option<&str>) -> Self {
        let code = language.and_then(language_code).unwrap_or_default();
        let listed = stop_words::lookup(&code).unwrap_or_default().iter();
        let more = MORE_FUNCTION_WORDS
            .lines()
            .filter_map(|line| line.strip_prefix(&code)?.strip_prefix(' '));
        Self(
            listed
                .map(|word| word.trim())
                .chain(more.flat_map(str::split_whitespace))
                .collect(),
        )
    }

    /// In any letter case.
    pub fn contains(&self, word: &str) -> bool {
        self.0.contains(&*word.to_lowercase())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
