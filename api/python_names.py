"""Prints the public surface of the Python package, one promise a line.

It reads the source and the stubs, so nothing is built. python/check holds the stubs to the
extension. The lines are such that a compatible change only adds to them: a function gets a line
for each way to call it by position, for each keyword, and for each type that a parameter takes.
"""

import ast
from collections.abc import Iterator
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "python" / "destrier"


def name_of(node: ast.stmt) -> str | None:
    """The name that a statement defines, if it defines one."""
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return name
        case ast.AnnAssign(ast.Name(name)) | ast.Assign([ast.Name(name)]):
            return name
    return None


def is_setter(node: ast.stmt) -> bool:
    return any(ast.unparse(it).endswith(".setter") for it in getattr(node, "decorator_list", []))


def definitions(body: list[ast.stmt]) -> dict[str, ast.stmt]:
    """A property is described by its getter, so its setter is left out."""
    return {name: node for node in body if (name := name_of(node)) and not is_setter(node)}


DEFINED = definitions(
    [node for path in sorted(PACKAGE.glob("*.py*")) for node in ast.parse(path.read_bytes()).body]
)
EXPORTED = [
    name
    for node in ast.parse((PACKAGE / "__init__.py").read_bytes()).body
    if isinstance(node, ast.Assign) and name_of(node) == "__all__"
    for name in ast.literal_eval(node.value)
]


def is_public(name: str) -> bool:
    """Names such as `__len__` and `_repr_svg_` are hooks, and so are public."""
    return not name.startswith("_") or name.endswith("_")


def alternatives(annotation: ast.expr) -> Iterator[str]:
    """Each type of a union, with aliases written out."""
    match annotation:
        case ast.BinOp(left, ast.BitOr(), right):
            yield from alternatives(left)
            yield from alternatives(right)
            return
        case ast.Constant(str(quoted)):
            yield from alternatives(ast.parse(quoted, mode="eval").body)
            return
        case ast.Name(name):
            match DEFINED.get(name):
                case ast.AnnAssign(_, ast.Name("TypeAlias"), ast.expr() as meaning):
                    yield from alternatives(meaning)
                    return
    yield ast.unparse(annotation)


def calls(name: str, parameters: ast.arguments) -> Iterator[str]:
    """The calls that work. A new optional parameter keeps them all, and a required one does not."""
    positional = [p for p in parameters.posonlyargs + parameters.args if p.annotation]
    required = len(positional) - len(parameters.defaults)
    defaults = [None] * required + parameters.defaults + parameters.kw_defaults
    with_defaults = list(zip(positional + parameters.kwonlyargs, defaults, strict=True))
    keywords = [f"{p.arg}=" for p, default in with_defaults[len(positional) :] if not default]
    for count in range(required, len(positional) + 1):
        yield f"{name}({', '.join([p.arg for p in positional[:count]] + keywords)})"
    if parameters.kwarg:
        yield f"{name} takes any keyword"
    for parameter, default in with_defaults:
        place = f"{name} parameter {parameter.arg}"
        if parameter not in parameters.posonlyargs:
            yield f"{place} is a keyword"
        if default:
            yield f"{place} = {ast.unparse(default)}"
        if parameter.annotation:
            yield from (f"{place}: {kind}" for kind in alternatives(parameter.annotation))


def ancestry(node: ast.ClassDef) -> tuple[list[str], dict[str, ast.stmt]]:
    """A class's public ancestors and its members, the inherited ones included."""
    ancestors: list[str] = []
    members: dict[str, ast.stmt] = {}
    for base in map(ast.unparse, node.bases):
        if base in EXPORTED or base not in DEFINED:
            ancestors.append(base)
        if isinstance(parent := DEFINED.get(base), ast.ClassDef):
            older, inherited = ancestry(parent)
            ancestors += older
            members |= inherited
    return ancestors, members | definitions(node.body)


def constructor(members: dict[str, ast.stmt]) -> ast.arguments:
    """The parameters that a dataclass makes of its fields."""
    fields = {name: node for name, node in members.items() if isinstance(node, ast.AnnAssign)}
    parameters = [ast.arg(name, field.annotation) for name, field in fields.items()]
    defaults = [field.value for field in fields.values() if field.value]
    return ast.arguments([], parameters, None, [], [], None, defaults)


def describe(name: str, node: ast.stmt) -> Iterator[str]:
    decorators = [ast.unparse(decorator) for decorator in getattr(node, "decorator_list", [])]
    match node:
        case ast.ClassDef():
            ancestors, members = ancestry(node)
            yield f"{name} is a class"
            yield from (f"{name} inherits {ancestor}" for ancestor in ancestors)
            if any(decorator.startswith("dataclass") for decorator in decorators):
                yield from calls(name, constructor(members))
            yield from (f"{name}.{name_of(it)} can be set" for it in filter(is_setter, node.body))
            for member in filter(is_public, members):
                yield from describe(f"{name}.{member}", members[member])
        case ast.FunctionDef(returns=ast.expr() as returns) if "property" in decorators:
            yield f"{name}: {ast.unparse(returns)}"
        case ast.FunctionDef(returns=ast.expr() as returns):
            yield from calls(name, node.args)
            yield f"{name} returns {ast.unparse(returns)}"
            if {"staticmethod", "classmethod"}.intersection(decorators):
                yield f"{name} needs no instance"
        case ast.AnnAssign(_, ast.Name("TypeAlias"), ast.expr() as meaning):
            yield from (f"{name} includes {kind}" for kind in alternatives(meaning))
        case ast.AnnAssign(_, annotation):
            yield f"{name}: {ast.unparse(annotation)}"
        case _:
            yield name


def main() -> None:
    for name in [*EXPORTED, "__version__"]:
        print(*describe(name, DEFINED[name]), sep="\n")


if __name__ == "__main__":
    main()
