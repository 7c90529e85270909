"""What every object does: reprs, pictures, pickles, bad input and Ctrl-C."""

import contextlib
import inspect
import pickle
import random
import signal
import threading
import time
import warnings
from collections import deque
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import destrier
from destrier import Board, Catalog, Game, Navigator, Piece, Planner, Position, Variant

INI = "[slow:chess]\ndoubleStep = false\n"


def samples():
    """One object of each kind. version-1.pickle holds the same list, and must never change."""
    game = Game(moves="e4 e5 Bc4 b5 a3 bxc4")
    knight = Navigator("knight", Board("10x6", ["b3"]))
    return [
        Piece("mRcpR"),
        Board("infinite", [(-3, 10**18)]),
        Board.from_mask(np.arange(600).reshape(20, 30) % 7 == 0),
        knight,
        knight.map("a1", window=("a1", "e5"), max_distance=3),
        knight.map("a1").summary(),
        Catalog(INI),
        Variant("chess", chess960=True),
        Variant("capablanca").piece_types[0],
        Position(variant=Variant("slow", ini=INI)),
        game,
        game.peek(),
        game.history("f1", origin=True),
        Game(moves="f3 e5 g4 Qh4").outcome(),
        Planner(game, safe=True),
    ]


def contents(thing):
    if isinstance(thing, destrier.DistanceMap):
        return thing.to_numpy().tolist()
    if isinstance(thing, Catalog):
        return thing["slow"]
    return repr(thing) if isinstance(thing, destrier.BaseNavigator) else thing


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickles_round_trip(protocol):
    restored = pickle.loads(pickle.dumps(samples(), protocol))
    assert list(map(contents, restored)) == list(map(contents, samples()))


def test_a_piece_that_never_moves_pickles():
    assert pickle.loads(pickle.dumps(Piece("e"))).moves == []


def test_pickles_of_version_1_still_open():
    restored = pickle.loads(Path(__file__).with_name("version-1.pickle").read_bytes())
    assert list(map(contents, restored)) == list(map(contents, samples()))


def test_a_pickle_from_a_later_release_is_refused():
    restore, (version, *state) = Piece("camel").__reduce__()
    with pytest.raises(destrier.UnsupportedError, match="later Destrier"):
        restore(version + 1, *state)


@pytest.mark.parametrize(
    "text",
    [
        "Piece('camel')",
        "Board('10x8', blocked=['c3', 'e4'])",
        "Navigator(Piece('knight'), Board('infinite'))",
        "Variant('chess', chess960=True)",
        "Planner(Position('8/8/8/3q4/8/8/8/7N w - - 0 1'), safe=True)",
    ],
)
def test_reprs_read_back(text):
    assert repr(eval(text)) == text


def test_notebooks_get_svg():
    game = Game(moves="e4 e5")
    pictures = [
        Navigator().picture("g2", "a8"),
        Navigator("bishop").picture("a1", "a2"),
        Navigator(board="infinite").map((0, 0)).picture(regions=True),
        Planner(game).picture("g1", "f5").flipped(),
        game.picture(arrows=[("g1", "f3")], route=["f1", "c4"]),
        game.control_picture(),
    ]
    drawn = [
        thing._repr_svg_()
        for thing in [*pictures, game, Piece("NN"), Board(), Navigator().map("a1")]
    ]
    assert {ElementTree.fromstring(svg).tag for svg in drawn} == {"{http://www.w3.org/2000/svg}svg"}
    assert len(set(drawn)) == len(drawn)
    assert pictures[0].png().startswith(b"\x89PNG")
    assert str(game).startswith("8 | r n b q k b n r\n")


def test_everything_public_has_a_docstring():
    for name in set(destrier.__all__) - {"Side", "Square"}:
        thing = getattr(destrier, name)
        members = vars(thing).items() if inspect.isclass(thing) else ()
        for label, part in [(name, thing), *members]:
            assert label.startswith("_") or part is None or part.__doc__, f"{name}.{label}"


ODD = [
    None, True, 0, -1, 2, 10**18, -(10**30), 1.5, "", "a1", "e4", "white", "z99", "\ud800", "\0",
    "infinite", "knight", "8/8/8/8/8/8/8/8 w", b"a1", (), (0, 0), (1, 2, 3), (10**18, -(10**18)),
    ("a1", "h8"), [("a1", "b9")], {1: 2}, np.zeros((0, 2), int), np.ones((2, 2), bool), object(),
    range(10**18), np.broadcast_to(True, (10**9, 10**9)),
]  # fmt: skip


def keywords_of(call):
    with contextlib.suppress(ValueError):
        return [
            p.name for p in inspect.signature(call).parameters.values() if p.kind is p.KEYWORD_ONLY
        ]
    return []


def test_odd_arguments_raise_ordinary_exceptions():
    rng = random.Random(7)
    public = [getattr(destrier, name) for name in destrier.__all__]
    calls = [call for call in public if callable(call)]
    tree = destrier.GameTree(Game(moves="e4 e5"))
    for thing in [*samples(), Navigator("nightrider", "infinite"), tree, tree.end()]:
        members = (getattr(thing, name) for name in dir(thing) if not name.startswith("_"))
        calls += filter(callable, members)
    assert len(calls) > 100
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for call in calls:
            keywords = keywords_of(call)
            for _ in range(400):
                # A panic is no Exception, so it fails the test.
                with contextlib.suppress(ValueError, TypeError, LookupError, OSError, MemoryError):
                    named = {
                        name: rng.choice(ODD)
                        for name in rng.sample(keywords, k=min(len(keywords), rng.randrange(2)))
                    }
                    call(*rng.choices(ODD, k=rng.randrange(3)), **named)


class Alarm(Exception):
    pass


# Each would take minutes or more, without ever running Python code.
LONG_WORK = {
    "perft": lambda: Position().perft(12),
    "perft on threads": lambda: Position().perft(12, threads=2),
    "all routes": lambda: deque(destrier.routes((0, 0), (200, 1), board="infinite"), maxlen=0),
    "searches": lambda: destrier.distances(
        np.arange(1, 3001).repeat(2).reshape(-1, 2),
        np.arange(3000, 0, -1).repeat(2).reshape(-1, 2) // (1, 2) + (0, 1),
        piece="gQ2nN",
        board=Board(3000, ["e6"]),
    ),
}


@pytest.mark.parametrize("work", LONG_WORK.values(), ids=LONG_WORK)
def test_long_work_lets_other_threads_run_and_stops_on_a_signal(work):
    def handle(*_):
        raise Alarm

    def send():
        time.sleep(0.2)
        signal.raise_signal(signal.SIGINT)

    previous = signal.signal(signal.SIGINT, handle)
    sender = threading.Thread(target=send)
    sender.start()
    try:
        with pytest.raises(Alarm):
            work()
    finally:
        sender.join()
        signal.signal(signal.SIGINT, previous)
    assert destrier.distance("a1", "h8", piece="N", blocked=["e5"]) == 6
