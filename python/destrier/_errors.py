"""Exceptions and warnings."""


class DestrierError(ValueError):
    """Bad input, or a question past a limit."""

    line: int | None = None
    """The line of the file at fault, counted from 1."""


class ParseError(DestrierError):
    """Text that cannot be read: a square, Betza, a FEN, a file."""


class InvalidMoveError(ParseError):
    """Text that is no move in any position."""


class IllegalMoveError(DestrierError):
    """A well-formed move that the position does not allow."""


class AmbiguousMoveError(DestrierError):
    """A move that could mean several legal ones."""


class OffBoardError(DestrierError):
    """A square outside the board."""


class UnknownNameError(DestrierError):
    """A name that is not a known piece or variant."""


class UnsupportedError(DestrierError):
    """A rule or a feature that Destrier does not have."""


class LimitError(DestrierError):
    """A question past one of the stated limits."""


class DestrierWarning(UserWarning):
    """Something in the input that was repaired, skipped or is suspect."""
