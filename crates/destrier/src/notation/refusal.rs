//! Saying why no legal move fits a text.

use super::move_text::{BoardMoveText, DropText, FirstRank, MoveText, untypeset};
use super::placed_text::PlacedText;
use super::step_fit::NoFilter;
use super::usi;
use super::xiangqi::XiangqiText;
use crate::rules::settings::Walling;
use crate::rules::{Cell, Illegal, Matches, Move, MoveFilter, MoveKind, Position, TypeSet, Wing};
use crate::sort::Sort;
use crate::text::quoted;
use crate::{Error, ErrorKind, Square};

/// Why a text does not name one move.
pub(super) enum Miss {
    Unreadable,
    NoFilter(NoFilter),
    Illegal(MoveText, PlacedText),
    /// Its `+` may be meant as a promotion, which the move is not.
    MeaninglessPlus,
    Ambiguous(Matches),
}

/// How a text names squares. Its refusal names them in the same way.
#[derive(Clone, Copy)]
pub(super) enum SquareNames {
    Lettered(FirstRank),
    Usi,
}

pub(super) fn illegal(text: &str, cause: &str) -> Error {
    Error::new(ErrorKind::IllegalMove, format!("{} is illegal: {cause}", quoted(text)))
}

impl Position {
    pub(super) fn refusal(&self, text: &str, miss: Miss, names: SquareNames) -> Error {
        let (variant, shown) = (self.variant(), quoted(text));
        match miss {
            Miss::Illegal(MoveText::Drop(_), _) if !variant.rules().drops.allowed => {
                Error::malformed(format!("{shown} is a drop, and {} has none", variant.name()))
                    .with_help(if variant.rules().gates.admit_pieces {
                        "a piece enters behind one that leaves its first square, as in Nf3/H"
                    } else {
                        "name a variant that has, such as crazyhouse"
                    })
            }
            Miss::Unreadable if XiangqiText::read(&untypeset(text)).is_some() => {
                Error::malformed(format!("{shown} is not a move in {}", variant.name()))
                    .with_help("if it is one of xiangqi, name that variant")
            }
            Miss::Unreadable => Error::malformed(format!("{shown} is not a move")).with_help(
                match variant.ruleset() {
                    game if game.is_like_shogi() => {
                        "write the moves alone, in USI, as in 7g7f, 8h2b+ or P*5e, or in SAN"
                    }
                    game if game.is_like_xiangqi() => {
                        "write two squares, as in h3e3, or WXF, as in C2=5, or Chinese, or SAN"
                    }
                    _ => "write SAN, as in Nf3, exd5, e8=Q or O-O, or two squares, as in g1f3",
                },
            ),
            Miss::NoFilter(NoFilter::NoSuchPiece(_)) if text.starts_with('+') => {
                illegal(text, "the piece has no promoted form")
            }
            Miss::NoFilter(NoFilter::NoSuchPiece(letter)) => Error::malformed(format!(
                "{shown} is not a move: {} has no piece {}",
                variant.name(),
                char::from(letter)
            )),
            Miss::NoFilter(NoFilter::OffBoard) => Error::malformed(format!(
                "{shown} is not a move on the {}x{} board",
                variant.files(),
                variant.ranks()
            )),
            Miss::Illegal(written, placed) => {
                illegal(text, &self.why_illegal(written, placed, names))
            }
            Miss::MeaninglessPlus => {
                illegal(text, "it has a +, but neither gives check nor promotes")
                    .with_help("a promotion is written as in Bxh8=H, b2h8+ or 8h2b+")
            }
            Miss::Ambiguous(found) => self.ambiguity(text, &found),
        }
    }

    pub(super) fn ambiguity(&self, text: &str, found: &[Move]) -> Error {
        let mut names: Vec<String> = found.iter().map(|&found| self.san(found)).collect();
        names.order();
        let message = format!("{} is ambiguous: it could be {}", quoted(text), names.join(" or "));
        Error::new(ErrorKind::AmbiguousMove, message)
    }

    fn square_name(&self, square: usize, names: SquareNames) -> String {
        let size = self.variant().size();
        match names {
            SquareNames::Lettered(first_rank) => first_rank.name(size.square(square)),
            SquareNames::Usi => usi::name(size, size.square(square)),
        }
    }

