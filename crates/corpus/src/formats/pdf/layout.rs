//! Paragraphs from the lines of pages, without running heads and page numbers.

use std::borrow::Cow;

use foldhash::HashMap;

use super::glyphs::{Line, Page};
use crate::formats::prose::Prose;

/// A step between lines that is this many times the usual one sets them apart.
const APART: f64 = 1.3;

pub(super) fn prose(pages: &[Page]) -> Prose {
    let mut steps: Vec<f64> = (pages.iter().flat_map(|page| page.lines.windows(2)))
        .map(|pair| (pair[0].height - pair[1].height) / pair[1].size)
        .filter(|step| *step > 0.5)
        .collect();
    steps.sort_by(f64::total_cmp);
    // In ems. A short text may have more steps between paragraphs than within them.
    let leading = steps.get(steps.len() / 4).map_or(1.2, |step| step.min(2.5));
    let pattern = |line: &Line| line.text.replace(|c: char| !c.is_alphabetic(), "");
    let margins: Vec<Vec<&Line>> = pages
        .iter()
        .map(|page| outermost(&page.lines, leading))
        .collect();
    let mut repeats: HashMap<String, usize> = HashMap::default();
    margins
        .iter()
        .flatten()
        .for_each(|line| *repeats.entry(pattern(line)).or_default() += 1);
    let is_furniture = |line: &Line| {
        pattern(line).is_empty() || repeats[&pattern(line)] >= pages.len().clamp(2, 3)
    };
    let mut prose = Prose::default();
    for (page, margins) in pages.iter().zip(&margins) {
        let mut last: Option<&Line> = None;
        for line in &page.lines {
            if margins.iter().any(|outer| std::ptr::eq(*outer, line)) && is_furniture(line) {
                continue;
            }
            let is_apart = |last: &Line| {
                let is_resized = (last.size / line.size).ln().abs() > 0.15;
                is_resized || last.height - line.height > APART * leading * line.size
            };
            if last.replace(line).is_some_and(is_apart) {
                prose.end_block();
            }
            prose.line(&logical_order(&line.text));
        }
    }
    prose
}

/// The top and the bottom line, where they stand apart from the rest.
fn outermost(lines: &[Line], leading: f64) -> Vec<&Line> {
    let mut lines: Vec<&Line> = lines.iter().collect();
    lines.sort_by(|a, b| a.height.total_cmp(&b.height));
    let pairs = [
        lines.first_chunk().map(|&[a, b]| (a, b)),
        lines.last_chunk().map(|&[b, a]| (a, b)),
    ];
    let is_apart = |(outer, next): &(&Line, &Line)| {
        (outer.height - next.height).abs() > APART * leading * outer.size
    };
    pairs
        .into_iter()
        .flatten()
        .filter(is_apart)
        .map(|(outer, _)| outer)
        .collect()
}

/// Hebrew and Arabic are drawn from the left, and so backwards, but for their numbers and Latin words.
fn logical_order(line: &str) -> Cow<'_, str> {
    let is_leftward =
        |c: &char| matches!(c, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FEFC}') && !c.is_numeric();
    if 2 * line.chars().filter(is_leftward).count()
        <= line.chars().filter(|c| c.is_alphabetic()).count()
    {
        return line.into();
    }
    let is_rightward = |c: &char| c.is_alphanumeric() && !is_leftward(c);
    let chars: Vec<char> = line.chars().collect();
    chars
        .chunk_by(|a, b| is_rightward(a) && is_rightward(b))
        .rev()
        .flatten()
        .collect::<String>()
        .into()
}
