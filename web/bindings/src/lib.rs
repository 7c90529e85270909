//! Answers the page's questions with the library. Questions and answers are JSON, typed for the
//! page in `src/protocol.ts`, and are no public interface.

mod drill;
mod explore;
mod picture;
mod review;

use destrier::notation::Catalog;
use destrier::piece::NamedPiece;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Question {
    Catalog(()),
    Explore(explore::Question),
    Count(explore::Question),
    Review(review::Question),
    Deal { drill: drill::Drill, seed: u64 },
    Judge(drill::Question),
}

#[derive(Serialize)]
struct Names {
    pieces: Vec<&'static str>,
    variants: Vec<String>,
}

/// Keeps the last map and the last game, which most questions share with the one before.
#[wasm_bindgen]
#[derive(Default)]
pub struct Session {
    explorer: explore::Explorer,
    reviewer: review::Reviewer,
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// The answer as JSON, or a refusal in words for the user.
    pub fn answer(&mut self, question: &str) -> Result<String, String> {
        match serde_json::from_str(question).map_err(|error| error.to_string())? {
            Question::Catalog(()) => json(Names {
                pieces: NamedPiece::all().iter().map(NamedPiece::name).collect(),
                variants: Catalog::builtin().names().map(String::from).collect(),
            }),
            Question::Explore(question) => json(self.explorer.explore(&question)),
            Question::Count(question) => json(self.explorer.count(&question)?),
            Question::Review(question) => json(self.reviewer.review(&question)?),
            Question::Deal { drill, seed } => json(drill.deal(seed).map_err(explain)?),
            Question::Judge(question) => json(question.judge()?),
        }
    }
}

fn json(answer: impl Serialize) -> Result<String, String> {
    serde_json::to_string(&answer).map_err(|error| error.to_string())
}

/// An error with its place and its way out.
fn explain(error: destrier::Error) -> String {
    format!("{error:#}")
}

/// A number with its noun: "1 move", "2 moves".
fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
