"""Tries each limit that the docs state from both sides, with 2 GB of memory, and times each try.

Usage: limits.py [WORD...]    After `cargo build --release`. The words choose limits by their names.
It fails unless the question at a limit is answered, and the one past it is refused.
"""

import os
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DESTRIER = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release/destrier"
MEMORY = 2_000_000_000
MIB = 2**20


@dataclass
class Limit:
    """`command` has `{}` for a number, and reads `text` of that number as its standard input."""

    name: str
    command: str
    within: int
    past: int
    text: Callable[[int], str] = lambda _: ""
    argument: Callable[[int], str] = str


def exactly(
    name: str,
    command: str,
    most: int,
    text: Callable[[int], str] = lambda _: "",
    argument: Callable[[int], str] = str,
) -> Limit:
    return Limit(name, command, most, most + 1, text, argument)


def board(files: int) -> str:
    return f"[own]\nmaxFile = {files}\nking = k\nstartFen = " + "/".join([str(files)] * 8) + " w\n"


def ancestors(count: int) -> str:
    children = "".join(f"[v{number + 1}:v{number}]\n" for number in range(count - 1))
    return f"[v0]\nking = k\nstartFen = k7/8/8/8/8/8/8/K7 w\n{children}[own:v{count - 1}]\n"


def piece_types(count: int) -> str:
    # Chess has six, and these twenty take the other letters.
    letters = "acdefghijlmostuvwxyz"
    pieces = "".join(f"customPiece{i + 1} = {letter}:W\n" for i, letter in enumerate(letters))
    forms = " ".join(f"{letter}:q" for letter in letters[: count - 26])
    return f"[own:chess]\n{pieces}promotedPieceType = {forms}\n"


def padded(start: str, end: str) -> Callable[[int], str]:
    return lambda length: start + "x" * (length - len(start) - len(end)) + end


OWN = "show --variants - --variant own"
FAR = "--board infinite"
LIMITS = [
    exactly("coordinates", f"distance 0,0 {{}},1 {FAR}", 10**18),
    exactly("board side", "distance 1,1 2,3 --board {}", 10**18),
    exactly("leap", f"distance 0,0 1,0 {FAR} --piece ({{}},1)", 10**9),
    exactly("range", "distance a1 h8 --piece R{}", 10**9),
    exactly("closed form", f"distance 0,0 5000000000,77 {FAR} --piece W({{}},1)", 16),
    exactly("map", "map 1,1 --board 16384x{} --block 5,5 --summary", 16384),
    exactly("grid", "distance 1,1 2,3 --grid -", 16384, lambda n: ("." * 16384 + "\n") * n),
    exactly("blocked squares", f"distance 0,0 -1,-2 {FAR} --block 1,1:2048,{{}}", 2048),
    exactly("listed route", f"route 0,0 {{}},0 {FAR} --piece W", 10**6),
    exactly("exact count", f"route 0,0 {{}},0 {FAR} --piece W --count", 10**6),
    exactly("modulus", "route a1 h8 --count --mod {}", 2**63),
    exactly("count with a modulus", f"route 0,0 {{}},0 {FAR} --piece W --count --mod 7", 10**8),
    Limit("laps", "distance 1,1 2,2 --piece B --wrap both --board 3x{}", 1_000_000, 4_000_000),
    exactly("stops", "route 1,2 --board 30 --via 1,1:{},1", 20),
    exactly("neighbours", "neighbors 1,1 --piece R --board 1x{}", 2**24 + 1),
    exactly("summary", "map 1,1 --piece W --board 1x{} --summary", 2**25),
    exactly("drawn leap", "pieces ({},1)", 40),
    exactly("perft", "perft {} --moves 'f3 e5 g4 Qh4'", 100),
    exactly("Betza", "distance a1 h8 --piece {}", 1024, argument=lambda n: "N" + "e" * (n - 1)),
    exactly("FEN", "show --fen {}", 4096, argument=padded("k7/8/8/8/8/8/8/K7 w - - id ", ";")),
    Limit(
        "batch row",
        "distance --batch -",
        MIB - 1,
        MIB + 1,
        lambda n: "from,to,c\n" + padded("a1,b3,", "")(n) + "\n",
    ),
    Limit("game", "replay -", 16 * MIB - 8, 16 * MIB + 2**17, padded("1. e4 {", "} *")),
    exactly("variations", "pgn -", 1000, lambda n: "1. e4 " + "(1. d4 " * n + ")" * n + " *"),
    exactly("variants.ini", OWN, 16 * MIB, padded("[own:chess]\n#", "\n")),
    exactly("files of a variant", OWN, 26, board),
    exactly("types of piece", OWN, 32, piece_types),
    exactly("ancestors", OWN, 100, ancestors),
    exactly(
        "hand",
        "show --variant crazyhouse --fen {}",
        255,
        argument=lambda n: f"k7/8/8/8/8/8/8/K7[{'Q' * n}] w",
    ),
    Limit("walks", "walks 500,500 --board 1000 --mod 1000000007 --length {}", 10**4, 10**5),
    Limit(
        "ends of walks", f"walks 0,0 {FAR} --piece K --mod 7 -o ends.png --length {{}}", 1023, 1024
    ),
    exactly("knight's tour", "tour --board 8192x{}", 8192),
    exactly("search for a tour", "tour --piece W --board 2048x{}", 2048),
    Limit("count of tours", "tour --count --piece Q --board {}", 5, 6),
    Limit("graph", "graph --board {}", 500, 600),
    Limit("picture of all moves", "graph --edges -o moves.svg --board {}", 355, 356),
    exactly("picture of a map", "map 1,1 -o map.png --board 8x{}", 65536),
    exactly("picture of a tour", "tour -o tour.svg --board 1000x{}", 1000),
]


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))


def attempt(limit: Limit, number: int, folder: str) -> tuple[int, float, str]:
    """The exit status, the seconds, and the first line of any error."""
    words = [word.replace("{}", limit.argument(number)) for word in shlex.split(limit.command)]
    text = limit.text(number).encode()
    start = time.perf_counter()
    run = subprocess.run(
        [DESTRIER, *words],
        input=text,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        cwd=folder,
        preexec_fn=cap_memory,
        check=False,
    )
    return run.returncode, time.perf_counter() - start, run.stderr.decode().partition("\n")[0]


def main() -> int:
    for word in sys.argv[1:]:
        if not any(word in limit.name for limit in LIMITS):
            sys.exit(f"no limit has '{word}' in its name")
    failures = 0
    print("| Limit | Answered in | Refused in | Refusal |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for limit in LIMITS:
            if sys.argv[1:] and not any(word in limit.name for word in sys.argv[1:]):
                continue
            status, answered_in, surprise = attempt(limit, limit.within, folder)
            status_past, refused_in, refusal = attempt(limit, limit.past, folder)
            if (status, status_past) != (0, 2):
                failures += 1
                refusal = f"**exits {status} and {status_past}** {surprise[:100]} / {refusal}"
            times = f"{answered_in:.2f} s | {refused_in:.2f} s"
            print(f"| {limit.name} | {times} | {refusal[:200]} |", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
