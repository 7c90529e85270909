"""Prints the public surface of the JavaScript package from its generated types, a fact a line.

Each parameter, field and member of a union has its own line, so that adding one removes none.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

DIST = Path(__file__).parent.parent / "js" / "dist"


def top_level(text: str) -> Iterator[tuple[int, str]]:
    """Each character outside all brackets, and each outermost bracket, with its place."""
    depth = 0
    for place, character in enumerate(text.replace("=>", "==")):
        depth -= character in ")]}>"
        if depth == 0:
            yield place, character
        depth += character in "([{<"


def split(text: str, separator: str) -> list[str]:
    cuts = [-1, *(at for at, found in top_level(text) if found == separator), len(text)]
    parts = (text[start + 1 : end].strip() for start, end in pairwise(cuts))
    return [part for part in parts if part]


def find(text: str, wanted: str) -> int:
    return next((at for at, found in top_level(text) if found == wanted), -1)


def of_type(subject: str, written: str) -> Iterator[str]:
    is_conditional = find(written, "?") >= 0
    for member in [written] if is_conditional else split(written, "|"):
        if member.startswith("{") and find(member, "}") == len(member) - 1:
            yield from of_members(subject, member[1:-1])
        else:
            yield f"{subject}: {member}"


def of_function(name: str, signature: str) -> Iterator[str]:
    start, end = find(signature, "("), find(signature, ")")
    parameters = [split(each, ":") for each in split(signature[start + 1 : end], ",")]
    needed = sum(not label.endswith("?") for label, *_ in parameters)
    for count in range(needed, len(parameters) + 1):
        yield f"{name}{signature[:start]} takes {count}"
    for number, (_, written) in enumerate(parameters, 1):
        yield from of_type(f"{name} parameter {number}", written)
    yield from of_type(f"{name} returns", signature[end + 1 :].lstrip(": "))


def of_members(owner: str, body: str) -> Iterator[str]:
    for member in split(body, ";"):
        if member.startswith("private "):
            continue
        head = re.match(r"((?:static |get |set |readonly )*(?:\w+|\[.*?\])\??)(.*)", member)
        assert head, member
        name, rest = f"{owner}.{head[1]}", head[2]
        is_field = rest.startswith(":")
        yield from of_type(name, rest[1:].strip()) if is_field else of_function(name, rest)


def of_declaration(kind: str, name: str, rest: str) -> Iterator[str]:
    yield f"{name} is a {kind}"
    if kind == "function":
        yield from of_function(name, split(rest, ";")[0])
    elif kind == "type":
        yield from of_type(name, split(rest[find(rest, "=") + 1 :], ";")[0])
    else:
        start, end = find(rest, "{"), find(rest, "}")
        yield f"{name}{rest[:start]}".strip()
        yield from of_members(name, rest[start + 1 : end])


def declarations(path: Path) -> str:
    return " ".join(re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.DOTALL).split())


def main() -> None:
    index = declarations(DIST / "index.d.ts")
    for names, module in re.findall(r'export (?:type )?\{(.*?)\} from "(.*?)\.js"', index):
        text = declarations(DIST / f"{module}.d.ts")
        for name in split(names, ","):
            pattern = rf"export (?:declare )?(?:abstract )?(class|interface|type|function) {name}\b"
            overloads = list(re.finditer(pattern, text))
            assert overloads, name
            for found in overloads:
                print(*of_declaration(found[1], name, text[found.end() :]), sep="\n")


if __name__ == "__main__":
    main()
