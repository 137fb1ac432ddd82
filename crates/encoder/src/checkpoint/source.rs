//! Finds a model's files in a folder, in the Hugging Face cache, or on the hub.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use hf_hub::progress::{DownloadEvent, Progress, ProgressEvent, ProgressHandler};
use hf_hub::{HFClient, HFError, HFRepositorySync, RepoTypeModel};

use crate::{Error, Result};

/// Told the bytes received so far and the size of the file being downloaded.
pub type DownloadWatcher = Arc<dyn Fn(u64, u64) + Send + Sync>;

pub(super) enum Source {
    Folder(PathBuf),
    Hub(Hub),
}

impl Source {
    pub fn new(name: &str, watcher: Option<DownloadWatcher>) -> Result<Self> {
        if Path::new(name).is_dir() {
            return Ok(Self::Folder(name.into()));
        }
        let unavailable = |reason: String| Error::Unavailable {
            model: name.into(),
            reason,
        };
        let is_name_part = |part: &str| {
            part.starts_with(|first: char| first.is_ascii_alphanumeric())
                && part
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        if name.split('/').count() > 2 || !name.split('/').all(is_name_part) {
            return Err(unavailable(
                "it is neither a folder nor a Hugging Face name".into(),
            ));
        }
        let client = HFClient::builder()
            .retry_max_attempts(2)
            .retry_base_delay(Duration::from_millis(250))
            .build_sync()
            .map_err(|error| unavailable(error.to_string()))?;
        let (owner, model) = hf_hub::split_id(name);
        let offline = std::env::var("HF_HUB_OFFLINE")
            .is_ok_and(|value| ["1", "on", "yes", "true"].contains(&&*value.to_lowercase()));
        Ok(Self::Hub(Hub {
            repository: client.model(owner, model),
            offline,
            watcher,
        }))
    }

    /// Parses the first of `names` that the model has.
    pub fn parse<T>(&self, names: &[&str], parse: impl Fn(&Path) -> Result<T>) -> Result<T> {
        self.parse_if_present(names, parse)?
            .ok_or_else(|| Error::Unavailable {
                model: match self {
                    Self::Folder(folder) => folder.display().to_string(),
                    Self::Hub(hub) => hub.repository.repo_path(),
                },
                reason: format!("it has no {}", names.join(" or ")),
            })
    }

    pub fn parse_if_present<T>(
        &self,
        names: &[&str],
        parse: impl Fn(&Path) -> Result<T>,
    ) -> Result<Option<T>> {
        match self {
            Self::Folder(folder) => {
                let mut paths = names.iter().map(|name| folder.join(name));
                paths
                    .find(|path| path.exists())
                    .map(|path| parse(&path))
                    .transpose()
            }
            Self::Hub(hub) => {
                let Some((name, path)) = hub.find(names)? else {
                    return Ok(None);
                };
                match parse(&path) {
                    // An error page or a cut download can end up in the cache as the file.
                    Err(damage @ Error::Damaged { .. }) if !hub.offline => {
                        parse(&hub.fetch(name, Fetch::Again).or(Err(damage))?).map(Some)
                    }
                    parsed => parsed.map(Some),
                }
            }
        }
    }
}

pub(super) struct Hub {
    repository: HFRepositorySync<RepoTypeModel>,
    offline: bool,
    watcher: Option<DownloadWatcher>,
}

#[derive(PartialEq)]
enum Fetch {
    FromCache,
    IfMissing,
    Again,
}

impl Hub {
    fn find<'a>(&self, names: &[&'a str]) -> Result<Option<(&'a str, PathBuf)>> {
        let mut unknown = Vec::new();
        for &name in names {
            match self.fetch(name, Fetch::FromCache) {
                Ok(path) => return Ok(Some((name, path))),
                Err(HFError::EntryNotFound { .. }) => {}
                Err(_) => unknown.push(name),
            }
        }
        let model = self.repository.repo_path();
        for name in unknown {
            if self.offline {
                let reason = format!("its {name} is not cached, and HF_HUB_OFFLINE is set");
                return Err(Error::Unavailable { model, reason });
            }
            match self.fetch(name, Fetch::IfMissing) {
                Ok(path) => return Ok(Some((name, path))),
                Err(HFError::EntryNotFound { .. }) => {}
                Err(error) => {
                    let reason = format!(
                        "it is not a folder, and downloading its {name} failed ({error}). \
                         Check the name and the network connection"
                    );
                    return Err(Error::Unavailable { model, reason });
                }
            }
        }
        Ok(None)
    }

    fn fetch(&self, name: &str, how: Fetch) -> Result<PathBuf, HFError> {
        self.repository
            .download_file()
            .filename(name)
            .local_files_only(how == Fetch::FromCache)
            .force_download(how == Fetch::Again)
            .maybe_progress(
                self.watcher
                    .clone()
                    .map(|watcher| Progress::new(Relay(watcher))),
            )
            .send()
    }
}

struct Relay(DownloadWatcher);

impl ProgressHandler for Relay {
    fn on_progress(&self, event: &ProgressEvent) {
        match event {
            ProgressEvent::Download(DownloadEvent::Progress { files }) => {
                files
                    .iter()
                    .for_each(|file| self.0(file.bytes_completed, file.total_bytes));
            }
            ProgressEvent::Download(DownloadEvent::AggregateProgress {
                bytes_completed,
                total_bytes,
                ..
            }) => self.0(*bytes_completed, *total_bytes),
            _ => {}
        }
    }
}
