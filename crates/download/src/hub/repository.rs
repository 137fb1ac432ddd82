//! A model's files at one commit, from the cache or else from the hub.

use std::path::PathBuf;
use std::sync::OnceLock;

use crate::client::{self, Client, Response, header};
use crate::environment::is_offline;
use crate::error::{Error, Result};
use crate::hub::cache::Cache;
use crate::hub::settings;
use crate::transfer::{Progress, Transfer};

/// A commit of a model, and what its files must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pin {
    pub name: &'static str,
    pub revision: &'static str,
    /// Each file's name and SHA-256. The model is taken to have no other files.
    pub files: &'static [(&'static str, &'static str)],
}

/// The hub is asked only for what the cache lacks, so a branch stays at the commit first fetched.
pub struct Repository {
    name: String,
    revision: String,
    pin: Option<Pin>,
    cache: Cache,
    /// Set once, so that files never come from two commits.
    commit: OnceLock<String>,
}

/// What the hub says of a file.
struct Listing {
    url: String,
    etag: String,
    sha256: Option<String>,
    size: Option<u64>,
}

impl Repository {
    /// `revision` is a branch, a tag or a whole commit hash, and `main` by default.
    pub fn new(name: &str, revision: Option<&str>) -> Result<Self> {
        let revision = revision.unwrap_or("main");
        if !Self::is_name(name) || !revision.split('/').all(is_plain) {
            let reason = format!("'{name}@{revision}' is not a Hugging Face name and revision");
            return Err(Error::Setting(reason));
        }
        let cache = Cache::new(&settings::cache()?, name);
        let commit = match is_hex(revision, 40) {
            true => Some(revision.to_lowercase()),
            false => cache.commit_of(revision).filter(|commit| is_plain(commit)),
        };
        Ok(Self {
            name: name.into(),
            revision: revision.into(),
            pin: None,
            cache,
            commit: commit.map_or_else(OnceLock::new, OnceLock::from),
        })
    }

    /// Each file is checked against the pin once, as it enters the cache.
    pub fn pinned(pin: Pin) -> Result<Self> {
        Ok(Self {
            pin: Some(pin),
            ..Self::new(pin.name, Some(pin.revision))?
        })
    }

    /// Whether `text` has the form of `NAME` or `OWNER/NAME`.
    pub fn is_name(text: &str) -> bool {
        text.split('/').count() <= 2 && text.split('/').all(is_plain)
    }

    /// Known once a file has been found.
    pub fn commit(&self) -> Option<&str> {
        self.commit.get().map(String::as_str)
    }

    pub fn cached(&self, file: &str) -> Option<PathBuf> {
        let path = self.cache.snapshot(self.commit()?, file);
        (self.may_have(file) && path.is_file()).then_some(path)
    }

    /// The file's place in the cache, after downloading it if need be; `None` if the model lacks it.
    pub fn get(&self, file: &str, progress: Progress) -> Result<Option<PathBuf>> {
        match self.cached(file) {
            None if self.may_have(file) && !self.is_known_absent(file) => {
                self.download(file, false, progress)
            }
            found => Ok(found),
        }
    }

    /// Replaces a cached file that has turned out to be damaged.
    pub fn get_again(&self, file: &str, progress: Progress) -> Result<Option<PathBuf>> {
        self.download(file, true, progress)
    }

    fn may_have(&self, file: &str) -> bool {
        self.pin.is_none() || self.pinned_hash(file).is_some()
    }

    fn is_known_absent(&self, file: &str) -> bool {
        (self.commit()).is_some_and(|commit| self.cache.is_absent(commit, file))
    }

