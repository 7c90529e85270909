//! Diagrams of positions.

use super::Diagram;
use super::canvas::{Canvas, Point, shortened};
use super::figure::{Figure, Icon, name_of};
use super::hands::Hands;
use super::ruling::Ruling;
use super::token::Token;
use crate::Side;
use crate::rules::look::PieceStyle;
use crate::rules::settings::Walling;
use crate::rules::{Game, MoveKind, PieceType, Position, Role, TypeSet, Variant};

impl Diagram {
    /// The pieces, walls and hands of `position`, with each king that is in check marked. A picture
    /// has the board and the pieces that the variant is played with.
    ///
    /// No two kinds of piece look alike: one without a picture of its own is a disc with its
    /// letter, and a picture's legend names it.
    ///
    /// ```
    /// use destrier::draw::Diagram;
    /// use destrier::rules::Variant;
    ///
    /// let text = Diagram::position(&Variant::chess().start()).to_string();
    /// assert!(text.starts_with("8 | r n b q k b n r\n"));
    /// ```
    pub fn position(position: &Position) -> Self {
        let (variant, kinds) = (position.variant(), figures(position.variant()));
        let figure = |role, side| {
            let &(_, figure) = kinds.iter().find(|kind| kind.0 == role).expect("each role has one");
            Figure { side, ..figure }
        };
        let has_duck = variant.rules().walling == Some(Walling::Duck);
        let mut diagram =
            Self::board(&if has_duck { variant.size().board() } else { position.board() });
        diagram.duck =
            position.bounds().squares().find(|&square| has_duck && position.is_wall(square));
        for placed in position.pieces() {
            diagram.figures.insert(placed.square(), figure(placed.role(), placed.side()));
            diagram.add_mover(
                Some(placed.square()),
                &variant[placed.role()].piece().for_side(placed.side()),
            );
        }
        let hands = Side::BOTH.map(|side| position.hand(side));
        for &(role, figure) in &kinds {
            let name = variant[role].local_name();
            let is_evident = figure.token.is_none()
                && figure.icon.is_some_and(|icon| Some(icon) == Icon::named(name));
            let is_shown = position.pieces().any(|piece| piece.role() == role)
                || hands.iter().any(|hand| hand.count(role) > 0);
            if !is_evident && is_shown {
                diagram.names.push((figure, shortened(name, 40)));
            }
        }
        diagram.hands = variant.has_hands().then(|| Hands {
            held: Side::BOTH.map(|side| {
                position
                    .hand_as_listed(side)
                    .into_iter()
                    .map(|(role, count)| (figure(role, side), count))
                    .collect()
            }),
            room: types_in_hand(variant),
        });
        diagram.promoted_pawns =
            position.promoted_pawns().into_iter().map(|at| variant.size().square(at)).collect();
        diagram.ruling = Ruling::of(variant.ruleset());
        diagram.is_position = true;
        diagram.checks = position.checked_kings();
        diagram
    }

    /// The [position](Self::position) that `game` has reached, with its last move marked.
    pub fn game(game: &Game) -> Self {
        let played = game.last_move().filter(|played| played.kind() != MoveKind::Null);
        let last_move = played.map(|played| vec![played.from(), played.to()]).unwrap_or_default();
        Self { last_move, ..Self::position(game.position()) }
    }

    /// Draws a piece that fills a square of side `size`.
    pub(super) fn draw_figure(
        &self,
        canvas: &mut Canvas,
        center: Point,
        size: f64,
        figure: Figure,
    ) {
        match figure.token {
            Some(token) => {
                let characters = token.characters.filter(|_| !self.has_letters);
                Token { characters, ..token }.draw(canvas, center, size, figure.side, self.viewer);
            }
            None => canvas.figure(center, size, figure),
        }
    }
}

/// How many types of piece a hand can get in a game from the start position.
fn types_in_hand(variant: &Variant) -> usize {
    let (ruleset, start) = (variant.ruleset(), variant.start_setup());
    let gets_captures = ruleset.rules.captures_to_hand() || ruleset.rules.drops.two_boards;
    let on_board = start
        .cells
        .iter()
        .filter(|cell| gets_captures && cell.is_piece() && !ruleset.type_in(**cell).is_royal());
    let held = ruleset.type_ids().filter(|id| start.hands.iter().any(|hand| hand[id.index()] > 0));
    on_board
        .map(|&cell| ruleset.in_hand(cell, false))
        .chain(held)
        .collect::<TypeSet>()
        .iter()
        .count()
}

/// White's figure for each kind of piece. Where two kinds would share a picture, a royal one has
/// the first claim.
fn figures(variant: &Variant) -> Vec<(Role, Figure)> {
    let claim = |kind: &PieceType| {
        4 * u8::from(kind.role().is_promoted())
            + 2 * u8::from(!kind.is_royal())
            + u8::from(kind.name() != "pawn")
    };
    // One pass for each strength of claim takes far less code than a sort.
    let kinds = (0..8)
        .flat_map(|turn| variant.piece_types().iter().filter(move |&kind| claim(kind) == turn));
    let mut figures: Vec<(Role, Figure)> = Vec::new();
    for kind in kinds {
        let name = match kind {
            _ if kind.is_royal() => Some("king"),
            _ if kind.is_pawn() => Some("pawn"),
            _ => name_of(kind.piece()),
        };
        let icon = name
            .and_then(Icon::named)
            .filter(|&icon| figures.iter().all(|(_, other)| other.icon != Some(icon)));
        let role = kind.role();
        let (letter, promoted) = (role.letter(), role.is_promoted());
        let style = variant.rules().look.pieces;
        // A promoted form is red, so it may have the character of a plain piece.
        let is_taken = |characters| {
            figures.iter().any(|(_, other)| {
                other.promoted == promoted
                    && other.token.is_some_and(|it| it.characters == Some(characters))
            })
        };
        let token = (style != PieceStyle::Figures).then(|| Token {
            style,
            characters: kind.label.characters.filter(|&characters| !is_taken(characters)),
            san_letter: kind.rule.san_letter.into(),
            promoted_from: promoted.then_some(letter),
        });
        figures
            .push((role, Figure { icon, letter, leap: None, promoted, side: Side::White, token }));
    }
    figures
}
