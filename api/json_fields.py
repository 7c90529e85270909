"""Prints each field of the command line's JSON, with each type that it takes, one a line.

Usage: json_fields.py DESTRIER, from the top of the project.
"""

import json
import shlex
import subprocess
import sys
from collections.abc import Iterator

PROMOTION = "--fen '4k3/P7/8/8/8/8/8/4K3 w'"
DROP = "--variant crazyhouse --moves 'e4 d5 exd5 Qxd5 P@e4'"
DOUBTFUL = "--variants api/doubtful.ini"

# Each form of answer, with arguments that between them bring out every field, and every null.
SAMPLES = {
    "attackers": ["f3"],
    "color": ["a1"],
    "control": [""],
    "distance": ["g2 a8", "a1 a2 --piece bishop"],
    "distance --batch": ["docs/samples/queries.csv", "-"],
    "distance --explain": ["g2 a8", "a1 a2 --piece bishop"],
    "graph": [""],
    "graph --edges": ["--board 3"],
    "history": [
        "e4 --moves e4",
        "d7 --origin --moves 'e4 d5 exd5'",
        f"a8 {PROMOTION} --moves a8=Q",
        f"e4 {DROP}",
        f"e2 --origin {DROP}",
    ],
    "map": ["a1 --piece bishop", "a1 h8"],
    "map --summary": ["a1", "a1 h8", "a1 --piece bishop --window a2:a2"],
    "moves": [PROMOTION, "g1 --variant seirawan", "e2 --variant duck", "--notation uci"],
    "neighbors": ["a1"],
    "perft": ["1"],
    "perft --divide": ["1"],
    "pgn": ["docs/samples/games.pgn"],
    "pieces": ["", "archbishop"],
    "replay": ["docs/samples/games.pgn"],
    "replay --plies": ["docs/samples/annotated.pgn --notation uci"],
    "route": ["g2 a8", "a1 a2 --piece bishop"],
    "route --all": ["g2 a8", "a1 a2 --piece bishop"],
    "route --count": ["g2 a8", "g2 a8 --mod 7", "a1 a2 --piece bishop"],
    "route --explain": ["g2 a8", "a1 a2 --piece bishop"],
    "route --runs": ["g2 a8", "a1 a2 --piece bishop"],
    "route a1 --via": ["c5", "c5 --runs", "a2 --piece bishop", "a2 --piece bishop --runs"],
    "route a1 h8 --via": ["b3"],
    "show": ["", "--variant seirawan", "--moves 'f3 e5 g4 Qh4'", DROP, "--variant shogi"],
    "tour": ["", "--board 4"],
    "tour --count": ["--board 4"],
    "variants": ["", "xiangqi", DOUBTFUL, f"doubtful {DOUBTFUL}"],
    "walks": ["a1 --length 2", "a1 a1 --length 2 --each", "a1 --length 2 --mod 7"],
}

# The standard input of every sample: a batch with a row that cannot be read.
BATCH = "from,to\na1,b3\na1,?\n"

# Objects whose keys come from the user's input, and are no promise.
FREE_KEYS = {".columns", ".divide", ".hands.black", ".hands.white", ".tags"}

TYPES = {
    bool: "boolean",
    dict: "object",
    float: "number",
    int: "integer",
    list: "array",
    str: "string",
    type(None): "null",
}


def fields(path: str, value: object) -> Iterator[str]:
    yield f"{path or '.'}: {TYPES[type(value)]}"
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from fields(f"{path}.{'*' if path in FREE_KEYS else key}", inner)
    elif isinstance(value, list):
        for inner in value:
            yield from fields(f"{path}[]", inner)


def main() -> None:
    for form, samples in SAMPLES.items():
        for arguments in samples:
            command = [sys.argv[1], *shlex.split(f"{form} {arguments} --json")]
            # The batch with a bad row answers and then fails, so the status is no guide.
            run = subprocess.run(command, input=BATCH, capture_output=True, text=True, check=False)
            if not run.stdout:
                sys.exit(f"{shlex.join(command)} gave no answer:\n{run.stderr}")
            for line in run.stdout.splitlines():
                for field in fields("", json.loads(line)):
                    print(form, field)


if __name__ == "__main__":
    main()