    fn why_illegal(&self, written: MoveText, placed: PlacedText, names: SquareNames) -> String {
        if let Some(over) = self.why_no_move_is_legal() {
            return over;
        } else if let Some(cause) = self.why_placement_is_illegal(written, placed) {
            return cause;
        }
        match written {
            MoveText::Null if self.is_check() => format!("{} is in check", self.turn()),
            MoveText::Null => {
                let moves = self.pseudo_legal_moves(self.turn(), MoveFilter::NO_DROPS);
                let reason =
                    self.reason_against(moves.into_iter().filter(|it| it.kind() == MoveKind::Pass));
                reason.unwrap_or_else(|| format!("{} may not pass in this variant", self.turn()))
            }
            MoveText::Castling(wing) => self.why_castling_is_illegal(wing),
            MoveText::BoardMove(step) => self.why_step_is_illegal(step, names),
            MoveText::Drop(drop) => self.why_drop_is_illegal(drop),
        }
    }

    pub(super) fn why_no_move_is_legal(&self) -> Option<String> {
        let outcome = self.outcome().filter(|_| self.count_legal_moves() == 0)?;
        Some(Illegal::GameOver(outcome).describe(self.turn()))
    }

    /// The cause, if the move would be legal with another gated piece or wall, or with none.
    fn why_placement_is_illegal(&self, written: MoveText, placed: PlacedText) -> Option<String> {
        let ruleset = self.variant().ruleset();
        let mut moves = match written {
            _ if !ruleset.rules.has_placements() => return None,
            MoveText::BoardMove(step) => self.find(step.filter(ruleset).ok()?),
            _ => self.find(MoveFilter::NO_DROPS),
        };
        match written {
            MoveText::BoardMove(step) => step.keep_best(ruleset, &mut moves),
            MoveText::Castling(wing) => moves.retain(|it| it.wing() == Some(wing)),
            MoveText::Null | MoveText::Drop(_) => {
                moves.retain(|it| it.kind() == MoveKind::Pass && written == MoveText::Null)
            }
        }
        let example = *moves.first()?;
        let thing = if ruleset.rules.walling == Some(Walling::Duck) { "duck" } else { "wall" };
        Some(match placed {
            PlacedText::Nothing => {
                format!("it must place the {thing} too, as in {}", self.san(example))
            }
            PlacedText::Wall(..) if !example.has_placement() => {
                "a side either moves or places a wall".to_owned()
            }
            PlacedText::Wall(_, wall) => self.why_wall_is_illegal(example, thing, wall),
            PlacedText::Gated(letter, _) => {
                let (us, letter) = (self.turn(), char::from(letter));
                let is_held = self.hand(us).iter().any(|(role, _)| role.letter() == letter);
                let cause =
                    if is_held { "it leaves no open gate for it" } else { "none is in hand" };
                format!("{us} cannot bring in {letter} with that move: {cause}")
            }
        })
    }

    /// Why `wall` takes no wall after the piece's move in `example`.
    fn why_wall_is_illegal(&self, example: Move, thing: &str, wall: Square) -> String {
        let cause = if !self.bounds().contains(wall) {
            ", which is off the board"
        } else if self.after(example).piece_at(wall).is_some() {
            ", where a piece stands"
        } else if self.is_wall(wall) {
            ", where one stands already"
        } else {
            " with that move"
        };
        format!("the {thing} cannot go to {wall}{cause}")
    }

    fn why_drop_is_illegal(&self, drop: DropText) -> String {
        if drop.is_promoted && !self.variant().rules().drops.promoted {
            return "a piece is dropped unpromoted only".to_owned();
        }
        let Ok((types, to)) = drop.meaning(self.variant().ruleset()) else {
            return "it is no drop".to_owned();
        };
        let mut moves =
            Matches::from_vec(self.pseudo_legal_moves(self.turn(), MoveFilter::dropping(to)));
        drop.keep_best(types, &mut moves);
        self.reason_against(moves).unwrap_or_else(|| {
            let reasons =
                types.iter().filter_map(|id| self.why_not_dropped(Cell::new(id, self.turn()), to));
            let reason = reasons.min_by_key(|&reason| reason == Illegal::NotInHand);
            reason.unwrap_or(Illegal::NotInHand).describe(self.turn())
        })
    }

