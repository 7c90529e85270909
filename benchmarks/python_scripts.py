"""Times scripts as a user of python-chess would port them, after checking that both agree.

Usage: python_scripts.py [PGN...]    The games of the files, or else generated ones.
Prints one line for each piece of work: its name, our CPU seconds and the peer's.
"""

import io
import random
import sys
import timeit
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import chess
import chess.engine
import chess.pgn
import destrier
import numpy as np
import pandas as pd
from python_peers import best_of

MIDDLE_GAME = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Na5 Bc2 c5 d4 Qc7"

# Each call of ours that has a namesake in python-chess, with the arguments for each.
CALLS = {
    "piece_at": ("'e4'", "28"),
    "attackers": ("'white', 'd4'", "True, 27"),
    "piece_map": ("", ""),
    "attacks": ("'c2'", "10"),
    "checkers": ("", ""),
    "epd": ("", ""),
    "fen": ("", ""),
    "gives_check": ("move", "move"),
    "has_castling_rights": ("'white'", "True"),
    "is_attacked_by": ("'white', 'd4'", "True, 27"),
    "is_capture": ("move", "move"),
    "is_check": ("", ""),
    "is_checkmate": ("", ""),
    "is_game_over": ("", ""),
    "is_insufficient_material": ("", ""),
    "is_legal": ("move", "move"),
    "is_pinned": ("'white', 'f2'", "True, 13"),
    "is_repetition": ("3", "3"),
    "is_stalemate": ("", ""),
    "is_valid": ("", ""),
    "king": ("'white'", "True"),
    "mirror": ("", ""),
    "parse_san": ("'dxe5'", "'dxe5'"),
    "parse_uci": ("'d4e5'", "'d4e5'"),
    "peek": ("", ""),
    "pieces": ("'P', 'white'", "1, True"),
    "copy": ("", ""),
    "root": ("", ""),
    "san": ("move", "move"),
}


def generated_games(count: int) -> str:
    """Random games with a clock and an eval at each move, and some comments and variations."""
    rng, games = random.Random(1), []
    for _ in range(count):
        game, board = chess.pgn.Game(), chess.Board()
        node: Any = game
        while board.ply() < 80 and (legal := list(board.legal_moves)):
            parent, node = node, node.add_variation(rng.choice(legal))
            if rng.random() < 0.1:
                node.comment = "Inaccuracy. Another move was best."
                node.nags.add(6)
                parent.add_variation(rng.choice(legal))
            score = chess.engine.Cp(rng.randrange(-300, 300))
            node.set_eval(chess.engine.PovScore(score, chess.WHITE))
            node.set_clock(rng.randrange(180))
            board.push(node.move)
        games.append(f"{game}\n\n")
    return "".join(games)


def their_games(text: str) -> Iterator[Any]:
    file = io.StringIO(text)
    return iter(lambda: chess.pgn.read_game(file), None)


def their_boards(text: str) -> Iterator[Any]:
    for game in their_games(text):
        board = game.board()
        for move in game.mainline_moves():
            board.push(move)
            yield board


def our_games(text: str) -> Iterator[Any]:
    yield from destrier.read_pgn(io.StringIO(text))


def compare(
    name: str, ours: Callable[[], Any], theirs: Callable[[], Any], agree: Callable[[Any, Any], Any]
) -> None:
    # They take turns, so that a slow spell of the machine falls on both.
    our_time = their_time = float("inf")
    for _ in range(4):
        (our_round, found), (their_round, expected) = best_of(3, ours), best_of(1, theirs)
        our_time, their_time = min(our_time, our_round), min(their_time, their_round)
    assert agree(found, expected), name
    print(name, our_time, their_time)


