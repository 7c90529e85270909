"""Lists in which `in` also finds an item by its text."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._errors import DestrierError
from ._values import Move, PlacedPiece

if TYPE_CHECKING:
    from ._native import Position


class Moves(list[Move]):
    """Moves of one position. `in` takes a `Move`, its text, or a move of python-chess."""

    __slots__ = ("_position",)
    _position: Position

    def __contains__(self, move: Any) -> bool:
        try:
            uci = self._position.parse_move(move if isinstance(move, str) else move.uci()).uci()
        except (AttributeError, DestrierError):
            return False
        return uci in [other._uci for other in self]

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class Pieces(list[PlacedPiece]):
    """Pieces of one position. `in` takes a `PlacedPiece` or its square."""

    __slots__ = ()

    def __contains__(self, piece: object) -> bool:
        if isinstance(piece, str):
            return piece.lower() in [other.square for other in self]
        return super().__contains__(piece)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)
