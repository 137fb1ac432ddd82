//! Language codes.

use whatlang::Lang;

/// ISO 639-3 and 639-1 codes of the languages that are detected or have a stemmer or word list.
const CODES: &str = "afr af aka ak amh am ara ar aze az bel be ben bn bul bg cat ca ces cs cze cs \
    cmn zh zho zh chi zh cym cy dan da deu de ger de ell el gre el eng en epo eo est et eus eu \
    fas fa pes fa fin fi fra fr fre fr gle ga glg gl guj gu heb he hin hi hrv hr hun hu hye hy \
    ind id isl is ita it jav jv jpn ja kan kn kat ka khm km kor ko lat la lav lv lit lt mal ml \
    mar mr mkd mk mya my nep ne nld nl dut nl nob no nor no nno nn nb no ori or pan pa \
    pol pl por pt ron ro rus ru sin si slk sk slv sl sna sn spa es srp sr swe sv tam ta tel te \
    tgl tl tha th tuk tk tur tr ukr uk urd ur uzb uz vie vi yid yi zul zu \
    bos bs fao fo fry fy gla gd glv gv ltz lb msa ms oci oc sme se sqi sq swa sw";

/// English names that the detector lacks, with their codes.
const NAMES: &str = "albanian sq asturian ast basque eu bosnian bs chinese zh faroese fo \
    frisian fy gaelic gd galician gl icelandic is irish ga luxembourgish lb malay ms manx gv \
    norwegian no nynorsk nn occitan oc sami se swahili sw welsh cy";

/// The two-letter code for a code or an English name, where there is one.
pub(crate) fn language_code(name: &str) -> Option<String> {
    let name = name.trim().to_lowercase();
    let name = name.split(['-', '_']).next().unwrap_or_default();
    let named = Lang::all()
        .iter()
        .find(|lang| lang.eng_name().eq_ignore_ascii_case(name));
    let code = paired(NAMES, name).or(named.map(|lang| lang.code()));
    let code = code.unwrap_or(name);
    let short = paired(CODES, code);
    let is_code =
        (2..=3).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_lowercase());
    short.or(is_code.then_some(code)).map(String::from)
}

fn paired(pairs: &'static str, first: &str) -> Option<&'static str> {
    let mut items = pairs.split_whitespace();
    let mut pairs = std::iter::from_fn(|| items.next().zip(items.next()));
    pairs.find(|pair| pair.0 == first).map(|pair| pair.1)
}
