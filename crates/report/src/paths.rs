//! A page gets mailed, so it names files without the folders that they lie in.

use std::path::{Path, PathBuf, is_separator};

use sensedrift_pipeline::settings::Settings;

/// The folders of a run's files, longest first, each with its closing separator.
pub(crate) struct Paths(Vec<String>);

impl Paths {
    pub fn of(settings: &Settings, inputs: &[String]) -> Self {
        let read = &settings.read;
        let files = [
            &settings.senses,
            &settings.head,
            &settings.adapter,
            &read.metadata,
            &read.lemmas,
            &read.variants,
        ];
        let given = inputs
            .iter()
            .chain(&read.words)
            .chain(&read.exclude)
            .map(Path::new);
        let given = given.chain(files.into_iter().flatten().map(PathBuf::as_path));
        let mut folders: Vec<String> = given.filter_map(folder_of).collect();
        folders.sort_by_key(|folder| std::cmp::Reverse(folder.len()));
        Self(folders)
    }

    /// For text that may start with a path, such as the name of a document.
    pub fn hide<'a>(&self, text: &'a str) -> &'a str {
        match self.0.iter().find_map(|folder| text.strip_prefix(folder)) {
            Some(within) => within,
            None if Path::new(text).has_root() => file_name(text),
            None => text,
        }
    }

    /// For a message, which may have paths anywhere.
    pub fn hide_within(&self, message: &str) -> String {
        let rooted = self
            .0
            .iter()
            .filter(|folder| folder.len() > 1 && Path::new(folder).has_root());
        self.hide(&rooted.fold(message.into(), |text: String, folder| {
            text.replace(folder, "")
        }))
        .into()
    }
}

/// A name on the hub (`owner/name`) stays whole.
pub(crate) fn model_name(model: &str) -> &str {
    let is_path = Path::new(model).has_root()
        || model.starts_with('.')
        || model.matches(is_separator).count() > 1;
    if is_path { file_name(model) } else { model }
}

fn file_name(path: &str) -> &str {
    Path::new(path)
        .file_name()
        .and_then(|name| name.to_str())
        .unwrap_or(path)
}

fn folder_of(path: &Path) -> Option<String> {
    let path = path.to_str()?;
    let folder = &path[..path.rfind(file_name(path))?];
    (!folder.is_empty()).then(|| folder.into())
}
