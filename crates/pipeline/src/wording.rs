//! Numbers and users' text, as every view writes them.

const LISTED: usize = 12;

/// "9,107".
pub fn whole(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// "1 use", "9,107 uses".
pub fn counted(count: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        whole(count),
        if count == 1 { "" } else { "s" }
    )
}

pub fn percent(share: f64) -> String {
    match (100.0 * share).round() {
        0.0 if share > 0.0 => "<1%".into(),
        100.0 if share < 1.0 => ">99%".into(),
        rounded => format!("{rounded}%"),
    }
}

/// The first few, and how many more there are.
pub fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter().map(|name| inert(name.as_ref()));
    let first = names.by_ref().take(LISTED).collect::<Vec<_>>().join(", ");
    match names.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

/// On one line, with nothing that could steer a terminal or end a cell.
pub fn inert(text: &str) -> String {
    text.replace(
        |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'),
        " ",
    )
}

/// Keeps right-to-left text, and characters that set a direction, from reordering the figures and
/// words around them.
pub fn isolated(text: &str) -> String {
    let is_right_to_left = |c: char| matches!(c, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}' | '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}');
    let sets_direction = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let text = text.replace(sets_direction, "");
    if text.contains(is_right_to_left) {
        format!("\u{2068}{text}\u{2069}")
    } else {
        text
    }
}

/// To three significant digits, and whole numbers in full.
pub fn significant(value: f64) -> String {
    let decimals = match value.fract() == 0.0 {
        true => 0.0,
        false => (2.0 - value.abs().log10().floor()).max(0.0),
    };
    format!("{value:.*}", decimals as usize)
}
