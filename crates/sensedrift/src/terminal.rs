//! Messages and progress bars on standard error.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use sensedrift_pipeline::session::Monitor;

/// How often progress is written where there is no terminal, as in a job's log.
const LOG_EVERY: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Terminal(Mutex<Option<Stage>>);

struct Stage {
    bar: ProgressBar,
    logged: Instant,
}

/// Users' text must not steer the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

fn log(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

impl Monitor for Terminal {
    fn say(&self, message: &str) {
        match &*self.0.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(stage) => stage.bar.suspend(|| log(message)),
            None => log(message),
        }
    }

    fn progress(&self, name: &str, done: u64, total: u64) {
        let mut current = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // Dropping a bar clears it.
        current.take_if(|stage| done >= total || stage.bar.message() != name);
        if done >= total {
            return;
        }
        let stage = current.get_or_insert_with(|| {
            let style = ProgressStyle::with_template(
                "{msg} {wide_bar} {human_pos}/{human_len}, {eta} left",
            );
            let bar = ProgressBar::new(total).with_style(style.expect("the template is valid"));
            Stage {
                bar: bar.with_message(name.to_owned()),
                logged: Instant::now(),
            }
        });
        stage.bar.set_length(total);
        stage.bar.set_position(done);
        if stage.bar.is_hidden() && stage.logged.elapsed() > LOG_EVERY {
            stage.logged = Instant::now();
            log(&format!("{name}: {}%", done * 100 / total));
        }
    }
}
