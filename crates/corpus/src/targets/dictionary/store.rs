//! Opening a dictionary, and looking forms up in it.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use fst::raw::{Fst, Node};

use super::convert::convert;
use super::entry::{END, Link, decode};
use super::wheel::{RELEASE, Wheel, unavailable};
use crate::error::{Error, Result};
use crate::text::case::Case;
use crate::watch::Watch;

/// Goes up whenever a table would convert differently: by its layout, the analogies, the rules of
/// spelling or the stemmers.
const FORMAT: u32 = 1;

/// Forms are folded.
pub(crate) struct Dictionary {
    set: Fst<Vec<u8>>,
    case: Case,
}

impl Dictionary {
    /// Downloads and converts it the first time.
    pub fn open(name: &str, watch: &Watch) -> Result<Self> {
        let folder = sensedrift_download::folder().map_err(unavailable)?;
        Self::open_in(&folder, name, &Wheel::published(), watch)
    }

    fn open_in(folder: &Path, name: &str, wheel: &Wheel, watch: &Watch) -> Result<Self> {
        let path = folder.join(format!("{RELEASE}-{name}-{FORMAT}.fst"));
        let cached = || Self::checked(std::fs::read(&path).ok()?, name);
        if let Some(dictionary) = cached() {
            return Ok(dictionary);
        }
        let failed = |cause| Error::io(path.display(), cause);
        std::fs::create_dir_all(folder).map_err(failed)?;
        // The lock only saves work: where there is none, each process writes the same bytes.
        let lock = File::create(path.with_extension("lock")).map_err(failed)?;
        if let Some(dictionary) = lock.lock().ok().and_then(|()| cached()) {
            return Ok(dictionary);
        }
        let table = wheel.table(name, folder, watch)?;
        watch.check()?;
        let converted = convert(&table, name).and_then(|bytes| Self::checked(bytes, name));
        let dictionary =
            converted.ok_or_else(|| unavailable(format!("its table for {name} is damaged")))?;
        let save = || {
            let mut file = tempfile::NamedTempFile::new_in(folder)?;
            file.write_all(dictionary.set.as_bytes())?;
            // A temporary file is private, and the cache may be shared.
            file.as_file()
                .set_permissions(lock.metadata()?.permissions())?;
            file.persist(&path).map_err(|failure| failure.error)
        };
        save().map_err(failed)?;
        Ok(dictionary)
    }

    fn checked(bytes: Vec<u8>, name: &str) -> Option<Self> {
        let set = Fst::new(bytes).ok().filter(|set| set.verify().is_ok())?;
        Some(Self {
            set,
            case: Case::of(Some(name)),
        })
    }

    /// See [`super::front_coded::invented`].
    #[cfg(test)]
    pub fn invented(language: &str, entries: &str) -> Self {
        let bytes = convert(&super::front_coded::invented(entries), language);
        Self::checked(bytes.unwrap(), language).unwrap()
    }

    pub fn contains(&self, form: &str) -> bool {
        self.after(form.bytes().chain([END])).is_some()
    }

    /// Surest first.
    pub fn lemmas(&self, form: &str) -> Vec<(String, Link)> {
        let mut lemmas = Vec::new();
        if let Some(node) = self.after(form.bytes().chain([END])) {
            self.each_key(node, &mut Vec::new(), &mut |rest| {
                lemmas.extend(decode(form, rest, self.case))
            });
        }
        lemmas
    }

