"""The format of pickles.

A pickle names `restore`, the format's version, a kind, and a state of plain values. Every later
release must open it: keep this module's name and `restore`, and add a table for each new version.
"""

import warnings
from collections.abc import Callable
from typing import Any

from . import _values
from ._errors import DestrierWarning, UnsupportedError
from ._native import (
    Board,
    Catalog,
    Game,
    Graph,
    Navigator,
    Piece,
    Planner,
    Position,
    Variant,
    _record,
)

VERSION = 1


def _board_from_bits(width: int, height: int, bits: bytes) -> Board:
    import numpy as np

    cells = np.unpackbits(np.frombuffer(bits, np.uint8))[: width * height]
    return Board.from_mask(cells.reshape(height, width))


_VERSION_1: dict[str, Callable[..., object]] = {
    "Arrow": _values.Arrow,
    "Board": Board,
    "Board.bits": _board_from_bits,
    "Board.marked": lambda board, marks: Board(board, marks=marks),
    "Board.wrapped": lambda board, wrap: Board(board, wrap=wrap),
    "Catalog": Catalog,
    "DistanceMap": lambda maker, start, window, most: maker.map(
        start, window=window, max_distance=most
    ),
    "Eval": _values.Eval,
    "Facts": _values.Facts,
    "Game": lambda fen, variant, moves: Game(fen, variant=variant, moves=moves),
    "GameTree": lambda pgn, variant: _record(pgn, (1, 1), variant, None, None).tree(),
    "Graph": Graph,
    "Move": _values.Move,
    "Navigator": Navigator,
    "Outcome": _values.Outcome,
    # A piece that never moves has no Betza. A lone `e` makes one.
    "Piece": lambda betza: Piece(betza or "e"),
    "PieceHistory": _values.PieceHistory,
    "PieceMove": _values.PieceMove,
    "PieceType": _values.PieceType,
    "Pin": _values.Pin,
    "PlacedPiece": _values.PlacedPiece,
    "Planner": lambda position, safe: Planner(position, safe=safe),
    "Position": lambda fen, variant: Position(fen, variant=variant),
    "Record": _record,
    "Step": _values.Step,
    "Summary": _values.Summary,
    "Variant": lambda name, ini, chess960: Variant(name, ini=ini, chess960=chess960),
    "WalkCount": _values.WalkCount,
}


def reduced(kind: str, *state: object) -> tuple[Any, ...]:
    return restore, (VERSION, kind, *state)


def restore(version: int, kind: str, *state: object) -> object:
    if version != 1 or kind not in _VERSION_1:
        raise UnsupportedError(
            f"this pickle of {kind} is in format {version}, from a later Destrier: upgrade"
        )
    # Whatever was suspect was warned of when the object was first made.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DestrierWarning)
        return _VERSION_1[kind](*state)
