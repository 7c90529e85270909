//! What scripts ask of a position, and how they change one.

use std::collections::BTreeSet;

use destrier::notation::{Catalog, Epd, EpdValue};
use destrier::rules::{Game, Position, Variant, Wing};
use destrier::{Side, Square};

use crate::{game, position, sorted, square};

/// Some positions of a random game of each built-in variant.
fn samples() -> Vec<Position> {
    let (catalog, mut rng, mut all) =
        (Catalog::builtin(), fastrand::Rng::with_seed(16), Vec::new());
    for variant in catalog.names().filter_map(|name| catalog.get(name).ok()) {
        let mut position = variant.start();
        for ply in 0..80 {
            let Some(chosen) = rng.choice(position.legal_moves()) else { break };
            position.play(chosen).unwrap();
            all.extend((ply % 16 == 15 || position.is_check()).then(|| position.clone()));
        }
    }
    all
}

fn attackers(position: &Position, target: Square, by: Side) -> BTreeSet<Square> {
    position.attackers(target, by).unwrap().iter().map(|piece| piece.square()).collect()
}

#[test]
fn attacks_checkers_and_pins_agree_with_attackers() {
    for position in samples() {
        let (us, squares) = (position.turn(), || position.bounds().squares());
        for piece in position.pieces().step_by(3) {
            let hits =
                |&it: &Square| attackers(&position, it, piece.side()).contains(&piece.square());
            let attacked = position.attacks_from(piece.square()).unwrap();
            assert_eq!(sorted(attacked), sorted(squares().filter(hits)), "{position:?}");
        }
        assert_eq!(position.checkers().is_empty(), !position.is_check(), "{position:?}");

        // Blasts, and kings that may not face each other, have their own cases below.
        let is_king = |square| {
            position.piece_at(square).is_some_and(|it| position.variant()[it.role()].is_royal())
        };
        let mut expected = Vec::new();
        for king in position.kings(us).into_iter().filter(|&king| is_king(king)) {
            for piece in position.pieces().filter(|it| it.side() == us && it.square() != king) {
                let lifted = position.edit().remove(piece.square()).unwrap().finish().unwrap().0;
                let new = &attackers(&lifted, king, !us) - &attackers(&position, king, !us);
                expected.extend(new.iter().map(|pinner| format!("{}{pinner}", piece.square())));
            }
        }
        let pins = position
            .pins(us)
            .into_iter()
            .filter(|pin| is_king(pin.king.square()) && !is_king(pin.pinner.square()));
        let pins = pins.map(|pin| format!("{}{}", pin.pinned.square(), pin.pinner.square()));
        assert_eq!(sorted(pins), sorted(expected), "{position:?}");
    }
}

#[test]
fn pins_follow_the_rules_of_the_variant() {
    let pinned = |variant, fen| {
        sorted(position(variant, fen).pins(Side::White).iter().map(|pin| pin.pinned.square()))
    };
    assert_eq!(pinned("xiangqi", "4k4/9/9/9/9/9/9/9/4A4/4K4 w"), "e2");
    assert_eq!(pinned("xiangqi", "3k5/9/4c4/9/9/9/4P4/9/4A4/4K4 w"), "e2 e4");
    assert_eq!(pinned("atomic", "k3r3/8/8/8/8/8/4N3/4K3 w"), "e2");
    assert_eq!(pinned("atomic", "4r3/8/8/8/8/8/3kN3/4K3 w"), "");
}

#[test]
fn a_move_tells_its_check_and_its_victim() {
    let at = position("chess", "8/8/8/k2pP2R/8/8/8/K7 w - d6");
    let [takes, steps] = ["exd6", "e6"].map(|text| at.parse_move(text).unwrap());
    assert_eq!(at.en_passant_squares(), [square("d6")]);
    assert_eq!((at.gives_check(takes), at.gives_check(steps)), (Ok(true), Ok(false)));
    assert_eq!(at.captured_piece(takes).unwrap(), at.piece_at(square("d5")));
    assert_eq!(at.captured_piece(steps), Ok(None));
    assert!(Variant::chess().start().gives_check(takes).is_err());
}

#[test]
fn a_mirror_changes_the_sides_and_nothing_else() {
    for position in samples() {
        let (mirrored, start) = (position.mirrored(), position.variant().start());
        assert_eq!(position.edit().finish().unwrap(), (position.clone(), Vec::new()));
        assert_eq!(mirrored.turn(), !position.turn());
        if ["chess", "crazyhouse", "shogi", "xiangqi", "seirawan", "3check"]
            .contains(&start.variant().name())
        {
            assert_eq!(mirrored.perft(2), position.perft(2), "{position:?}");
            assert_eq!(mirrored.mirrored(), position);
        }
    }
}

#[test]
fn what_a_game_reaches_has_no_problem_and_its_epd_reads_back() {
    for position in samples() {
        assert_eq!(position.problems(), [], "{position:?}");
        let again = Epd::parse(position.variant(), &position.epd()).unwrap();
        assert_eq!(again.position().key(), position.key(), "{position:?}");
    }
}