    /// The engine's reason against the first of `moves` that is illegal.
    pub(super) fn reason_against(&self, moves: impl IntoIterator<Item = Move>) -> Option<String> {
        let reason = moves.into_iter().find_map(|found| self.legality(found).err())?;
        Some(reason.describe(self.turn()))
    }

    fn why_castling_is_illegal(&self, wing: Wing) -> String {
        let us = self.turn();
        if self.castling_rights()[wing.right(us)].is_none() {
            return format!("{us} has no right to castle on that side");
        } else if self.is_check() {
            return format!("{us} is in check");
        }
        let moves = self.pseudo_legal_moves(us, MoveFilter::ANY);
        let reason =
            self.reason_against(moves.into_iter().filter(|found| found.wing() == Some(wing)));
        reason.unwrap_or_else(|| "the way is blocked or attacked".to_owned())
    }

    fn why_step_is_illegal(&self, step: BoardMoveText, names: SquareNames) -> String {
        let (us, ruleset) = (self.turn(), self.variant().ruleset());
        let filter = step.filter(ruleset).unwrap_or(MoveFilter::NO_DROPS);
        let mut moves = Matches::from_vec(self.pseudo_legal_moves(us, filter));
        let arrives = moves.iter().any(|&found| step.fits_squares(ruleset, found));
        step.keep_best(ruleset, &mut moves);
        match (self.reason_against(moves), step.promotion) {
            (Some(reason), _) => reason,
            (None, Some(promotion)) if arrives => {
                format!("it cannot promote to {} there", promotion.to_string().to_ascii_uppercase())
            }
            (None, None) if arrives && step.sign == Some(b'-') => {
                "it cannot be demoted there".to_owned()
            }
            (None, _) => self.why_no_piece_arrives(step, filter, names),
        }
    }

    /// The wing, if a text that names both squares can only mean castling there.
    fn castling_meant(&self, filter: MoveFilter, to: usize) -> Option<Wing> {
        let (rules, (file, rank)) = (self.variant().rules(), filter.file.zip(filter.rank)?);
        Wing::BOTH.into_iter().find(|&wing| {
            let king_target = rules.size.at(rules.castling.king_targets[wing as usize], rank);
            let right = self.castling_rights()[wing.right(self.turn())];
            right.is_some_and(|(king, rook)| {
                king == rules.size.at(file, rank) && (to == king_target || to == rook)
            })
        })
    }

    fn why_no_piece_arrives(
        &self,
        step: BoardMoveText,
        filter: MoveFilter,
        names: SquareNames,
    ) -> String {
        let (us, ruleset, size) = (self.turn(), self.variant().ruleset(), self.variant().size());
        let to = size.at(step.target.0.into(), step.target.1.into());
        let is_meant = |&square: &usize| {
            let (cell, (file, rank)) = (self.cells()[square], size.place(square));
            (cell.is_piece() && cell.side() == us && filter.types.has(cell.piece_type()))
                && filter.file.is_none_or(|wanted| wanted == file)
                && filter.rank.is_none_or(|wanted| wanted == rank)
        };
        let pieces: Vec<usize> = (0..size.squares()).filter(is_meant).collect();
        if step.fits_capture(self.cells()[to] != Cell::EMPTY)
            && let Some(reason) = pieces.iter().find_map(|&from| self.why_not_generated(from, to))
        {
            return reason.describe(us);
        }
        if let Some(wing) = self.castling_meant(filter, to) {
            return self.why_castling_is_illegal(wing);
        }
        let on_board = pieces.first().map(|&square| self.cells()[square].piece_type());
        let named = filter.types.iter().next().filter(|_| filter.types != TypeSet::ALL);
        let (name, target) = (
            on_board.or(named).map_or("piece", |id| ruleset[id].local_name()),
            self.square_name(to, names),
        );
        match filter
            .file
            .zip(filter.rank)
            .map(|(file, rank)| self.square_name(size.at(file, rank), names))
        {
            Some(from) if pieces.is_empty() => format!("no {us} {name} stands on {from}"),
            Some(from) => format!("the {name} on {from} cannot go to {target}"),
            None if filter.file.or(filter.rank).is_some() => {
                format!("no {us} {name} can go from there to {target}")
            }
            None => format!("no {us} {name} can go to {target}"),
        }
    }
}
