//! Ctrl-C during work that has released the GIL.

use std::cell::{Cell, RefCell};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{io, thread};

use destrier::Interrupt;
use pyo3::prelude::*;

/// How often Python is asked for signals. Asking takes the GIL, which other threads may hold.
const POLL: Duration = Duration::from_millis(50);

thread_local! {
    static LAST_POLL: Cell<Option<Instant>> = const { Cell::new(None) };
    /// The exception that stopped the library, until its error comes back.
    static PENDING: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Runs `work` without the GIL. An [`interrupt`] within it sees signals.
pub fn detached<T: Send>(py: Python<'_>, work: impl Send + FnOnce() -> T) -> T {
    drop(take());
    LAST_POLL.set(None);
    py.detach(work)
}

pub fn interrupt() -> Interrupt {
    Interrupt::from_fn(is_signalled)
}

/// Runs Python's signal handlers now and then, and tells whether one has raised an exception.
pub fn is_signalled() -> bool {
    let now = Instant::now();
    let last = LAST_POLL.get().unwrap_or(now);
    let is_due = now - last >= POLL;
    LAST_POLL.set(Some(if is_due { now } else { last }));
    if is_due && let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
        keep(error);
    }
    PENDING.with_borrow(Option::is_some)
}

/// Keeps an exception that has to pass through the library.
pub fn keep(error: PyErr) {
    drop(PENDING.replace(Some(error)));
}

pub fn take() -> Option<PyErr> {
    PENDING.take()
}

/// Runs `work` on another thread, and raises `stop` if a signal comes meanwhile.
pub fn watching<T: Send>(
    stop: &Interrupt,
    work: impl Send + FnOnce() -> destrier::Result<T>,
) -> destrier::Result<T> {
    thread::scope(|scope| {
        let (sender, answer) = mpsc::channel();
        thread::Builder::new().spawn_scoped(scope, move || sender.send(work()))?;
        loop {
            match answer.recv_timeout(POLL) {
                Ok(answer) if !stop.is_raised() => return answer,
                Err(RecvTimeoutError::Timeout) if is_signalled() => stop.raise(),
                Err(RecvTimeoutError::Timeout) => {}
                _ => return Err(io::Error::other("the work was stopped").into()),
            }
        }
    })
}
