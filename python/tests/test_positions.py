"""Positions, games, variants and PGN."""

import io
import os
import random
from pathlib import Path

import chess
import chess.pgn
import pytest

import destrier
from destrier import Catalog, Game, PlacedPiece, Planner, Position, Variant

INI = "[wide:chess]\nmaxFile = j\nstartFen = 4k5/10/10/10/10/10/10/4K4R w - - 0 1\n"


@pytest.mark.parametrize("seed", range(12))
def test_random_games_agree_with_python_chess(seed):
    rng = random.Random(seed)
    judge = chess.Board.from_chess960_pos(rng.randrange(960)) if seed % 2 else chess.Board()
    game = Game(judge.fen(), variant=Variant(chess960=judge.chess960))
    while not judge.is_game_over():
        legal = sorted(judge.legal_moves, key=chess.Move.uci)
        assert sorted(move.uci() for move in game.legal_moves) == [move.uci() for move in legal]
        assert (game.is_check(), game.is_game_over()) == (judge.is_check(), False)
        move = rng.choice(legal)
        assert game.san(move) == judge.san(move)
        assert game.push_san(judge.san(move)).uci() == move.uci()
        judge.push(move)
        assert game.fen() == judge.fen()
    assert (game.result(), game.is_checkmate()) == (judge.result(), judge.is_checkmate())
    assert game.move_stack[::-1] == [game.pop() for _ in judge.move_stack]
    assert game.position == game.root()


def test_moves_tell_what_they_do():
    game = Game(moves="1. e4 a6 2. e5 d7d5")
    move = game.parse_san("exd6")
    assert (move.from_square, move.to_square, move.kind) == ("e5", "d6", "en-passant")
    assert move in game.moves_from("e5")
    assert game.peek().kind == "double-step"
    assert game.is_legal(move)
    assert not game.is_legal("Ke3")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("hello", destrier.InvalidMoveError),
        ("Ke3", destrier.IllegalMoveError),
        ("Nd2", destrier.AmbiguousMoveError),
    ],
)
def test_three_kinds_of_bad_move(text, error):
    game = Game(moves="d4 d5 Nf3 Nf6")
    with pytest.raises(error):
        game.push_san(text)
    assert len(game.move_stack) == 4


def test_a_position_is_a_value_and_a_game_is_not():
    game = Game()
    start, other = game.position, game.copy()
    game.push("e4")
    assert {start: 1}[Position()] == 1
    assert start.after("e4") == game.position != start
    assert other == Game() != game
    with pytest.raises(TypeError):
        hash(game)
    with pytest.raises(IndexError):
        other.pop()


def test_attacks_and_control():
    game = Game(moves="e4 f5 Qh5")
    assert game.attackers("white", game.king("black")) == [PlacedPiece("h5", "white", "queen", "Q")]
    battery = Position("4k3/8/8/8/8/8/R7/R3K3 w - - 0 1")
    assert [piece.square for piece in battery.attackers("white", "a8", xray=True)] == ["a2", "a1"]
    assert (battery.control("white")[0, 0], battery.control("white", xray=True)[0, 0]) == (1, 2)
    assert battery.piece_map()["e8"].symbol() == "k"


def test_history():
    game = Game(moves="e4 e5 Bc4 b5 a3 bxc4")
    bishop = game.history("f1", origin=True)
    assert (bishop.current, bishop.captured_at) == (None, 6)
    assert bishop.moves[0].traversed == ("e2", "d3")
    assert game.history("c4").origin.square == "b7"


def test_moves_are_read_as_pgn_is():
    assert Game(moves="1 e4 $1 {best} e5 (1... c5) 1/2-0") == Game(moves="e4 e5")
    with pytest.raises(destrier.InvalidMoveError, match="never closed"):
        Game(moves="e4 {best")


def test_draws_that_must_be_claimed():
    game = Game(moves="Nf3 Nf6 Ng1 Ng8 " * 2)
    assert game.is_repetition()
    assert game.outcome() is None
    assert game.outcome(claim_draw=True).result() == "1/2-1/2"


def test_routes_in_a_position():
    position = Position("8/8/8/3q4/8/8/8/7N w - - 0 1")
    assert Planner(position).distance("h1", "b8") == 5
    safe = Planner(position, safe=True)
    assert len(safe.route("h1", "b8")) - 1 == safe.map("h1")["b8"] == 7
    assert "queen" in safe.explain("h1", "d4")


def test_perft():
    assert Position().perft(4, threads=2) == sum(Position().divide(4).values()) == 197281
    assert Position(variant="capablanca").perft(3) == 25228


def test_a_suspect_position_loads_with_a_warning():
    with pytest.warns(destrier.DestrierWarning, match="check"):
        assert Position("4k3/8/8/8/8/8/8/K3R3 w - - 0 1").turn == "white"


def test_variants_from_a_file(tmp_path):
    path = tmp_path / "variants.ini"
    path.write_text(INI + "[flips:chess]\nflipEnclosedPieces = ataxx\n", encoding="utf-16")
    catalog = Catalog.from_file(path)
    assert {"wide", "xiangqi"} <= set(catalog)
    assert "flipEnclosedPieces" in catalog.refused()["flips"]
    assert Position(variant=catalog["wide"]).board.size == (10, 8)
    with pytest.raises(destrier.UnsupportedError):
        catalog["flips"]
    with pytest.raises(destrier.UnknownNameError, match="capablanca"):
        Variant("capablanka")


def test_pgn_goes_on_after_a_faulty_game():
    text = '[White "Réti"]\n\n1. Nf3 d5 *\n\n1. e5 *\n\n[Variant "wide"]\n\n1. Rj8 *\n'
    good, bad, wide = destrier.read_pgn(io.StringIO(text), catalog=Catalog(INI))
    assert (good.headers, good.plies) == ({"White": "Réti"}, 2)
    assert good.game(1) == Game(moves="Nf3")
    with pytest.raises(destrier.IllegalMoveError, match="line 5: game 2"):
        bad.final_position()
    assert wide.game().variant == Variant("wide", ini=INI)
    assert wide.final_position().is_check()


def test_chess960_holds_for_games_with_a_variant_tag():
    fen = "bqnbrkrn/pppppppp/8/8/8/8/PPPPPPPP/BQNBRKRN w KQkq - 0 1"
    text = f'[Variant "Atomic"]\n[FEN "{fen}"]\n\n1. O-O *\n'
    (record,) = destrier.read_pgn(io.StringIO(text), variant=Variant(chess960=True))
    assert record.game().variant == Variant("atomic", chess960=True)
    assert "BQNBRRKN" in record.game().fen()


def test_an_error_of_the_file_comes_through():
    class Broken(io.BytesIO):
        def read(self, size=-1):
            raise TimeoutError("slow disk")

    with pytest.raises(TimeoutError, match="slow disk"):
        next(destrier.read_pgn(Broken()))


@pytest.mark.skipif("DESTRIER_PUBLIC_DATA" not in os.environ, reason="needs DESTRIER_PUBLIC_DATA")
def test_public_games_agree_with_python_chess():
    paths = list(Path(os.environ["DESTRIER_PUBLIC_DATA"]).glob("pgn/*/*.pgn"))
    assert paths
    for path in paths:
        with path.open(encoding="utf-8-sig") as file:
            for record in destrier.read_pgn(path):
                judge = chess.pgn.read_game(file)
                assert record.headers.items() <= dict(judge.headers).items()
                end = record.final_position()
                assert end == Position(judge.end().board().fen(), variant=end.variant), path
            assert chess.pgn.read_game(file) is None
