//! The example sentences in WordNet's data files, whose format is given in wndb(5).

use std::collections::HashMap;
use std::path::Path;

use super::tagged::{SenseTag, Tagged, TaggedText, read_text};
use crate::error::{Error, Result};
use crate::sample::ByteSpan;
use crate::text::words::word_spans;

/// A word of a synset, and its sense key as SemCor writes it.
struct Member {
    lemma: String,
    key: String,
}

pub(super) fn read(folder: &Path) -> Result<Tagged> {
    let mut tagged = Tagged {
        texts: Vec::new(),
        notice: None,
        untagged: 0,
    };
    for (part_of_speech, name) in (1..).zip(["noun", "verb", "adj", "adv"]) {
        let path = folder.join(format!("data.{name}"));
        let text = read_text(&path)?;
        // The licence comes first, in lines that are indented and numbered.
        let licence = text
            .lines()
            .map_while(|line| line.strip_prefix("  ")?.split_once(' '));
        tagged.notice = Some(
            licence
                .map(|(_, line)| line.trim())
                .collect::<Vec<_>>()
                .join("\n"),
        );

        let synsets: HashMap<&str, &str> = text
            .lines()
            .filter_map(|line| line.split_once(' '))
            .collect();
        for (number, line) in (1..)
            .zip(text.lines())
            .filter(|(_, line)| !line.starts_with(' '))
        {
            let (class, members) = members(line, part_of_speech, &synsets)
                .ok_or_else(|| Error::at_line(path.display(), number, "this is not a synset"))?;
            for example in synset_examples(line) {
                let found = members
                    .iter()
                    .find_map(|member| Some((member, find(&member.lemma, example)?)));
                let Some((Member { lemma, key }, span)) = found else {
                    tagged.untagged += 1;
                    continue;
                };
                let tag = SenseTag {
                    span,
                    lemma: format!("{lemma}%{part_of_speech}"),
                    sense: key.clone(),
                    class: Some(class),
                };
                let document = format!("wordnet {}", tagged.texts.len());
                tagged.texts.push(TaggedText {
                    text: example.into(),
                    document,
                    tags: vec![tag],
                });
            }
        }
    }
    Ok(tagged)
}

pub(crate) fn synset_examples(line: &str) -> impl Iterator<Item = &str> {
    line.split('"').skip(1).step_by(2)
}

/// A synset's lexicographer file and words. `synsets` holds each line by its offset.
fn members(
    line: &str,
    part_of_speech: u8,
    synsets: &HashMap<&str, &str>,
) -> Option<(u32, Vec<Member>)> {
    let fields: Vec<&str> = line.split(" | ").next()?.split(' ').collect();
    let [_, file, kind, count, rest @ ..] = &fields[..] else {
        return None;
    };
    // An adjective may carry a mark such as `(p)`.
    let word = |word: &str, id: &str| {
        Some((
            word.split('(').next()?.to_lowercase(),
            u8::from_str_radix(id, 16).ok()?,
        ))
    };
    let (kind, head) = if *kind == "s" {
        let offset = rest.iter().skip_while(|&&field| field != "&").nth(1)?;
        let mut head = synsets.get(offset)?.split(' ').skip(3);
        let (lemma, id) = word(head.next()?, head.next()?)?;
        (5, format!("{lemma}:{id:02}"))
    } else {
        (part_of_speech, ":".into())
    };
    let member = |[lemma, id]: &[&str; 2]| {
        let (lemma, id) = word(lemma, id)?;
        Some(Member {
            lemma,
            key: format!("{kind}:{file}:{id:02}:{head}"),
        })
    };
    let words = rest
        .as_chunks()
        .0
        .iter()
        .take(usize::from_str_radix(count, 16).ok()?);
    Some((
        file.parse::<u8>().ok()?.into(),
        words.map(member).collect::<Option<_>>()?,
    ))
}

/// The first word of `example` that is `lemma` or a regular inflection of it.
fn find(lemma: &str, example: &str) -> Option<ByteSpan> {
    let last = lemma.chars().next_back()?;
    let without_last = &lemma[..lemma.len() - last.len_utf8()];
    word_spans(example).find(|span| {
        let word = example[span.range()].to_lowercase();
        let has = |stem: &str, endings: &[&str]| {
            word.strip_prefix(stem)
                .is_some_and(|ending| endings.contains(&ending))
        };
        has(lemma, &["", "s", "es", "ed", "ing"])
            || has(&format!("{lemma}{last}"), &["ed", "ing"])
            || (last == 'e' && has(without_last, &["ed", "ing"]))
            || (last == 'y' && has(without_last, &["ies", "ied"]))
    })
}
