"""Prints the tables of docs/performance.md: the median of some runs, and the range of its ratio.

Usage: medians.py RUN..., where each file is the output of benchmarks/run for the same suites.
"""

import sys
from pathlib import Path


def cells(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("|")[1:-1]]


def figure(row: list[str]) -> str:
    """The ratio, or for a row about memory, the amount."""
    return row[4].split("\N{MULTIPLICATION SIGN}")[0] or row[2].split()[0]


def merged(lines: tuple[str, ...]) -> str:
    """One line of the tables, from that line of each run."""
    if not lines[0].startswith("| "):
        return lines[0]
    rows = [cells(line) for line in lines]
    if rows[0][0] == "Work":
        return lines[0].replace("Target", "Range")
    rows.sort(key=lambda row: float(figure(row)))
    spread = f"{figure(rows[0])}\N{EN DASH}{figure(rows[-1])}"
    return "| " + " | ".join([*rows[len(rows) // 2][:5], spread]) + " |"


def main() -> None:
    runs = [Path(name).read_text(encoding="utf-8").splitlines() for name in sys.argv[1:]]
    for lines in zip(*runs, strict=True):
        print(merged(lines))


if __name__ == "__main__":
    main()
