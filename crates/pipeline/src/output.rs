//! Writes results into a folder all at once, and never over the user's own files.
//!
//! Files are written to a hidden folder first. A manifest records what each command wrote, so a
//! later run replaces only what is still as sensedrift left it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use sensedrift_corpus::Manifest;
use xxhash_rust::xxh3::Xxh3;

const STAGE: &str = ".sensedrift-partial";

/// One command's results on their way into a folder. Dropping it discards them.
pub struct Output {
    folder: PathBuf,
    command: String,
    _stage: Stage,
}

/// The hidden folder, held under a lock.
struct Stage {
    folder: PathBuf,
    /// This run made the folder, and leaves none behind if it fails.
    is_new: bool,
    _lock: same_file::Handle,
}

impl Stage {
    /// `None` if another run holds it and this one is not to `wait`.
    fn take(folder: &Path, wait: bool) -> io::Result<Option<Self>> {
        let (is_new, path) = (!folder.exists(), folder.join(STAGE).join("lock"));
        let attempt = || {
            fs::create_dir_all(folder.join(STAGE))?;
            let lock = File::create(&path)?;
            match lock.try_lock() {
                Err(fs::TryLockError::WouldBlock) if wait => lock.lock()?,
                Err(fs::TryLockError::WouldBlock) => return Ok(None),
                // Some network file systems have no locks.
                Ok(()) | Err(fs::TryLockError::Error(_)) => {}
            }
            let _lock = same_file::Handle::from_file(lock)?;
            if _lock != same_file::Handle::from_path(&path)? {
                return Err(io::Error::from(io::ErrorKind::NotFound));
            }
            Ok(Some(Self {
                folder: folder.into(),
                is_new,
                _lock,
            }))
        };
        // A run that is ending removes the stage, perhaps between any two of those steps.
        let is_settled = |outcome: &io::Result<_>| {
            !outcome.as_ref().is_err_and(|error| {
                matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::AlreadyExists
                )
            })
        };
        (0..100)
            .map(|_| attempt())
            .find(is_settled)
            .unwrap_or_else(attempt)
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        let stage = self.folder.join(STAGE);
        // A stage with a manifest is committed: the next run must be able to finish moving it.
        if !stage.join(Manifest::FILE).exists() {
            // The lock goes last, so that no other run starts on a stage that is being removed.
            let _ = fs::remove_dir_all(stage.join("files"));
            ["draft", "lock"]
                .into_iter()
                .for_each(|name| drop(fs::remove_file(stage.join(name))));
            let _ = fs::remove_dir(stage);
        }
        if self.is_new {
            let _ = fs::remove_dir(&self.folder);
        }
    }
}

/// Finishes a save that was killed while its files were being moved. Readers call this first.
pub fn recover(folder: &Path) -> Result<()> {
    if !folder.join(STAGE).join(Manifest::FILE).exists() {
        return Ok(());
    }
    let finish = || {
        Stage::take(folder, true)
            .map_err(Into::into)
            .and_then(|_held| move_into_place(folder))
    };
    finish().with_context(|| {
        format!(
            "cannot finish the save that was cut short in {}",
            folder.display()
        )
    })
}

impl Output {
    /// Holds `folder` until the commit. It fails now if writing `names` would fail then, so that a
    /// long run is not wasted.
    pub fn begin(folder: &Path, command: &str, names: &[&str]) -> Result<Self> {
        let prepare = || {
            let _stage = Stage::take(folder, false)?.context("another run is writing there")?;
            let output = Self {
                folder: folder.into(),
                command: command.into(),
                _stage,
            };
            // What a killed run left is either committed, or to be thrown away.
            move_into_place(folder)?;
            if output.staging().exists() {
                fs::remove_dir_all(output.staging())?;
            }
            fs::create_dir(output.staging())?;
            anyhow::Ok(output)
        };
        let output = prepare().with_context(|| format!("cannot write to {}", folder.display()))?;
        output.check_ours(names.iter().copied()).map(|()| output)
    }

    /// The folder that stands in for the real one until [`commit`](Self::commit).
    pub fn staging(&self) -> PathBuf {
        self.folder.join(STAGE).join("files")
    }

