# /// script
# requires-python = ">=3.11"
# dependencies = ["fonttools==4.69.1", "skia-pathops==0.9.2"]
# ///
"""Write mod.rs and pieces.rs, beside this file, from fonts that npm fetches.

Run it with `pipx run generate.py` or `uv run generate.py`.
"""

import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import Any

import pathops  # type: ignore[import-not-found,import-untyped,unused-ignore]
from fontTools.ttLib import TTFont  # type: ignore[import-not-found,import-untyped,unused-ignore]

PIECE_FONT = ("@fontsource/noto-sans-symbols-2@5.3.0", "noto-sans-symbols-2-symbols-400-normal")
TEXT_FONT = ("@fontsource/inter@5.3.1", "inter-latin-600-normal")

# The first of these that has a character gives it. Each comes in many parts.
CHARACTER_FONTS = ("@fontsource/noto-sans-jp@5.3.1", "@fontsource/noto-sans-tc@5.3.0")

# The white and the black symbol of each figure.
FIGURES = {
    "KING": (0x2654, 0x265A),
    "QUEEN": (0x2655, 0x265B),
    "ROOK": (0x2656, 0x265C),
    "BISHOP": (0x2657, 0x265D),
    "KNIGHT": (0x2658, 0x265E),
    "PAWN": (0x2659, 0x265F),
    "AMAZON": (0x1FA4E, 0x1FA51),
    "CHANCELLOR": (0x1FA4F, 0x1FA52),
    "ARCHBISHOP": (0x1FA50, 0x1FA53),
}

HEADER = """\
//! Outlines from Noto Sans Symbols 2 and Inter, under the licence in OFL.txt.
//!
//! Written by generate.py. Paths are SVG path data, with y downward.

mod pieces;

pub(super) use pieces::PIECE_CHARACTERS;

/// A piece, centred on 0,0 in a square of side 1000.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Artwork {
    pub(super) name: &'static str,
    /// For White and for Black: the silhouette, and the ink that goes over it.
    pub(super) paths: [[&'static str; 2]; 2],
}
"""


def fetch_all(package: str, ending: str) -> list[Any]:
    """Read the fonts of an npm package whose names end so."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "pack", "--silent", package], cwd=folder, check=True)
        with tarfile.open(next(Path(folder).iterdir())) as archive:
            names = [name for name in archive.getnames() if name.endswith(f"{ending}.woff")]
            return [TTFont(archive.extractfile(name), lazy=False) for name in names]


def fetch(package: str, name: str) -> Any:
    """Read one font of an npm package."""
    return fetch_all(package, f"/{name}")[0]


def outline(font: Any, code: int) -> Any:
    """Give the outline of a character."""
    glyphs = font.getGlyphSet()
    path = pathops.Path()
    glyphs[font.getBestCmap()[code]].draw(path.getPen(glyphSet=glyphs))
    return path


def silhouette(path: Any) -> Any:
    """Fill the holes of an outline."""
    whole = pathops.Path()
    for contour in path.contours:
        whole = pathops.op(whole, contour, pathops.PathOp.UNION)
    return whole


def path_data(path: Any, scale: float, origin: tuple[float, float]) -> str:
    """Write an outline as relative SVG commands on whole numbers."""
    letters = {"MOVE": "m", "LINE": "l", "QUAD": "q", "CUBIC": "c", "CLOSE": "z"}
    text = ""
    here = start = (0, 0)
    for verb, points in path:
        letter = letters[verb.name]
        ends = [(round((x - origin[0]) * scale), round((origin[1] - y) * scale)) for x, y in points]
        text += letter + " ".join(f"{x - here[0]} {y - here[1]}" for x, y in ends)
        here = ends[-1] if ends else start
        if letter == "m":
            start = here
    return text.replace(" -", "-")


def artwork(font: Any, name: str, codes: tuple[int, int]) -> str:
    """Write the Rust item for one figure."""
    text = f"\n#[rustfmt::skip]\npub(super) static {name}: Artwork = Artwork "
    text += f'{{ name: "{name.lower()}", paths: [\n'
    for code in codes:
        ink = outline(font, code)
        left, bottom, right, top = ink.bounds
        scale = min(1.04, 860 / (top - bottom))
        # All figures stand on one line.
        origin = ((left + right) / 2, bottom + 410 / scale)
        for start, path, end in (("[", silhouette(ink), ","), (" ", ink, "],")):
            text += f'    {start}"{path_data(path, scale, origin)}"{end}\n'
    return text + "] };\n"


def characters(font: Any) -> str:
    """Write the Rust table of the printable ASCII characters."""
    scale = 1000 / font["head"].unitsPerEm
    middle = font["OS/2"].sCapHeight / 2
    text = "\n/// The width and path of each character from ' ' to '~', at size 1000."
    text += " Capitals are centred on y = 0.\n"
    text += "#[rustfmt::skip]\npub(super) static CHARACTERS: [(u16, &str); 95] = [\n"
    for code in range(32, 127):
        width = round(font["hmtx"][font.getBestCmap()[code]][0] * scale)
        text += f'    ({width}, "{path_data(outline(font, code), scale, (0, middle))}"),\n'
    return text + "];\n"


def piece_characters() -> str:
    """Write the Rust table of the characters that the built-in variants give their pieces."""
    ini = (Path(__file__).parents[2] / "notation" / "builtin.ini").read_text(encoding="utf-8")
    wanted = sorted({character for character in ini if not character.isascii()})
    fonts = [part for package in CHARACTER_FONTS for part in fetch_all(package, "-600-normal")]
    text = "//! Outlines from Noto Sans JP and TC, under the licence in OFL.txt.\n//!\n"
    text += "//! Written by generate.py.\n\n"
    text += "/// The characters on the pieces of the built-in variants, at size 1000 round 0,0.\n"
    text += "#[rustfmt::skip]\npub(in crate::draw) static PIECE_CHARACTERS: "
    text += f"[(char, &str); {len(wanted)}] = [\n"
    for character in wanted:
        font = next(font for font in fonts if ord(character) in font.getBestCmap())
        path = pathops.simplify(outline(font, ord(character)))
        left, bottom, right, top = path.bounds
        middle = ((left + right) / 2, (bottom + top) / 2)
        data = path_data(path, 1000 / font["head"].unitsPerEm, middle)
        text += f"    ('{character}', \"{data}\"),\n"
    return text + "];\n"


def main() -> None:
    """Write both files."""
    Path(__file__).with_name("pieces.rs").write_text(piece_characters(), encoding="utf-8")
    pieces = fetch(*PIECE_FONT)
    figures = "".join(artwork(pieces, name, codes) for name, codes in FIGURES.items())
    Path(__file__).with_name("mod.rs").write_text(HEADER + figures + characters(fetch(*TEXT_FONT)))


if __name__ == "__main__":
    main()
