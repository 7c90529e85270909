"""Plain values that the methods return."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

if TYPE_CHECKING:
    from ._native import Piece

Side: TypeAlias = Literal["white", "black"]
Square: TypeAlias = str | tuple[int, int]


@dataclass(frozen=True)
class Value:
    def __reduce__(self) -> tuple[Any, ...]:
        from ._pickling import reduced

        return reduced(type(self).__name__, *(getattr(self, f.name) for f in fields(self)))


@dataclass(frozen=True)
class Step(Value):
    """One direction of a piece: the jump `offset`, up to `range` times, or without limit if None.

    `gait` is "leap", "lame", "cannon", "grasshopper", "bent", "crooked" or "circular". With
    `first_move`, it is allowed only as a pawn's double step is. A bent step makes other jumps
    `before` or `after` its own; for a crooked or circular one, `after` has the second jump.
    """

    offset: tuple[int, int]
    range: int | None
    gait: str
    first_move: bool
    before: tuple[tuple[int, int], ...] = ()
    after: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class PieceType(Value):
    """One kind of piece in a variant. `piece` moves as White's does.

    `local_name` is what its players call it: xiangqi's "rook" is the "chariot".
    """

    letter: str
    name: str
    piece: Piece
    royal: bool
    local_name: str = field(default="", compare=False)


@dataclass(frozen=True)
class PlacedPiece(Value):
    """A piece on a square."""

    square: str
    side: Side
    name: str
    letter: str

    def symbol(self) -> str:
        """Its letter in a FEN: a capital for White."""
        return self.letter if self.side == "white" else self.letter.lower()


@dataclass(frozen=True, repr=False)
class Move(Value):
    """A move. For castling, `to_square` is where the king lands.

    `kind` is "quiet", "capture", "double-step", "en-passant", "castling", "promotion",
    "promotion-capture", "demotion", "demotion-capture", "drop", "pass" or "null". In a drop both
    squares are the same. `gated` is the piece that enters from the hand with the move, and `wall`
    the square on which it places a wall or the duck.
    """

    _uci: str
    from_square: str
    to_square: str
    side: Side
    piece: str
    kind: str
    promotion: str | None
    gated: PlacedPiece | None = None
    wall: str | None = None

    def uci(self) -> str:
        """The move as `g1f3`."""
        return self._uci

    def __str__(self) -> str:
        return self._uci

    def __repr__(self) -> str:
        return f"<Move {self._uci}: {self.side} {self.piece}, {self.kind}>"


@dataclass(frozen=True)
class Outcome(Value):
    """How a game has ended. `termination` is a word such as "checkmate" or "stalemate"."""

    termination: str
    winner: Side | None

    def result(self) -> str:
        """The score: 1-0, 0-1 or 1/2-1/2."""
        return {"white": "1-0", "black": "0-1", None: "1/2-1/2"}[self.winner]


@dataclass(frozen=True)
class Pin(Value):
    """If `pinned` were lifted off the board, `pinner` would attack `king`."""

    pinned: PlacedPiece
    pinner: PlacedPiece
    king: PlacedPiece


@dataclass(frozen=True)
class Eval(Value):
    """White's advantage in `pawns`, or the moves to `mate`, which are negative if Black mates."""

    pawns: float | None = None
    mate: int | None = None
    depth: int | None = None


@dataclass(frozen=True)
class Arrow(Value):
    """An arrow in a comment, or a marked square if `head` is `tail`.

    `color` is "green", "red", "yellow" or "blue".
    """

    tail: str
    head: str
    color: str = "green"


@dataclass(frozen=True)
class PieceMove(Value):
    """One move of a piece's history, with the squares that it passed. Plies count from 1.

    `side` is whose the piece was then. It changes sides by way of a hand.
    """

    ply: int
    from_square: str
    to_square: str
    traversed: tuple[str, ...]
    kind: str
    promotion: str | None
    side: Side | None = field(default=None, compare=False)


@dataclass(frozen=True)
class PieceHistory(Value):
    """One piece through a game. `current` is None once it is captured, at the ply `captured_at`.

    With drops it can come back: `captured_plies` has every such ply. `holder` has it in hand now.
    """

    origin: PlacedPiece
    current: PlacedPiece | None
    captured_at: int | None
    moves: tuple[PieceMove, ...]
    captured_plies: tuple[int, ...] = field(default=(), compare=False)
    holder: Side | None = None


@dataclass(frozen=True)
class Summary(Value):
    """How many squares lie at each distance, from `first` up, and how many free ones at none."""

    first: int | None
    counts: tuple[int, ...]
    unreachable: int


@dataclass(frozen=True)
class WalkCount(Value):
    """How many walks have `length` moves, and on how many different squares they end."""

    length: int
    count: int
    ends: int


@dataclass(frozen=True)
class Facts(Value):
    """A piece on a whole board. `moves` and `connected_pairs` are ordered pairs of free squares.

    `components` are strongly connected. The distances are those of the pairs that have a route.
    """

    squares: int
    moves: int
    mobility: float
    components: int
    diameter: int
    connected_pairs: int
    total_distance: int
    mean_distance: float
