//! Python objects that are made once and used again. Making one costs more than most answers do.

use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use destrier::{Side, Square};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString};
use rustc_hash::FxHashMap;

use crate::convert::Object;

/// The object for each key that has been met.
pub struct Memo<K>(Mutex<FxHashMap<K, Py<PyAny>>>);

impl<K> Default for Memo<K> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Copy + Eq + Hash> Memo<K> {
    const MOST_KEPT: usize = 1 << 16;

    fn table(&self) -> MutexGuard<'_, FxHashMap<K, Py<PyAny>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn one<'py>(
        &self,
        py: Python<'py>,
        key: K,
        make: impl FnOnce(K) -> Object<'py>,
    ) -> Object<'py> {
        if let Some(known) = self.table().get(&key) {
            return Ok(known.bind(py).clone());
        }
        // No lock may be held while Python code runs, which dropping an object may set off too.
        let made = make(key)?;
        let is_full = self.table().len() >= Self::MOST_KEPT;
        let forgotten = is_full.then(|| std::mem::take(&mut *self.table()));
        let replaced = self.table().insert(key, made.clone().unbind());
        drop((forgotten, replaced));
        Ok(made)
    }

    /// Appends the objects for `keys` to `list`.
    pub fn extend<'py>(
        &self,
        list: &Bound<'py, PyList>,
        keys: &[K],
        make: impl Fn(K) -> Object<'py>,
    ) -> PyResult<()> {
        let table = self.table();
        let known = keys.iter().map_while(|key| table.get(key));
        let count = known.map(|object| list.append(object)).take_while(Result::is_ok).count();
        drop(table);
        keys[count..].iter().try_for_each(|&key| list.append(self.one(list.py(), key, &make)?))
    }
}

pub fn side_name(py: Python<'_>, side: Side) -> Bound<'_, PyString> {
    if side == Side::White { intern!(py, "white") } else { intern!(py, "black") }.clone()
}

/// The name of a square of a variant's board.
pub fn square_name(py: Python<'_>, square: Square) -> Bound<'_, PyString> {
    const SIDE: i64 = 26;
    static NAMES: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
    let names = NAMES.get_or_init(py, || {
        let squares =
            (0..SIDE * SIDE).filter_map(|at| Square::new(at / SIDE + 1, at % SIDE + 1).ok());
        squares.map(|square| PyString::intern(py, &square.to_string()).unbind()).collect()
    });
    names[((square.x() - 1) * SIDE + square.y() - 1) as usize].bind(py).clone()
}

pub fn square_names(py: Python<'_>, squares: Vec<Square>) -> PyResult<Bound<'_, PyList>> {
    PyList::new(py, squares.into_iter().map(|square| square_name(py, square)))
}
