//! Python objects that are made once and used again. Making one costs more than most answers do.

use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use destrier::{Side, Square};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyTuple};
use rustc_hash::FxHashMap;

use crate::convert::Object;

/// The object for each key that has been met.
pub struct Memo<K>(Mutex<Table<K>>);

struct Table<K> {
    objects: FxHashMap<K, Py<PyAny>>,
    /// By the address of each of those objects, which no other can have while they are kept.
    keys: FxHashMap<usize, K>,
}

impl<K> Table<K> {
    fn new() -> Self {
        Self { objects: FxHashMap::default(), keys: FxHashMap::default() }
    }
}

impl<K> Default for Memo<K> {
    fn default() -> Self {
        Self(Mutex::new(Table::new()))
    }
}

impl<K: Copy + Eq + Hash> Memo<K> {
    const MOST_KEPT: usize = 1 << 16;

    /// No Python code may run while this lives, which making or dropping an object may set off.
    fn table(&self) -> MutexGuard<'_, Table<K>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn one<'py>(
        &self,
        py: Python<'py>,
        key: K,
        make: impl FnOnce(K) -> Object<'py>,
    ) -> Object<'py> {
        if let Some(known) = self.table().objects.get(&key) {
            return Ok(known.bind(py).clone());
        }
        let made = make(key)?;
        let mut table = self.table();
        let is_full = table.objects.len() >= Self::MOST_KEPT;
        let forgotten = is_full.then(|| std::mem::replace(&mut *table, Table::new()));
        // Another thread may have been quicker.
        let kept =
            table.objects.entry(key).or_insert_with(|| made.clone().unbind()).bind(py).clone();
        table.keys.insert(kept.as_ptr().addr(), key);
        drop(table);
        drop(forgotten);
        Ok(kept)
    }

    pub fn all<'py>(
        &self,
        py: Python<'py>,
        keys: &[K],
        make: impl Fn(K) -> Object<'py>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (mut objects, table) = (Vec::with_capacity(keys.len()), self.table());
        objects.extend(keys.iter().map_while(|key| Some(table.objects.get(key)?.bind(py).clone())));
        drop(table);
        for &key in &keys[objects.len()..] {
            objects.push(self.one(py, key, &make)?);
        }
        PyTuple::new(py, objects)
    }

    /// The key of `object`, if it was made here.
    pub fn key_of(&self, object: &Bound<'_, PyAny>) -> Option<K> {
        self.table().keys.get(&object.as_ptr().addr()).copied()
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
