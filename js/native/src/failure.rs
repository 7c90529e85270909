//! Errors and warnings, on their way to JavaScript.

use std::cell::RefCell;
use std::fmt::Display;

use destrier::{Error, ErrorKind};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::json;

pub type Fallible<T> = Result<T, Failure>;

/// It is thrown as JSON, from which `js/src/runtime.ts` makes a `DestrierError`.
#[derive(Serialize)]
pub struct Failure {
    kind: &'static str,
    message: String,
    line: Option<u64>,
}

impl Failure {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let kind = match kind {
            ErrorKind::Malformed => "malformed",
            ErrorKind::UnknownName => "unknown-name",
            ErrorKind::OffBoard => "off-board",
            ErrorKind::IllegalMove => "illegal-move",
            ErrorKind::AmbiguousMove => "ambiguous-move",
            ErrorKind::Unsupported => "unsupported",
            ErrorKind::Limit => "limit",
            _ => "invalid",
        };
        Self { kind, message: message.into(), line: None }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { line: error.line(), ..Self::new(error.kind(), format!("{error:#}")) }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        json(&failure).into()
    }
}

thread_local! {
    /// They wait here, since a user's handler may throw, which must not happen inside a call.
    static WARNINGS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

pub fn warn(warnings: &[impl Display]) {
    WARNINGS.with_borrow_mut(|waiting| waiting.extend(warnings.iter().map(ToString::to_string)));
}

#[wasm_bindgen]
pub fn has_warnings() -> bool {
    WARNINGS.with_borrow(|waiting| !waiting.is_empty())
}

#[wasm_bindgen]
pub fn take_warnings() -> String {
    json(&WARNINGS.take())
}
