"""Checks the values that users draw on a board, and brings them to the form that Rust reads."""

from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import DestrierError, LimitError

_MAX_VALUES = 1 << 22


def split_values(
    given: Any,
) -> tuple[list[Any] | None, NDArray[np.float64], list[bytes | None] | None]:
    """The squares of a mapping, the values as rows of floats, and their bytes if they are counts.

    Counts are whole numbers that are not negative. They stay exact at any size.
    """
    squares = None
    if isinstance(given, Mapping):
        squares, given = list(given), np.array([list(given.values())], object)
    array = np.ma.asanyarray(given)
    if array.ndim != 2:
        raise DestrierError("values are a dict from squares to numbers, or an array with two axes")
    if array.size > _MAX_VALUES:
        raise LimitError("the values are past the limit of 2^22 squares for a diagram")
    if array.dtype.kind == "f":
        return squares, array.astype(np.float64).filled(np.nan), None
    cells = array.ravel().tolist()
    kinds = set(map(type, cells)) - {type(None)}
    for kind in kinds:
        if not issubclass(kind, Real | np.bool_):
            raise DestrierError(f"values are numbers, not {kind.__name__}")
    if all(issubclass(kind, Integral) for kind in kinds) and all((n or 0) >= 0 for n in cells):
        counts = [None if n is None else _bytes(int(n)) for n in cells]
        return squares, np.zeros(array.shape), counts
    try:
        return squares, np.array(cells, np.float64).reshape(array.shape), None
    except OverflowError:
        raise LimitError("among fractions or negative values, a number is too large") from None


def _bytes(count: int) -> bytes:
    return count.to_bytes(count.bit_length() // 8 + 1, "little")
