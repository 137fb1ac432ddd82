//! Runs long work on another thread, while the calling one shows progress and listens for Ctrl-C.

use std::io;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use sensedrift::Terminal;
use sensedrift_pipeline::session::{Cluster, Monitor, Session, Silent};
use sensedrift_pipeline::settings::Settings;

const LOOK_EVERY: Duration = Duration::from_millis(100);
/// How long interrupted work has to save its vectors. A download cannot be stopped, and goes on.
const TIME_TO_STOP: Duration = Duration::from_secs(1);

pub struct Call {
    session: Session,
    relay: Arc<Relay>,
}

impl Call {
    pub fn silent(settings: Settings) -> Self {
        Self {
            session: Session::new(settings, Arc::new(Silent)),
            relay: Arc::default(),
        }
    }

    pub fn new(py: Python, settings: Settings, progress: bool) -> PyResult<Self> {
        let (mut call, sys) = (Self::silent(settings), py.import("sys")?);
        let stderr = sys.getattr("stderr")?;
        if progress && !stderr.is_none() {
            call.session.monitor = match stderr.is(sys.getattr("__stderr__")?) {
                true => Arc::new(Terminal::default()),
                false => call.relay.clone(),
            };
        }
        Ok(call)
    }

    pub fn on(mut self, cluster: Option<Arc<dyn Cluster>>) -> Self {
        self.session.cluster = cluster;
        self
    }

    pub fn run<T: Send + 'static>(
        self,
        py: Python,
        work: impl FnOnce(&Session) -> anyhow::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let Self { session, relay } = self;
        let cancel = session.cancel.clone();
        let (sender, mut receiver) = mpsc::channel();
        std::thread::Builder::new().spawn(move || drop(sender.send(work(&session))))?;
        let mut wait = |time| {
            let receiver = &mut receiver;
            py.detach(move || receiver.recv_timeout(time))
        };
        loop {
            let outcome = wait(LOOK_EVERY);
            let is_running = matches!(outcome, Err(RecvTimeoutError::Timeout));
            if let Err(interruption) = py.check_signals().and_then(|()| relay.flush(py)) {
                cancel.store(true, Ordering::Relaxed);
                if is_running {
                    let _ = wait(TIME_TO_STOP);
                }
                return Err(interruption);
            }
            match outcome {
                Ok(result) => return result.map_err(exception),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("sensedrift met a fault of its own"));
                }
            }
        }
    }
}

/// The built-in exception that suits an error.
pub fn exception(error: anyhow::Error) -> PyErr {
    let message = format!("{error:#}");
    let error = match error.downcast::<PyErr>() {
        Ok(raised) => return raised,
        Err(error) => error,
    };
    let specific = error.chain().find_map(|cause| {
        let of_kind = |cause: &io::Error| io::Error::new(cause.kind(), message.clone()).into();
        if let Some(sensedrift_corpus::Error::Io { cause, .. }) = cause.downcast_ref() {
            return Some(of_kind(cause));
        }
        match cause.downcast_ref() {
            Some(sensedrift_encoder::Error::Unavailable { .. }) => {
                Some(PyOSError::new_err(message.clone()))
            }
            Some(sensedrift_encoder::Error::Device(_)) => {
                Some(PyRuntimeError::new_err(message.clone()))
            }
            _ => cause.downcast_ref().map(of_kind),
        }
    });
    specific.unwrap_or_else(|| PyValueError::new_err(message))
}

/// Keeps what is to be shown where `sys.stderr` has been replaced. A notebook puts output under
/// the right cell only if the calling thread writes it.
#[derive(Default)]
struct Relay(Mutex<Pending>);

#[derive(Default)]
struct Pending {
    lines: Vec<String>,
    status: String,
    shown_status: String,
}

impl Relay {
    fn pending(&self) -> MutexGuard<'_, Pending> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn flush(&self, py: Python) -> PyResult<()> {
        let mut pending = self.pending();
        if pending.lines.is_empty() && pending.status == pending.shown_status {
            return Ok(());
        }
        let mut text = match pending.shown_status.len() {
            0 => String::new(),
            width => format!("\r{:width$}\r", ""),
        };
        text.extend(pending.lines.drain(..));
        text += &pending.status;
        pending.shown_status = pending.status.clone();
        drop(pending);
        let stderr = py.import("sys")?.getattr("stderr")?;
        stderr.call_method1("write", (text,))?;
        stderr.call_method0("flush").map(drop)
    }
}

impl Monitor for Relay {
    fn say(&self, message: &str) {
        let line = message.replace(char::is_control, " ") + "\n";
        self.pending().lines.push(line);
    }

    fn progress(&self, stage: &str, done: u64, total: u64) {
        self.pending().status = match done < total {
            true => format!("{stage}: {}%", done * 100 / total),
            false => String::new(),
        };
    }
}
