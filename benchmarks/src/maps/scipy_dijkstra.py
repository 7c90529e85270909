"""Times SciPy's dijkstra on the board of a knight's map, and checks the map against it."""

import math
import sys
import time

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

BLOCKED = -2
LEAPS = [(a * p, b * q) for p, q in ((1, 2), (2, 1)) for a in (1, -1) for b in (1, -1)]


def main(path: str) -> None:
    ours = np.fromfile(path, dtype="<i2")
    side = math.isqrt(ours.size)
    free = (ours != BLOCKED).reshape(side, side)
    padded = np.pad(free, 2)
    edges = np.stack(
        [(free & padded[2 + dy :, 2 + dx :][:side, :side]).ravel() for dx, dy in LEAPS], axis=1
    )
    steps = np.array([dy * side + dx for dx, dy in LEAPS], dtype=np.int32)
    targets = (np.arange(ours.size, dtype=np.int32)[:, None] + steps)[edges]
    starts = np.concatenate([[0], edges.sum(axis=1).cumsum()]).astype(np.int32)
    graph = csr_matrix((np.ones(targets.size), targets, starts), shape=(ours.size, ours.size))
    origin = int(np.flatnonzero(ours == 0)[0])

    began = time.process_time()
    theirs = dijkstra(graph, indices=origin)
    seconds = time.process_time() - began

    if not np.array_equal(np.where(ours < 0, np.inf, ours), theirs):
        sys.exit("the maps differ")
    print(seconds)


if __name__ == "__main__":
    main(sys.argv[1])