    /// The longest start of a word that some form has too.
    pub fn known_start<'a>(&self, word: &'a str) -> &'a str {
        let nodes = word.bytes().scan(self.set.root(), |node, byte| {
            *node = self.step(*node, byte)?;
            Some(())
        });
        &word[..word.floor_char_boundary(nodes.count())]
    }

    /// The forms that go on from `start` by at most `letters`, in alphabetical order.
    pub fn forms_from(&self, start: &str, letters: usize) -> Vec<String> {
        let mut forms = Vec::new();
        if let Some(node) = self.after(start.bytes()) {
            self.add_forms(node, &mut start.as_bytes().to_vec(), letters, &mut forms);
        }
        forms
    }

    fn add_forms(&self, node: Node, form: &mut Vec<u8>, letters: usize, forms: &mut Vec<String>) {
        for edge in node.transitions() {
            let starts_letter = edge.inp & 0xC0 != 0x80;
            if edge.inp == END {
                forms.extend(String::from_utf8(form.clone()));
            } else if let Some(letters) = letters.checked_sub(starts_letter.into()) {
                form.push(edge.inp);
                self.add_forms(self.set.node(edge.addr), form, letters, forms);
                form.pop();
            }
        }
    }

    fn each_key(&self, node: Node, key: &mut Vec<u8>, each: &mut impl FnMut(&[u8])) {
        if node.is_final() {
            each(key);
        }
        for edge in node.transitions() {
            key.push(edge.inp);
            self.each_key(self.set.node(edge.addr), key, each);
            key.pop();
        }
    }

    fn after(&self, mut bytes: impl Iterator<Item = u8>) -> Option<Node<'_>> {
        bytes.try_fold(self.set.root(), |node, byte| self.step(node, byte))
    }

    fn step(&self, node: Node, byte: u8) -> Option<Node<'_>> {
        Some(self.set.node(node.transition_addr(node.find_input(byte)?)))
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Cursor, Read};

    use super::super::front_coded::invented;
    use super::super::wheel::member_name;
    use super::*;

    /// A wheel of invented English, and its SHA-256.
    fn wheel() -> (Vec<u8>, String) {
        let mut packed = Vec::new();
        let table = invented("wug wugs wuggen, Blick Blicks");
        liblzma::read::XzEncoder::new(&table[..], 0)
            .read_to_end(&mut packed)
            .unwrap();
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        archive
            .start_file(member_name("en"), zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(&packed).unwrap();
        let bytes = archive.finish().unwrap().into_inner();
        let digest = ring::digest::digest(&ring::digest::SHA256, &bytes);
        (
            bytes,
            digest
                .as_ref()
                .iter()
                .map(|byte| format!("{byte:02x}"))
                .collect(),
        )
    }

    fn lemma_of_wuggen(
        folder: &Path,
        place: impl AsRef<std::ffi::OsStr>,
        sha256: &str,
    ) -> Result<String> {
        let wheel = Wheel {
            place: place.as_ref().into(),
            sha256,
        };
        let dictionary =
            Dictionary::open_in(&folder.join("cache"), "en", &wheel, &Watch::default())?;
        Ok(dictionary.lemmas("wuggen").remove(0).0)
    }

    #[test]
    fn a_wheel_is_checked_converted_once_and_converted_again_if_damaged() {
        let (folder, (bytes, sha256)) = (tempfile::tempdir().unwrap(), wheel());
        let (folder, path) = (folder.path(), folder.path().join("by-hand.whl"));
        let open =
            |sha256| lemma_of_wuggen(folder, &path, sha256).map_err(|error| error.to_string());
        let missing = open(&sha256).unwrap_err();
        assert!(
            ["by-hand.whl", "SENSEDRIFT_DICTIONARY", "--lemmas stemmer"]
                .iter()
                .all(|part| missing.contains(part))
        );
        std::fs::write(&path, &bytes).unwrap();
        assert!(open("00").unwrap_err().contains("SHA-256"));
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| assert_eq!(open(&sha256).unwrap(), "wug"));
            }
        });
        let cached = folder.join(format!("cache/{RELEASE}-en-{FORMAT}.fst"));
        let mut damaged = std::fs::read(&cached).unwrap();
        damaged[20] ^= 1;
        std::fs::write(&cached, damaged).unwrap();
        assert_eq!(open(&sha256).unwrap(), "wug");
        std::fs::remove_file(&path).unwrap();
        assert_eq!(open(&sha256).unwrap(), "wug");
    }

    #[test]
    fn a_wheel_is_downloaded() {
        let (folder, (bytes, sha256)) = (tempfile::tempdir().unwrap(), wheel());
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}/a.whl", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            let mut stream = listener.accept().unwrap().0;
            BufReader::new(&stream)
                .lines()
                .find(|line| line.as_ref().is_ok_and(String::is_empty));
            write!(
                stream,
                "HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n",
                bytes.len()
            )
            .unwrap();
            stream.write_all(&bytes).unwrap();
        });
        match lemma_of_wuggen(folder.path(), address, &sha256) {
            Ok(lemma) => assert_eq!(lemma, "wug"),
            Err(error) => assert!(sensedrift_download::is_offline(), "{error}"),
        }
    }
}
