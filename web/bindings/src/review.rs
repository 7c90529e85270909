//! Position: a FEN or a game, and one piece in it.

use std::collections::BTreeMap;

use destrier::draw::Diagram;
use destrier::geometry::SquareStyle;
use destrier::notation::Catalog;
use destrier::pgn::Reader;
use destrier::plan::{Control, Planner};
use destrier::rules::{Game, PieceHistory, Position};
use destrier::{Result, Side, Square};
use serde::{Deserialize, Serialize};

use crate::picture::{Picture, key, optional_square, route_text};
use crate::{counted, explain};

#[derive(Deserialize)]
pub struct Question {
    #[serde(flatten)]
    source: Source,
    ply: Option<usize>,
    origin: String,
    target: String,
    show: Show,
    control: bool,
    flip: bool,
}

#[derive(Clone, PartialEq, Deserialize)]
struct Source {
    variant: String,
    text: String,
    game: u64,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Show {
    Moves,
    History,
    Safe,
    Routes,
}

#[derive(Serialize)]
pub struct Review<'a> {
    #[serde(flatten)]
    sheet: &'a Sheet,
    picture: Picture,
    ply: usize,
    fen: String,
    status: String,
    origins: BTreeMap<String, String>,
    subject: String,
    findings: String,
}

/// What is the same at every move of a game.
#[derive(Default, Serialize)]
struct Sheet {
    players: String,
    games: u64,
    moves: Vec<String>,
    problem: String,
    pgn: String,
}

#[derive(Default)]
pub struct Reviewer {
    loaded: Option<(Source, Game, Sheet)>,
}

impl Reviewer {
    pub fn review(&mut self, question: &Question) -> Result<Review<'_>, String> {
        let (_, game, sheet) = match self.loaded.take().filter(|kept| kept.0 == question.source) {
            Some(kept) => self.loaded.insert(kept),
            None => {
                let (game, sheet) = question.source.load().map_err(explain)?;
                self.loaded.insert((question.source.clone(), game, sheet))
            }
        };
        let mut game = game.clone();
        while question.ply.is_some_and(|ply| game.moves().len() > ply) {
            game.undo();
        }
        question.answer(&game, sheet).map_err(explain)
    }
}

impl Source {
    fn load(&self) -> Result<(Game, Sheet)> {
        let variant = Catalog::builtin().get(&self.variant)?;
        let text = self.text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let first_word = text.split_whitespace().next().unwrap_or_default();
        let is_fen = first_word.contains('/') && !first_word.starts_with(['[', '{', ';', '%']);
        let mut sheet = Sheet { games: 1, ..Sheet::default() };
        let mut problems = Vec::new();
        let mut tags = Vec::new();
        let game = if text.is_empty() {
            Game::new(variant)
        } else if is_fen {
            let (position, warnings) = Position::from_fen_with_warnings(&variant, text)?;
            problems.extend(warnings.iter().map(ToString::to_string));
            Game::from_position(position)
        } else {
            let mut reader = Reader::new(self.text.as_bytes()).with_variant(variant);
            let record = reader.find_game(self.game)?;
            problems.extend(reader.warnings().iter().map(ToString::to_string));
            sheet.games = self.game + reader.map_while(Result::ok).count() as u64;
            if let (Some(white), Some(black)) = (record.tag("White"), record.tag("Black")) {
                sheet.players = destrier::printable(&format!("{white} – {black}")).into_owned();
            }
            for name in ["White", "Black", "Variant", "FEN"] {
                let escape = |value: &str| value.replace('\\', "\\\\").replace('"', "\\\"");
                tags.extend(
                    record.tag(name).map(|value| format!("[{name} \"{}\"]\n", escape(value))),
                );
            }
            // The moves before a faulty one can still be stepped through.
            let (game, fault) = record.game_until_fault()?;
            problems.extend(fault.map(explain));
            game
        };
        problems.extend(game.position().variant().warnings().iter().map(ToString::to_string));
        problems.dedup();
        sheet.problem = problems.join("\n");
        for (index, (position, &played)) in game.positions().zip(game.moves()).enumerate() {
            let number = match position.turn() {
                Side::White => format!("{}. ", position.fullmove_number()),
                Side::Black if index == 0 => format!("{}... ", position.fullmove_number()),
                Side::Black => String::new(),
            };
            sheet.moves.push(number + &position.san(played));
        }
        sheet.pgn = if is_fen {
            text.into()
        } else {
            format!("{}\n{} *", tags.concat(), sheet.moves.join(" "))
        };
        Ok((game, sheet))
    }
}