#[test]
fn problems_are_named() {
    for (fen, cause) in [
        ("8/8/8/8/8/8/8/K7 w", "black has no king"),
        ("k7/8/8/8/8/8/8/K6K w", "white has too many kings"),
        ("k7/8/8/8/8/P7/PPPPPPPP/K7 w", "white has too many pawns"),
        ("k7/8/8/8/NNNNNNNN/8/NNNNNNNN/K7 w", "white has too many pieces"),
        ("k6R/8/1N6/8/8/8/8/R6K b", "3 pieces give check at once"),
        ("k6R/8/8/8/8/8/8/7K w", "black is in check, but is not to move"),
    ] {
        let problems = position("chess", fen).problems();
        assert!(matches!(&problems[..], [only] if only.message().ends_with(cause)), "{problems:?}");
    }
}

#[test]
fn rights_are_checked_when_the_editing_is_done() {
    let chess = Variant::chess();
    let mut editor = chess.start().edit();
    editor.clear().set_castling("KQ").set_en_passant(Some(square("d6"))).set_counters(0, 9);
    for (name, side, role) in [
        ("e1", Side::White, "king"),
        ("h1", Side::White, "R"),
        ("e5", Side::White, "p"),
        ("d5", Side::Black, "P"),
        ("e8", Side::Black, "K"),
    ] {
        editor.put(square(name), side, chess.role(role).unwrap()).unwrap();
    }
    let (edited, dropped) = editor.finish().unwrap();
    assert_eq!((edited.fen().as_str(), dropped.len()), ("4k3/8/8/3pP3/8/8/8/4K2R w K d6 0 9", 1));
    assert_eq!(edited.castling_rook(Side::White, Wing::Kingside), Some(square("h1")));
    assert_eq!(edited.squares_of(Side::Black, chess.role("P").unwrap()), [square("d5")]);
    assert!(editor.remove(square("i1")).is_err() && editor.set_castling("K w").finish().is_err());
    assert!(editor.set_hand(Side::White, chess.role("P").unwrap(), 1).is_err());
}

#[test]
fn chess960_has_its_numbers() {
    let chess = Variant::chess();
    let fens: Vec<String> = (0..960).map(|it| chess.chess960_start(it).unwrap().fen()).collect();
    assert_eq!((BTreeSet::from_iter(&fens).len(), &fens[518]), (960, &chess.start().fen()));
    assert!(fens[959].starts_with("rkrnnqbb/") && fens.iter().all(|fen| fen.contains(" KQkq ")));
    let gated = Variant::builtin("seirawan").unwrap().chess960_start(0).unwrap();
    assert!(gated.fen().ends_with("[EHeh] w KQABCDEkqabcde - 0 1"), "{gated}");
    assert!(chess.chess960_start(960).is_err());
    assert!(Variant::builtin("horde").unwrap().chess960_start(0).is_err());
}

#[test]
fn any_operand_of_epd_reads_back() {
    let mut epd = Epd::new(Variant::chess().start());
    epd.set("c0", [r#"a "b"; C:\"#]).and(epd.set("xx", ["", "1", r#"\""#])).unwrap();
    epd.set("noop", [""; 0]).unwrap();
    assert_eq!(Epd::parse(&Variant::chess(), &epd.to_string()), Ok(epd.clone()));
    assert!(epd.set("1 a", ["x"]).is_err());
}

#[test]
fn an_opcode_that_looks_like_a_counter_reads_back() {
    for opcode in ["9", "5x", "3+3", "-"] {
        let line = format!("k7/8/8/8/8/8/8/K7 w - -; {opcode};");
        assert_eq!(Epd::parse(&Variant::chess(), &line).unwrap().to_string(), line);
    }
}

#[test]
fn the_operands_of_epd_mean_what_their_opcode_says() {
    let start = Variant::chess().start();
    let mut epd = Epd::new(start.clone());
    let operations = [("sm", "g1f3"), ("id", "7"), ("acd", "7"), ("ce", "0.5"), ("xx", "1e999")];
    operations.iter().try_for_each(|&(opcode, operand)| epd.set(opcode, [operand])).unwrap();
    let expected = [
        EpdValue::Move(start.parse_move("Nf3").unwrap()),
        EpdValue::Text("7".into()),
        EpdValue::Integer(7),
        EpdValue::Float(0.5),
        EpdValue::Text("1e999".into()),
    ];
    assert!(epd.values().unwrap().into_iter().map(|(_, value)| value).eq(expected));
    epd.set("pv", ["e2e4", "e7e5"]).unwrap();
    assert_eq!(epd.operands("pv").unwrap(), ["e4", "e5"]);
    assert!(epd.set("bm", ["e2e4", "e7e5"]).is_err());
}

#[test]
fn a_draw_is_claimed_with_the_move_that_brings_it() {
    let claim = |game: Game| game.claimable_outcome().map(|outcome| outcome.ending().to_string());
    assert_eq!(claim(game("chess", "", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6")), None);
    assert_eq!(claim(game("chess", "", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")).unwrap(), "repetition");
    assert_eq!(claim(game("chess", "k7/8/8/8/8/8/8/KR6 w - - 98 90", "")), None);
    assert!(claim(game("chess", "k7/8/8/8/8/8/8/KR6 w - - 99 90", "")).is_some());
    assert!(position("chess", "k7/8/1K6/4B3/8/8/8/8 b").is_insufficient_material());
}

#[test]
fn planes_have_the_top_rank_first() {
    let mut planes = Vec::new();
    position("chess", "7k/8/8/8/8/8/P7/8 w").extend_planes(&mut planes);
    let set = planes.iter().enumerate().filter(|it| *it.1 == 1).map(|it| it.0);
    assert_eq!((planes.len(), Vec::from_iter(set)), (12 * 64, vec![48, 11 * 64 + 7]));
}
