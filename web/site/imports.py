"""Imports all that a package's functions could import when they run, without running them."""

import ast
import inspect
import sys
import textwrap
from types import FunctionType, ModuleType
from typing import Any

REFUSED = {
    "importlib.import_module": "the build cannot tell what that imports; use an import statement",
    "numpy.linalg": "LAPACK is left out of the download; see build/wheels in the Makefile",
}


class NotBundledError(Exception):
    pass


def import_reachable(package: str) -> None:
    """Starts from those of the package's modules that are imported already."""
    modules: set[str] = set()
    functions: set[FunctionType] = set()
    while new := {name for name in sys.modules if name.partition(".")[0] == package} - modules:
        modules |= new
        for module in (sys.modules[name] for name in sorted(new)):
            for function in _named_in_module(module):
                if function.__module__.partition(".")[0] != package:
                    _follow_library(function, functions)


def _named_in_module(module: ModuleType) -> list[FunctionType]:
    try:
        named = _named(ast.parse(inspect.getsource(module)), vars(module), is_strict=True)
    except ImportError as error:
        raise NotBundledError(f"{module.__name__} needs what the pocket app lacks: {error}") from error
    for value in named:
        name = value.__name__ if isinstance(value, ModuleType) else f"{value.__module__}.{value.__name__}"
        if name in REFUSED:
            raise NotBundledError(f"{module.__name__} uses {name}, but {REFUSED[name]}")
    return [value for value in named if isinstance(value, FunctionType)]


def _follow_library(function: FunctionType, followed: set[FunctionType]) -> None:
    """Libraries import late too: numpy.median needs numpy.ma."""
    if function in followed:
        return
    followed.add(function)
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except (OSError, SyntaxError):  # It is frozen, generated, or a lambda in a longer statement.
        return
    for value in _named(tree, function.__globals__, is_strict=False):
        if isinstance(value, FunctionType):
            _follow_library(value, followed)


def _named(tree: ast.AST, namespace: dict[str, Any], *, is_strict: bool) -> list[ModuleType | FunctionType]:
    """Runs the import statements in the tree's functions, and returns the modules and functions that those name."""
    namespace = dict(namespace)
    bodies = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda))
    nodes = [node for body in bodies for node in ast.walk(body)]
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            try:
                exec(ast.unparse(node), namespace)
            except ImportError:
                if is_strict:  # A library's import may be for another platform.
                    raise
    values = (_value(node, namespace) for node in nodes)
    unwrapped = (inspect.unwrap(value) if inspect.isroutine(value) else value for value in values)
    return [value for value in unwrapped if isinstance(value, ModuleType | FunctionType)]


def _value(node: ast.AST, namespace: dict[str, Any]) -> Any:
    """Reading a module's attribute, such as numpy.random, may import it."""
    match node:
        case ast.Name(name):
            return namespace.get(name)
        case ast.Attribute(owner, name) if isinstance(module := _value(owner, namespace), ModuleType):
            return getattr(module, name, None)
    return None
