"""The tags of a game tree as a mapping."""

from __future__ import annotations

from collections.abc import Iterator, MutableMapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._native import GameTree


class Headers(MutableMapping[str, str]):
    """A view: what is set here changes the tree. The seven usual tags are always there."""

    def __init__(self, tree: GameTree) -> None:
        self._tree = tree

    def __getitem__(self, name: str) -> str:
        return self._tree._tags()[name]

    def __setitem__(self, name: str, value: str) -> None:
        self._tree._set_tag(name, value)

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self._tree._remove_tag(name)

    def clear(self) -> None:
        for name in set(self) - {"FEN", "SetUp", "Variant"}:
            del self[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tree._tags())

    def __len__(self) -> int:
        return len(self._tree._tags())

    def __repr__(self) -> str:
        return f"Headers({self._tree._tags()!r})"
