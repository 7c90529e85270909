"""Game trees, tables of plies, and what scripts ask of a position, with python-chess as judge."""

import bz2
import copy
import gzip
import io
import pickle
import random

import chess
import chess.pgn
import numpy as np
import pandas as pd
import pytest

import destrier

ANNOTATED = """[White "A"]

{intro} 1. e4! {[%eval 0.17,20] [%clk 0:02:59.9] good} ({or} 1. d4 d5) 1... e5 {[%eval #-3]} 1-0
"""


def first(text, **options):
    return next(destrier.read_pgn(io.StringIO(text), **options))


def random_boards():
    rng = random.Random(16)
    for _ in range(12):
        board = chess.Board()
        while board.ply() < 120 and (moves := list(board.legal_moves)):
            board.push(rng.choice(moves))
            yield board


def names(squares):
    return [chess.square_name(square) for square in squares]


def test_positions_answer_as_python_chess_does():
    for board in random_boards():
        ours = destrier.Position(board.fen())
        assert (ours.epd(), ours.mirror().fen()) == (board.epd(), board.mirror().fen())
        assert ours.is_valid()
        assert [piece.square for piece in ours.checkers()] == names(board.checkers())
        assert sorted(ours.castling_rights) == sorted(names(chess.SquareSet(board.castling_rights)))
        assert (ours.ep_square is not None) == board.has_legal_en_passant()
        assert ours.pieces("knight", "black") == names(board.pieces(chess.KNIGHT, chess.BLACK))
        assert list(ours.piece_map()) == sorted(names(board.piece_map()))
        planes = np.zeros((12, 8, 8), np.uint8)
        for square, piece in board.piece_map().items():
            name, side = chess.square_name(square), chess.COLOR_NAMES[piece.color]
            assert ours.attacks(name) == names(board.attacks(square))
            assert ours.is_pinned(side, name) == board.is_pinned(piece.color, square)
            planes["PNBRQKpnbrqk".index(piece.symbol()), 7 - square // 8, square % 8] = 1
        assert (ours.planes() == planes).all()
        for move in board.legal_moves:
            assert ours.gives_check(move) == board.gives_check(move)
            assert (ours.captured_piece(move) is not None) == board.is_capture(move)


def test_chess960_numbers_are_scharnagls():
    for number in range(960):
        start = destrier.Position.from_chess960_pos(number)
        assert start.fen() == chess.Board.from_chess960_pos(number).fen()
    assert pickle.loads(pickle.dumps(start)) == start


def test_membership_takes_text():
    game = destrier.Game(moves="e4")
    moves = game.legal_moves
    game.push("d5")
    assert all(it in moves for it in ["e7e5", "Nf6", chess.Move.from_uci("e7e5"), moves[0]])
    assert not any(it in moves for it in ["e7e4", "x", "--", None, 3, game.legal_moves[0]])
    assert moves[0] in destrier.Game(moves="d4").legal_moves
    assert "e4" in game.attackers("white", "d5")
    assert "d1" not in game.attackers("white", "d5")
    assert pickle.loads(pickle.dumps(moves)) == copy.copy(moves) == list(moves)


def test_ends_are_told_as_in_python_chess():
    repeated = destrier.Game(moves="Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")
    assert (repeated.result(), repeated.result(claim_draw=True)) == ("*", "1/2-1/2")
    assert destrier.Game("k7/8/8/8/8/8/8/KR6 w - - 99 90").result(claim_draw=True) == "1/2-1/2"
    assert destrier.Game("k7/8/1K6/4B3/8/8/8/8 b").is_insufficient_material()


def test_habits_from_python_chess_get_a_pointer():
    with pytest.raises(destrier.ParseError, match=r"Game\(fen\)"):
        destrier.Board(chess.STARTING_FEN)
    with pytest.raises(TypeError, match="'white' or 'black'"):
        destrier.Game().attackers(True, "d5")
    assert destrier.Piece((2, 3)) == destrier.Piece("zebra")


def test_a_position_is_edited_and_then_validated():
    game = destrier.Game(moves="e4")
    assert game.remove_piece_at("h8").symbol() == "r"
    assert (game.move_stack, game.castling_rights) == ([], ["h1", "a1", "a8"])
    game.clear_board()
    assert len(game.problems()) == 2
    for square, piece in {"e1": "K", "h1": "R", "e8": chess.Piece.from_symbol("k")}.items():
        game.set_piece_at(square, piece)
    game.turn = "white"
    game.set_counters(3, 9)
    with pytest.warns(destrier.DestrierWarning, match="right Q is dropped"):
        game.set_castling_fen("KQ")
    assert (game.fen(), game.is_valid()) == ("4k3/8/8/8/8/8/8/4K2R w K - 3 9", True)
    game = destrier.Game(destrier.Position(variant="crazyhouse"))
    game.set_piece_at("e4", "q~")
    assert "/4q~3/" in game.fen()
    with pytest.raises(destrier.DestrierError, match="no piece X"):
        game.set_piece_at("a1", "X")


def test_epd_has_operations():
    operations = {"bm": ["e4", "Nf3"], "pv": ["e4", "e5"], "id": "1", "ce": -5, "noop": None}
    line = destrier.Position().epd(**operations)
    assert line.endswith(' - bm e4 Nf3; pv e4 e5; id "1"; ce -5; noop;')
    position, read = destrier.Position.from_epd(line)
    assert position.epd(xx=position.parse_san("Nf3")).endswith(" xx Nf3;")
    assert (position.epd(**read), read["ce"], read["id"]) == (line, -5, "1")
    assert chess.Board.from_epd(line)[1]["pv"][1].uci() == read["pv"][1].uci() == "e7e5"


def test_a_game_gives_its_steps_and_planes():
    game = destrier.Game(variant="xiangqi", moves="h3e3 h10g8")
    (start, move, after), _ = game.steps()
    assert (start, start.after(move)) == (game.root(), after)
    assert game.all_planes().shape == (3, 14, 10, 9)
    assert (game.all_planes()[1] == after.planes()).all()


def test_a_tree_is_walked_edited_and_written():
    tree = first(ANNOTATED).tree()
    e4, d4 = tree.variations
    assert (tree.comment, e4.comment, d4.starting_comment) == ("intro", "good", "or")
    assert (e4.nags, e4.clock(), e4.eval()) == ((1,), 179.9, destrier.Eval(0.17, None, 20))
    assert (e4.parent, tree.end().san(), tree.end().board().peek().uci()) == (tree, "e5", "e7e5")
    e4.next().remove()
    end = d4.end().add_line("c4 e6").add_variation("Nc3", comment="main")
    end.set_clock(59.9)
    end.set_arrows([("c3", "d5"), destrier.Arrow("d5", "d5", "red")])
    end.nags = {14}
    d4.promote()
    tree.headers["Black"] = 'B "C"'
    theirs = chess.pgn.read_game(io.StringIO(str(tree)))
    assert [move.uci() for move in theirs.mainline_moves()] == [*map(str, tree.mainline_moves())]
    assert (theirs.end().clock(), theirs.end().nags, len(theirs.end().arrows())) == (59.9, {14}, 2)
    assert first(str(tree)).tree() == pickle.loads(pickle.dumps(tree)) == tree
    end.comment = "a } b"
    assert not chess.pgn.read_game(io.StringIO(str(tree))).errors
    assert first(str(tree)).tree().end().comment == "a } b"
    assert str(destrier.GameTree(destrier.Game(moves="f3 e5 g4 Qh4"))).endswith("Qh4# 0-1\n")


def test_plies_become_a_data_frame():
    with pytest.warns(destrier.DestrierWarning, match="game 2.*left out"):
        columns = destrier.ply_columns(destrier.read_pgn(io.StringIO(ANNOTATED + "1. e5 *")))
    frame = pd.DataFrame(columns)
    assert frame.iloc[0, :4].tolist() == [1, 1, "e4", "e2e4"]
    assert frame[["clock", "eval", "mate"]].fillna(0).values.tolist() == [
        [179.9, 0.17, 0],
        [0, 0, -3],
    ]
    assert (columns["nags"], columns["comment"]) == ([(1,), ()], ["good", None])
    assert destrier.ply_columns([first("1. Sf3", letters="KDTLS")], ["san"]) == {"san": ["Nf3"]}


def test_records_pickle_with_their_place_and_their_rules():
    catalog = destrier.Catalog("[mine:chess]\ncastling = false")
    text = f'{ANNOTATED}\n[Variant "mine"]\n1. Sf3 *\n\n[Variant "none"] *\n\n1. e4\ne4 *'
    records = list(destrier.read_pgn(io.StringIO(text), catalog=catalog, letters="KDTLS"))
    copies = pickle.loads(pickle.dumps(records))
    assert [repr(record) for record in copies] == [repr(record) for record in records]
    assert (copies[0].tree(), copies[1].game()) == (records[0].tree(), records[1].game())
    with pytest.raises(destrier.UnknownNameError):
        copies[2].game()
    with pytest.raises(destrier.IllegalMoveError, match="line 11: game 4"):
        copies[3].game()


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress])
def test_compressed_files_are_read(compress, tmp_path):
    packed = compress(ANNOTATED.encode() * 3)
    (tmp_path / "games").write_bytes(packed)
    assert [record.plies for record in destrier.read_pgn(tmp_path / "games")] == [2] * 3
    with pytest.raises(destrier.ParseError, match="cut short"):
        list(destrier.read_pgn(io.BytesIO(packed[:-9])))