    /// Writes one file. `name` may have folders in it, parted by `/`.
    pub fn write(
        &self,
        name: &str,
        fill: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<()> {
        let path = self.staging().join(name);
        let write = || {
            fs::create_dir_all(path.with_file_name(""))?;
            let mut file = BufWriter::with_capacity(1 << 16, File::create(&path)?);
            fill(&mut file)?;
            anyhow::Ok(file.flush()?)
        };
        write().with_context(|| format!("cannot write {}", self.folder.join(name).display()))
    }

    pub fn write_text(&self, name: &str, text: &str) -> Result<()> {
        self.write(name, |file| Ok(file.write_all(text.as_bytes())?))
    }

    pub fn write_json(&self, name: &str, value: &impl serde::Serialize) -> Result<()> {
        self.write(name, |file| {
            serde_json::to_writer_pretty(&mut *file, value)?;
            Ok(writeln!(file)?)
        })
    }

    /// Puts the files in place of those that the same command wrote before.
    pub fn commit(self) -> Result<()> {
        let commit = || {
            let mut files = BTreeMap::new();
            for entry in walkdir::WalkDir::new(self.staging()) {
                let entry = entry?;
                if entry.file_type().is_file() {
                    let parts = entry.path().strip_prefix(self.staging())?.iter();
                    let name = parts
                        .map(|part| part.to_string_lossy())
                        .collect::<Vec<_>>()
                        .join("/");
                    files.insert(name, checksum(entry.path())?);
                }
            }
            self.check_ours(files.keys().map(String::as_str))?;
            let mut manifest = Manifest::read(&self.folder);
            manifest.commands.insert(self.command.clone(), files);
            let stage = self.folder.join(STAGE);
            fs::write(stage.join("draft"), serde_json::to_vec_pretty(&manifest)?)?;
            fs::rename(stage.join("draft"), stage.join(Manifest::FILE))?;
            move_into_place(&self.folder)
        };
        commit().with_context(|| format!("cannot write to {}", self.folder.display()))
    }

    fn check_ours<'a>(&self, names: impl Iterator<Item = &'a str>) -> Result<()> {
        let ours = Manifest::read(&self.folder)
            .commands
            .remove(&self.command)
            .unwrap_or_default();
        for name in names {
            let path = self.folder.join(name);
            let fault = match ours.get(name) {
                _ if path.symlink_metadata().is_err() => continue,
                Some(sum) if is_unchanged(&path, sum) => continue,
                Some(_) => "has been edited".into(),
                None => format!("was not written by `{}`", self.command),
            };
            bail!(
                "{} {fault}, so it will not be overwritten; move it or choose another --out",
                path.display()
            );
        }
        Ok(())
    }
}

/// Finishes a commit, if one is under way. Each step is safe to repeat after a kill.
fn move_into_place(folder: &Path) -> Result<()> {
    let stage = folder.join(STAGE);
    if !stage.join(Manifest::FILE).exists() {
        return Ok(());
    }
    let files = |folder| {
        Manifest::read(folder)
            .commands
            .into_values()
            .flatten()
            .collect::<BTreeMap<_, _>>()
    };
    let (old, new) = (files(folder), files(&stage));
    let staged = |name: &String| Some(stage.join("files").join(name)).filter(|path| path.exists());
    // Old files go before any new one comes, so that the folder never mixes two runs.
    for (name, sum) in &old {
        let path = folder.join(name);
        if (staged(name).is_some() || !new.contains_key(name)) && is_unchanged(&path, sum) {
            fs::remove_file(&path)?;
            let parents = path.ancestors().skip(1).take(name.matches('/').count());
            parents.for_each(|parent| drop(fs::remove_dir(parent)));
        }
    }
    for (name, source) in new.keys().filter_map(|name| Some((name, staged(name)?))) {
        fs::create_dir_all(folder.join(name).with_file_name(""))?;
        fs::rename(source, folder.join(name))?;
    }
    Ok(fs::rename(
        stage.join(Manifest::FILE),
        folder.join(Manifest::FILE),
    )?)
}

fn is_unchanged(path: &Path, sum: &str) -> bool {
    checksum(path).is_ok_and(|found| found == sum)
}

fn checksum(path: &Path) -> io::Result<String> {
    let mut hash = Xxh3::new();
    io::copy(
        &mut io::BufReader::with_capacity(1 << 18, File::open(path)?),
        &mut hash,
    )?;
    Ok(format!("{:016x}", hash.digest()))
}

pub(crate) fn remove_if_present(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        other => other,
    }
}