def calls() -> None:
    game, board = destrier.Game(moves=MIDDLE_GAME), chess.Board()
    for san in MIDDLE_GAME.split():
        board.push_san(san)
    assert game.fen() == board.fen()

    def timed(on: Any, name: str, arguments: str) -> tuple[float, Any]:
        call, names = f"on.{name}({arguments})", {"on": on, "move": on.parse_san("dxe5")}
        seconds = min(timeit.repeat(call, globals=names, number=2000)) / 2000
        return seconds, comparable(name, eval(call, names))

    for name, (ours, theirs) in CALLS.items():
        (our_time, found), (their_time, expected) = (
            timed(game, name, ours),
            timed(board, name, theirs),
        )
        assert found == expected, (name, found, expected)
        print("call", name, our_time, their_time)


def comparable(call: str, answer: Any) -> Any:
    """An answer of either package, in a form that both share."""

    def square(item: Any) -> Any:
        return chess.square_name(item) if isinstance(item, int) else getattr(item, "square", item)

    if isinstance(answer, dict):
        return {square(place): piece.symbol() for place, piece in answer.items()}
    if isinstance(answer, list | chess.SquareSet):
        return sorted(map(square, answer))
    for method in ("fen", "uci", "symbol"):
        if hasattr(answer, method):
            return getattr(answer, method)()
    return square(answer) if call == "king" else answer


def planes(text: str) -> None:
    def theirs() -> Any:
        # The quickest way that python-chess allows: its bitboards, unpacked all at once.
        kinds = [(kind, color) for color in chess.COLORS for kind in chess.PIECE_TYPES]
        masks = [[board.pieces_mask(*kind) for kind in kinds] for board in their_boards(text)]
        ranks = np.array(masks, ">u8").view(np.uint8)
        return np.unpackbits(ranks, bitorder="little").reshape(-1, 12, 8, 8)

    def ours() -> Any:
        return np.concatenate([record.game().all_planes()[1:] for record in our_games(text)])

    compare("planes", ours, theirs, np.array_equal)


def tactics(text: str) -> None:
    def our_positions() -> Iterator[Any]:
        return (after for record in our_games(text) for _, _, after in record.game().steps())

    def our_hanging() -> int:
        other = {"white": "black", "black": "white"}
        return sum(
            position.is_attacked_by(other[piece.side], square)
            and not position.is_attacked_by(piece.side, square)
            for position in our_positions()
            for square, piece in position.piece_map().items()
        )

    def their_hanging() -> Any:
        return sum(
            board.is_attacked_by(not piece.color, square)
            and not board.is_attacked_by(piece.color, square)
            for board in their_boards(text)
            for square, piece in board.piece_map().items()
        )

    def our_pins() -> int:
        return sum(len(at.pins("white") + at.pins("black")) for at in our_positions())

    def their_pins() -> Any:
        return sum(
            board.is_pinned(color, square)
            for board in their_boards(text)
            for color in chess.COLORS
            for square in chess.scan_forward(board.occupied_co[color])
        )

    compare("hanging", our_hanging, their_hanging, int.__eq__)
    compare("pins", our_pins, their_pins, int.__eq__)


def frame(text: str) -> None:
    columns = ["san", "fen", "clock"]

    def theirs() -> Any:
        rows = []
        for game in their_games(text):
            board = game.board()
            rows += [
                (board.san_and_push(it.move), board.fen(), it.clock()) for it in game.mainline()
            ]
        return pd.DataFrame(rows, columns=columns).astype({"clock": float})

    def ours() -> Any:
        return pd.DataFrame(destrier.ply_columns(our_games(text), columns))

    compare("frame", ours, theirs, pd.DataFrame.equals)


def rewriting(text: str) -> None:
    def agree(found: str, expected: str) -> bool:
        return [it.tree() for it in our_games(found)] == [it.tree() for it in our_games(expected)]

    compare(
        "rewrite",
        lambda: "\n".join(str(record.tree()) for record in our_games(text)),
        lambda: "\n\n".join(map(str, their_games(text))),
        agree,
    )


if __name__ == "__main__":
    files = [Path(name).read_text("utf-8") for name in sys.argv[1:]]
    annotated = generated_games(100)
    calls()
    for script in planes, tactics, frame:
        script("\n\n".join(files) or annotated)
    rewriting(annotated)
