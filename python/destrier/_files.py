"""Paths and open files as one kind of source."""

import io
import os
import weakref
from typing import IO, TypeAlias

FileLike: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]


class Source:
    """The bytes of a file. One that is opened here is closed when this is dropped."""

    def __init__(self, source: FileLike) -> None:
        self._rest = io.BytesIO()
        self._file: IO[bytes] | IO[str]
        if isinstance(source, str | os.PathLike):
            self._file = open(source, "rb")  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        elif hasattr(source, "read"):
            self._file = source
        else:
            raise TypeError(f"expected a path or an open file, not {type(source).__name__}")

    def read(self, size: int) -> bytes:
        if rest := self._rest.read(size):
            return rest
        chunk = self._file.read(size)
        self._rest = io.BytesIO(
            chunk.encode(errors="surrogateescape") if isinstance(chunk, str) else chunk
        )
        return self._rest.read(size)
