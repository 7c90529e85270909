"""Games with hands, gates and walls, and their notations."""

import pickle
import random

import chess.variant
import cshogi
import pytest

import destrier
from destrier import Game, Position


@pytest.mark.parametrize("seed", range(20))
def test_crazyhouse_agrees_with_python_chess(seed):
    rng, judge = random.Random(seed), chess.variant.CrazyhouseBoard()
    game = Game(variant="crazyhouse")
    while (legal := sorted(judge.legal_moves, key=str)) and judge.ply() < 300:
        assert sorted(move.uci() for move in game.legal_moves) == [move.uci() for move in legal]
        assert game.is_check() == judge.is_check()
        move = rng.choice(legal)
        # python-chess writes a pawn's drop as Lichess does, without the letter.
        assert game.san(move.uci()).replace("P@", "@") == judge.san(move)
        game.push_san(judge.san(move))
        judge.push(move)
        # The two order the hands differently, and only ours resets the clock at a drop.
        ours = chess.variant.CrazyhouseBoard(game.fen())
        assert ours.epd() == judge.epd()
        assert (
            Position(judge.fen(), variant="crazyhouse").fen().split()[:4] == game.fen().split()[:4]
        )
    assert game.is_checkmate() == judge.is_checkmate()


@pytest.mark.parametrize("seed", range(20))
def test_shogi_agrees_with_cshogi(seed):
    rng, judge, game = random.Random(seed), cshogi.Board(), Game(variant="shogi")
    for _ in range(300):
        legal = sorted(cshogi.move_to_usi(move) for move in judge.legal_moves)
        assert sorted(game.write_move(move, "usi") for move in game.legal_moves) == legal
        assert (game.sfen(), game.is_check()) == (judge.sfen(), judge.is_check())
        assert Position(judge.sfen(), variant="shogi").sfen() == judge.sfen()
        if not legal:
            break
        move = rng.choice(legal)
        game.push_san(move)
        judge.push_usi(move)


def test_a_piece_is_followed_through_a_hand():
    game = Game(variant="crazyhouse", moves="e4 d5 exd5 Qxd5 Nc3")
    assert (game.hand("white"), game.history("e2", origin=True).holder) == ({"P": 1}, "black")
    drop = game.push_san("@e4")
    assert (drop.kind, drop.from_square, drop.to_square) == ("drop", "e4", "e4")
    pawn = game.history("e4")
    assert (pawn.captured_plies, [move.side for move in pawn.moves]) == (
        (4,),
        ["white", "white", "black"],
    )


def test_moves_tell_their_gate_and_their_wall():
    assert Game(variant="seirawan").parse_san("Nf3/H").gated.square == "g1"
    assert Game(variant="duck").parse_san("e4,e5").wall == "e5"


def test_xiangqi_has_its_notations():
    start = Position(variant="xiangqi")
    move = start.parse_move("h2e2", "iccs")
    written = [start.write_move(move, name) for name in ("uci", "wxf", "chinese")]
    assert written == ["h3e3", "C2=5", "炮二平五"]
    with pytest.warns(destrier.DestrierWarning, match="from 0"):
        assert Game(variant="xiangqi", moves="h2e2").peek() == move
    with pytest.raises(destrier.DestrierError, match="shogi"):
        start.write_move(move, "usi")
    assert start.picture().svg() != start.picture().lettered().svg()


@pytest.mark.parametrize(
    ("variant", "moves"),
    [
        ("crazyhouse", "e4 d5 exd5 Qxd5 P@e4"),
        ("shogi", "7g7f 3c3d 8h2b+"),
        ("seirawan", "Nf3/H"),
        ("duck", "e4,e5 d5,a3"),
        ("janggi", "pass pass"),
    ],
)
def test_games_pickle_whole(variant, moves):
    game = Game(variant=variant, moves=moves)
    again, position = pickle.loads(pickle.dumps((game, game.position)))
    assert (again.move_stack, again.outcome()) == (game.move_stack, game.outcome())
    assert (position, position.legal_moves) == (game.position, game.legal_moves)
