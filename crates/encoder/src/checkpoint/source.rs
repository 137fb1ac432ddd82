//! Finds a model's files in a folder, in the Hugging Face cache, or on the hub.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use sensedrift_download::hub::{Pin, Repository};

use crate::error::{Error, Result};

/// Told the bytes received so far and the size of the file being downloaded.
pub type DownloadWatcher = Arc<dyn Fn(u64, u64) + Send + Sync>;

pub(super) struct Source {
    /// As the caller wrote it.
    model: String,
    place: Place,
}

enum Place {
    Folder {
        path: PathBuf,
        revision: Option<String>,
    },
    Hub(Repository, DownloadWatcher),
}

impl Source {
    pub fn new(model: &str, pins: &[Pin], watcher: Option<DownloadWatcher>) -> Result<Self> {
        let (name, revision) = match model.rsplit_once('@') {
            Some((name, revision)) if !Path::new(model).is_dir() => (name, Some(revision)),
            _ => (model, None),
        };
        let place = if Path::new(name).is_dir() {
            Place::Folder {
                path: name.into(),
                revision: revision.map(str::to_owned),
            }
        } else if Repository::is_name(name) {
            let applies =
                |pin: &&Pin| pin.name == name && revision.is_none_or(|it| it == pin.revision);
            let repository = match pins.iter().find(applies) {
                Some(&pin) => Repository::pinned(pin),
                None => Repository::new(name, revision),
            };
            let repository = repository.map_err(|error| Error::unavailable(model, error))?;
            Place::Hub(repository, watcher.unwrap_or_else(|| Arc::new(|_, _| ())))
        } else {
            let reason = "it is neither a folder nor a Hugging Face name";
            return Err(Error::unavailable(model, reason));
        };
        let model = model.into();
        Ok(Self { model, place })
    }

    /// The Hugging Face commit; none for a folder.
    pub fn commit(&self) -> Option<&str> {
        match &self.place {
            Place::Folder { .. } => None,
            Place::Hub(repository, _) => repository.commit(),
        }
    }

    /// The revision that a folder was named with, which only its weights can confirm.
    pub fn folder_revision(&self) -> Option<&str> {
        match &self.place {
            Place::Folder { revision, .. } => revision.as_deref(),
            Place::Hub(..) => None,
        }
    }

    /// The first of `names` that needs no download.
    pub fn at_hand<'a>(&self, names: &[&'a str]) -> Option<(&'a str, PathBuf)> {
        let path = |name| match &self.place {
            Place::Folder { path, .. } => Some(path.join(name)).filter(|path| path.exists()),
            Place::Hub(repository, _) => repository.cached(name),
        };
        names.iter().find_map(|&name| Some((name, path(name)?)))
    }

    /// Parses the first of `names` that the model has.
    pub fn parse<T>(&self, names: &[&str], parse: impl Fn(&Path) -> Result<T>) -> Result<T> {
        self.parse_if_present(names, parse)?.ok_or_else(|| {
            let names = names.join(" or ");
            let reason = match self.place {
                Place::Folder { .. } => format!("it has no {names}"),
                Place::Hub(..) => format!("it is not a folder, and the hub has no {names} for it"),
            };
            Error::unavailable(&self.model, reason)
        })
    }

    pub fn parse_if_present<T>(
        &self,
        names: &[&str],
        parse: impl Fn(&Path) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some((name, path)) = self.find(names)? else {
            return Ok(None);
        };
        match (parse(&path), &self.place) {
            // An error page or a cut download can end up in the cache as the file.
            (Err(damage @ Error::Damaged { .. }), Place::Hub(repository, watcher)) => {
                let again = repository.get_again(name, &**watcher);
                parse(&again.ok().flatten().ok_or(damage)?).map(Some)
            }
            (parsed, _) => parsed.map(Some),
        }
    }

    fn find<'a>(&self, names: &[&'a str]) -> Result<Option<(&'a str, PathBuf)>> {
        let found = self.at_hand(names);
        if let (None, Place::Hub(repository, watcher)) = (&found, &self.place) {
            for &name in names {
                let path = repository.get(name, &**watcher);
                if let Some(path) = path.map_err(|error| Error::unavailable(&self.model, error))? {
                    return Ok(Some((name, path)));
                }
            }
        }
        Ok(found)
    }
}
