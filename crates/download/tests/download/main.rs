//! Downloads from a mock server on the loopback interface.
//!
//! Settings come from the environment, which a test cannot change for itself alone. So a test
//! starts its own program again as the client, with the environment that it wants.

mod hub;
mod mock;
mod plain;

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, fs, thread};

use sensedrift_download::Result;

const ARGUMENT: &str = "TEST_CLIENT_ARGUMENT";

/// Processes that run the calling test's client in one temporary folder.
struct Clients(tempfile::TempDir);

impl Clients {
    /// Within such a process, this runs `client`, prints its outcome and exits.
    fn new(client: fn(&str) -> Result<String>) -> Self {
        if let Ok(argument) = env::var(ARGUMENT) {
            eprint!(
                "{}",
                client(&argument).unwrap_or_else(|error| format!("error: {error}"))
            );
            std::process::exit(0);
        }
        Self(tempfile::tempdir().unwrap())
    }

    fn start(&self, argument: &str, variables: &[(&str, &str)]) -> Child {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]);
        command.current_dir(&self.0).env_clear();
        // Windows has no sockets without it.
        command.envs(env::var("SystemRoot").map(|root| ("SystemRoot", root)));
        command
            .env("HOME", self.0.path())
            .env("USERPROFILE", self.0.path());
        command
            .env(ARGUMENT, argument)
            .envs(variables.iter().copied());
        command
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    fn run(&self, argument: &str, variables: &[(&str, &str)]) -> String {
        outcome(self.start(argument, variables))
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }
}

fn outcome(client: Child) -> String {
    String::from_utf8(client.wait_with_output().unwrap().stderr).unwrap()
}

#[track_caller]
fn assert_fails(outcome: &str, cause: &str) {
    assert!(
        outcome.starts_with("error") && outcome.contains(cause),
        "{outcome}"
    );
}
