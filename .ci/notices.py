"""Writes each product's THIRD-PARTY.txt from the licence files of the crates that link into it.

Usage: python3 .ci/notices.py [--check]    With --check it fails if a file is out of date.
"""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent

NATIVE = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]

# Each product's folder, its crate, and the targets that it is built for.
PRODUCTS = [
    ("crates/destrier-cli", "destrier-cli", NATIVE),
    ("python", "destrier-python", NATIVE),
    ("js", "destrier-js", ["wasm32-unknown-unknown"]),
]

HEADING = """Destrier is built with the crates below, and with Rust's standard library, which is under
MIT OR Apache-2.0, copyright The Rust Project Developers. Where a crate offers the MIT licence among
others, that one is given. This file is written by .ci/notices.py.
"""


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, text=True)


def linked(crate: str, targets: list[str]) -> set[tuple[str, ...]]:
    """The name and the version of each crate whose code can be in the product."""
    options = ["--all-features", "--edges", "normal,no-proc-macro", "--prefix", "none"]
    options += [f"--target={target}" for target in targets]
    tree = cargo("tree", "--quiet", "--package", crate, *options)
    return {tuple(line.split()[:2]) for line in tree.splitlines()}


def licence_files(folder: Path, licence: str) -> list[Path]:
    def named(*starts: str) -> list[Path]:
        files = (path for path in sorted(folder.iterdir()) if path.is_file())
        return [path for path in files if path.name.upper().startswith(starts)]

    own = named("LICENSE", "LICENCE", "COPYING", "COPYRIGHT")
    mit = [path for path in own if "MIT" in path.name.upper()]
    has_choice = "AND" not in licence
    # A crate that holds a library in C has that one's licence in its folder.
    return (mit if mit and has_choice else own) + named("NOTICE") + sorted(folder.glob("*/LICENSE"))


def notices(crate: str, targets: list[str]) -> str:
    wanted = linked(crate, targets)
    packages = json.loads(cargo("metadata", "--format-version", "1", "--all-features"))["packages"]
    users: dict[str, list[str]] = {}
    for package in sorted(packages, key=lambda package: (package["name"], package["version"])):
        name, version, licence = package["name"], package["version"], package["license"]
        if package["source"] is None or (name, f"v{version}") not in wanted:
            continue
        files = licence_files(Path(package["manifest_path"]).parent, licence)
        if not files:
            sys.exit(f"the crate {name} has no licence file")
        for text in (path.read_text(encoding="utf-8") for path in files):
            tidy = "\n".join(line.rstrip() for line in text.strip().splitlines())
            users.setdefault(tidy, []).append(f"{name} {version} ({licence})")
    rule = "-" * 100
    parts = ("\n".join([rule, *names, rule, "", text, ""]) for text, names in users.items())
    return "\n".join([HEADING, *parts])


def main() -> None:
    for folder, crate, targets in PRODUCTS:
        path, text = ROOT / folder / "THIRD-PARTY.txt", notices(crate, targets)
        if sys.argv[1:] != ["--check"]:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            sys.exit(f"{folder}/THIRD-PARTY.txt is out of date: run python3 .ci/notices.py")


if __name__ == "__main__":
    main()