impl Question {
    fn answer<'a>(&self, game: &Game, sheet: &'a Sheet) -> Result<Review<'a>> {
        let position = game.position();
        let mut origins = BTreeMap::new();
        for piece in position.pieces() {
            origins
                .insert(key(piece.square()), key(game.history(piece.square())?.origin().square()));
        }
        let status = capitalized(game.status());
        let title = if sheet.players.is_empty() { position.fen() } else { sheet.players.clone() };
        let mut diagram = Diagram::game(game).with_title(title);
        let (mut subject, mut findings) = ("Click a piece".to_owned(), String::new());

        // A link may name a square on which no piece began, and then none is chosen.
        let origin = optional_square(&self.origin).ok().flatten();
        if let Some(history) = origin.and_then(|origin| game.history_of_origin(origin).ok()) {
            let piece = history.current().unwrap_or(history.origin());
            let (name, from) = (position.variant()[piece.role()].local_name(), piece.square());
            let place = if history.current().is_some() { "on" } else { "that began on" };
            subject = capitalized(format!("{} {name} {place} {from}", piece.side()));
            if self.show == Show::History || history.current().is_none() {
                diagram = diagram.with_history(&history);
                findings = history_text(&history);
            } else if self.show == Show::Moves {
                let moves = position.moves_from(from)?;
                let names: Vec<String> = moves.iter().map(|&legal| position.san(legal)).collect();
                findings = match names.len() {
                    _ if piece.side() != position.turn() => {
                        format!("It is {}'s turn.", position.turn())
                    }
                    0 => "It has no legal move.".into(),
                    count => format!("{}: {}", counted(count, "move"), names.join(", ")),
                };
                let arrows = moves.iter().map(|legal| (legal.from(), legal.to()));
                diagram = diagram.with_target(from).with_arrows(arrows);
            } else {
                let planner = match self.show {
                    Show::Safe => Planner::safe(position, from)?,
                    _ => Planner::new(position, from)?,
                };
                let map = planner.map(diagram.window())?;
                diagram = diagram.with_map(&map);
                findings = "Point at a square for the route.".into();
                let target = optional_square(&self.target).ok().flatten();
                if let Some(to) = target.filter(|&to| to != from) {
                    let route;
                    (findings, route) =
                        plan(&planner, to).unwrap_or_else(|error| (explain(error), Vec::new()));
                    diagram = if route.is_empty() {
                        diagram.with_target(to)
                    } else {
                        diagram.with_route(route)
                    };
                }
            }
        }
        if self.control {
            diagram = diagram.with_control(&Control::new(position));
        }
        let picture = Picture::new(diagram, if self.flip { Side::Black } else { Side::White })?;
        let (ply, fen) = (game.moves().len(), position.fen());
        Ok(Review { sheet, picture, ply, fen, status, origins, subject, findings })
    }
}

/// A shortest route and its description, or why there is none.
fn plan(planner: &Planner, to: Square) -> Result<(String, Vec<Square>)> {
    let Some(route) = planner.route(to)? else {
        return Ok((format!("{to} is unreachable.\n{}", planner.explain(to)?), Vec::new()));
    };
    let route: Vec<Square> = route.collect();
    let (moves, count) = (counted(route.len() - 1, "move"), planner.count_routes(to)?);
    let text = route_text(&route, SquareStyle::Letters);
    Ok((format!("{moves}: {text}\n{}", counted(count, "shortest route")), route))
}

fn history_text(history: &PieceHistory) -> String {
    let mut lines = Vec::new();
    for (number, step) in (1..).zip(history.moves()) {
        let passed: Vec<String> = step.traversed().iter().map(Square::to_string).collect();
        let through = if passed.is_empty() { "" } else { " through " };
        let (from, to, ply) = (step.from(), step.to(), step.ply());
        lines.push(format!("{number}. {from} → {to}{through}{} (ply {ply})", passed.join(", ")));
    }
    lines.extend(history.captured_at().map(|ply| format!("Captured at ply {ply}.")));
    if lines.is_empty() { "It has not moved.".into() } else { lines.join("\n") }
}

fn capitalized(text: impl ToString) -> String {
    let mut text = text.to_string();
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}
