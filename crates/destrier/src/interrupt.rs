//! Stopping long work from outside.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Error, ErrorKind, Result};

/// A flag by which one thread asks long work on another to stop. Clones share the flag.
///
/// Work that sees the flag raised ends with an error of kind [`ErrorKind::Interrupted`].
#[derive(Clone, Default)]
pub struct Interrupt {
    raised: Arc<AtomicBool>,
    should_stop: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Interrupt {
    /// A flag that is not raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// A flag that also counts as raised whenever `should_stop` says so, as for a deadline. Long
    /// work asks it about once a millisecond, and short work may ask it once.
    pub fn from_fn(should_stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { should_stop: Some(Arc::new(should_stop)), ..Self::default() }
    }

    /// Asks the work to stop. The flag stays raised.
    pub fn raise(&self) {
        self.raised.store(true, Ordering::Relaxed);
    }

    /// Whether the work should stop.
    pub fn is_raised(&self) -> bool {
        self.raised.load(Ordering::Relaxed) || self.should_stop.as_ref().is_some_and(|ask| ask())
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_raised() {
            Err(Error::new(ErrorKind::Interrupted, "interrupted"))
        } else {
            Ok(())
        }
    }
}

impl fmt::Debug for Interrupt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Interrupt").field("raised", &self.raised).finish_non_exhaustive()
    }
}