    fn pinned_hash(&self, file: &str) -> Option<&'static str> {
        let (_, hash) = self.pin?.files.iter().find(|(name, _)| *name == file)?;
        Some(hash)
    }

    fn download(&self, file: &str, again: bool, progress: Progress) -> Result<Option<PathBuf>> {
        if is_offline() {
            return Err(Error::Offline { file: file.into() });
        }
        let client = &Client::new(settings::token())?;
        let Some((listing, commit)) = self.look_up(client, file)?.zip(self.commit()) else {
            return Ok(None);
        };
        let transfer = Transfer {
            client,
            url: &listing.url,
            path: &self.cache.blob(&listing.etag),
            sha256: self.pinned_hash(file).or(listing.sha256.as_deref()),
            size: listing.size,
            progress,
        };
        let lock = transfer.lock(&self.cache.lock(&listing.etag))?;
        if again || self.cached(file).is_none() {
            // Another commit may have brought the same blob.
            if again || !transfer.path.is_file() || transfer.check(transfer.path).is_err() {
                transfer.run(lock.is_some())?;
            }
            self.cache.link(&listing.etag, commit, file)?;
        }
        Ok(Some(self.cache.snapshot(commit, file)))
    }

    fn look_up(&self, client: &Client, file: &str) -> Result<Option<Listing>> {
        let ask = |revision: &str| {
            let (hub, revision) = (settings::endpoint(), revision.replace('/', "%2F"));
            let url = format!("{hub}/{}/resolve/{revision}/{file}", self.name);
            // A large file's description is in the redirect to the host that stores it.
            let is_final = |response: &Response| header(response, "x-linked-etag").is_some();
            let response = client::retry(|| 0, || client.head(&url, is_final))?;
            let commit = header(&response, "x-repo-commit").filter(|commit| is_plain(commit));
            Ok((url, commit.map(str::to_owned), response))
        };
        let (mut url, mut commit, mut response) = ask(&self.revision)?;
        if let (Some(ours), Some(theirs)) = (self.commit(), &commit)
            && ours != theirs
        {
            // The branch has moved on since the cached files came.
            (url, commit, response) = ask(ours)?;
        }
        if let Some(commit) = &commit {
            self.settle(commit, &url)?;
        }

        match (
            response.status().as_u16(),
            header(&response, "x-error-code"),
        ) {
            (200..400, _) => {}
            // Mirrors give no code. That may be a passing fault, so it is not noted.
            (404, None) => return Ok(None),
            (404, Some("EntryNotFound")) => {
                commit.inspect(|commit| self.cache.note_absent(commit, file));
                return Ok(None);
            }
            _ => {
                let answer = client::answer(&response);
                let advice = "Check the name and revision; a private or gated model needs HF_TOKEN";
                return Err(Error::refused(&url, format!("{answer}. {advice}")));
            }
        }
        let listing = commit.and_then(|_| Listing::read(&url, &response));
        let reason = "the server does not answer as a Hugging Face hub does. Check HF_ENDPOINT";
        listing
            .map(Some)
            .ok_or_else(|| Error::refused(&url, reason))
    }

    /// Takes the first commit that the hub names as the revision's, and refuses any other.
    fn settle(&self, commit: &str, url: &str) -> Result<()> {
        if self.commit().is_none() {
            self.cache.set_commit(&self.revision, commit)?;
        }
        match self.commit.get_or_init(|| commit.into()) {
            ours if ours == commit => Ok(()),
            ours => {
                let reason = format!("the server has it at commit {commit}, not {ours}");
                Err(Error::refused(url, reason))
            }
        }
    }
}

impl Listing {
    fn read(url: &str, response: &Response) -> Option<Self> {
        let tag = |name| {
            Some(
                header(response, name)?
                    .trim_start_matches("W/")
                    .trim_matches('"'),
            )
        };
        let linked = tag("x-linked-etag");
        let own_size =
            header(response, "content-length").filter(|_| response.status().is_success());
        let size = header(response, "x-linked-size").or(own_size);
        Some(Self {
            url: url.into(),
            etag: linked.or(tag("etag")).filter(|tag| is_plain(tag))?.into(),
            // Git LFS names a file by its SHA-256. Other tags promise nothing.
            sha256: linked.filter(|tag| is_hex(tag, 64)).map(str::to_owned),
            size: size.and_then(|size| size.parse().ok()),
        })
    }
}

/// Whether `text` is safe as one part of a path or a URL.
fn is_plain(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphanumeric())
        && (text.chars()).all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
}

fn is_hex(text: &str, digits: usize) -> bool {
    text.len() == digits && text.chars().all(|c| c.is_ascii_hexdigit())
}
