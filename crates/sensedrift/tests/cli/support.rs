use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A path within the unpacked data sets.
pub fn data(path: &str) -> String {
    let root = std::env::var("SENSEDRIFT_DATA").expect("SENSEDRIFT_DATA names the data folder");
    std::path::absolute(Path::new(&root).join(path))
        .unwrap()
        .display()
        .to_string()
}

/// An empty working folder with a vector cache of its own.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).with_file_name("")).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The rows of a tab-separated file, by column name.
    pub fn table(&self, name: &str) -> Vec<HashMap<String, String>> {
        let text = self.read(name);
        let mut rows = text.lines().map(|line| line.split('\t').map(String::from));
        let header = rows.next().unwrap();
        rows.map(|cells| header.clone().zip(cells).collect())
            .collect()
    }

    /// Runs with `paths`, which may hold spaces, after the first word of `line`. Returns standard
    /// output, or standard error if the program fails.
    pub fn run(&self, line: &str, paths: &[&str]) -> Result<String, String> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let output = Command::new(env!("CARGO_BIN_EXE_sensedrift"))
            .args([&words[..1], paths, &words[1..]].concat())
            .current_dir(self.0.path())
            .env("SENSEDRIFT_CACHE", self.path(".cache"))
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        match output.status.code() {
            Some(0) => Ok(text(output.stdout)),
            Some(1 | 2) => Err(text(output.stderr)),
            _ => panic!("`{line}` crashed: {}", text(output.stderr)),
        }
    }

    #[track_caller]
    pub fn fails(&self, line: &str, message: &str) {
        let error = self.run(line, &[]).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}
