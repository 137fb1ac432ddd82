//! SemCor's tag files: SGML with a token a line and unquoted attributes.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::tagged::{SenseTag, Tagged, TaggedText, read_text};
use crate::error::Result;

pub(super) fn files(root: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(root)
        .max_depth(4)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let is_tag_file = |path: &PathBuf| {
        path.is_file()
            && path
                .parent()
                .is_some_and(|folder| folder.ends_with("tagfiles"))
    };
    entries
        .map(walkdir::DirEntry::into_path)
        .filter(is_tag_file)
        .collect()
}

pub(super) fn read(root: &Path, files: &[PathBuf]) -> Result<Tagged> {
    let notice = root
        .ancestors()
        .take(3)
        .find_map(|folder| read_text(&folder.join("LICENSE")).ok());
    let mut tagged = Tagged {
        texts: Vec::new(),
        notice,
        untagged: 0,
    };
    for path in files {
        let mut sentence = TaggedText::default();
        for line in read_text(path)?.lines() {
            if line.starts_with("<wf") || line.starts_with("<punc") {
                tagged.untagged +=
                    u64::from(!add_token(&mut sentence, line) && line.contains("lexsn="));
            } else if line.starts_with("</s>") {
                sentence.document = crate::file_names::file_name(path);
                tagged.texts.extend(
                    Some(std::mem::take(&mut sentence))
                        .filter(|sentence| !sentence.tags.is_empty()),
                );
            }
        }
    }
    Ok(tagged)
}

/// Returns whether the token is a single word with a single sense, and no name.
fn add_token(sentence: &mut TaggedText, line: &str) -> bool {
    let (attributes, rest) = line.split_once('>').unwrap_or_default();
    let token = rest.split('<').next().unwrap_or_default();
    let attribute = |name| {
        attributes
            .split(' ')
            .find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    };

    let word = token
        .replace('_', " ")
        .replace("``", "\"")
        .replace("''", "\"");
    let clings =
        word.starts_with('\'') || [",", ".", ";", ":", "?", "!", ")", "n't"].contains(&&*word);
    if !clings && !sentence.text.is_empty() {
        sentence.text.push(' ');
    }
    let start = sentence.text.len();
    sentence.text.push_str(&word);

    // A sense key reads `part of speech:lexicographer file:number:…`.
    let (Some(lemma), Some(key)) = (attribute("lemma"), attribute("lexsn")) else {
        return false;
    };
    if attribute("pn").is_some()
        || attribute("wnsn") == Some("0")
        || key.contains(';')
        || token.contains('_')
    {
        return false;
    }
    let mut fields = key.split(':');
    // Satellite adjectives (5) are adjectives (3).
    let lemma = format!(
        "{lemma}%{}",
        fields.next().unwrap_or_default().replace('5', "3")
    );
    let class = fields
        .next()
        .and_then(|file| file.parse::<u8>().ok())
        .map(u32::from);
    sentence.tags.push(SenseTag {
        span: (start..sentence.text.len()).into(),
        lemma,
        sense: key.into(),
        class,
    });
    true
}
