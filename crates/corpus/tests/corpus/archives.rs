use sensedrift_corpus::{PartialSample, Scan, Shard, Watch};

use crate::packing::*;
use crate::support::*;

const OPTIONS: &str = "--every 100 --words river,mouse --max-uses 20 --lang en --lemmas stemmer";

/// A folder with a file of each format, as paths and contents.
fn files() -> Vec<(String, Vec<u8>)> {
    let fixture = |name| std::fs::read(fixtures().join(name)).unwrap();
    let others = [
        ("1950-a.docx", docx(crate::documents::WORD)),
        ("1951-b.epub", epub(OPF)),
        ("1952-c.pdf", fixture("mice.pdf")),
        ("1953-d.xml", crate::documents::ALTO.into()),
        ("1954-e.xml", crate::documents::PAGE.into()),
        (
            "1955-f.conllu",
            "1\tOne\tone\tNUM\n2\tmouse\tmouse\tNOUN\n".into(),
        ),
        ("1956-sentences.txt.gz", gzip(b"1\tA numbered mouse.\n")),
        ("page.html", crate::documents::HTML.into()),
        ("mice.parquet", fixture("mice.parquet")),
        ("mice.xlsx", fixture("mice.xlsx")),
    ];
    let texts = documents()
        .into_iter()
        .map(|(name, text)| (name, text.into_bytes()));
    let all = texts.chain(others.map(|(name, content)| (name.to_owned(), content)));
    all.map(|(name, content)| (format!("texts/{name}"), content))
        .collect()
}

fn sent<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

#[test]
fn an_archive_gives_what_its_folder_gives_whole_or_in_shards() {
    let (folder, files) = (Folder::with(&[]), files());
    let mut files: Vec<(&str, &[u8])> = files
        .iter()
        .map(|(name, content)| (&**name, &**content))
        .collect();
    files
        .iter()
        .for_each(|(name, content)| folder.write(name, content));
    files.push(("__MACOSX/texts/._a.txt", b"mouse"));
    folder.write("a.zip", zip(&files));
    folder.write("a.tar", tar(&files));
    folder.write("a.tar.gz", gzip(&tar(&files)));
    folder.write("a.tgz", gzip(&tar(&files)));
    let whole = folder.read(&format!("texts {OPTIONS}"));
    assert_eq!(
        (word(&whole, "mouse").counts.clone(), &whole.skipped[..]),
        (vec![20, 2], &[][..])
    );
    for name in ["texts", "a.zip", "a.tar", "a.tar.gz", "a.tgz"] {
        let ((inputs, options), watch) = (
            parse(&folder.path(""), &format!("{name} {OPTIONS}")),
            Watch::default(),
        );
        let scan = sent(&Scan::plan(&inputs, &options, &watch).unwrap().unwrap());
        let mut partial = PartialSample::default();
        for index in [2, 0, 1] {
            partial.merge(sent(
                &sent(&scan)
                    .sample(Shard { index, of: 3 }, &[], &watch)
                    .unwrap(),
            ));
        }
        assert!(scan.finish(partial).unwrap() == whole, "{name}");
    }
}

#[test]
fn archives_in_a_folder_are_its_subfolders_unless_they_are_unpacked_there() {
    let folder = Folder::with(&[("c/old/a.txt", "A cat.")]);
    folder.write("c/old.zip", zip(&[("old/a.txt", "A cat.")]));
    folder.write(
        "c/new.tar",
        tar(&[("inner.zip", zip(&[("../../b.txt", "The cat.")]))]),
    );
    let sample = folder.read("c --words cat --lemmas stemmer");
    assert_eq!(uses(&sample), ["new: The [cat].", "old: A [cat]."]);
    assert_eq!(
        (&sample.words[0].counts[..], skipped(&sample, "unpacked")),
        (&[1, 1][..], 1)
    );
}

#[test]
fn a_damaged_or_overgrown_archive_is_refused() {
    let text = documents().swap_remove(0).1;
    let (whole, mut flipped) = (tar(&[("a.txt", &text)]), zip(&[("a.txt", "A cat.")]));
    let mut overgrown = flipped.clone();
    let directory = flipped
        .windows(4)
        .position(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    flipped[directory + 16] ^= 1;
    overgrown[directory + 27] = 0x70;
    let cases = [
        ("t.tar", &whole[..whole.len() / 2], "cut short"),
        ("t.zip", &flipped[..30], "cut short"),
        ("t.zip", &flipped[..], "checksum"),
        ("t.zip", &overgrown[..], "more than the limit"),
        ("t.docx", &overgrown[..], "more than the limit"),
    ];
    for (name, content, expected) in cases {
        let folder = Folder::with(&[]);
        folder.write(name, content);
        let message = folder.error(name);
        assert!(message.contains(expected), "{message}");
    }
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_counted() {
    let folder = Folder::with(&[("c/a.txt", "A cat.")]);
    std::os::unix::fs::symlink("gone.txt", folder.path("c/b.txt")).unwrap();
    assert_eq!(
        skipped(
            &folder.read("c --words cat --lemmas stemmer"),
            "lead nowhere"
        ),
        1
    );
}
