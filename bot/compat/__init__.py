"""Keeps the names of earlier releases importing, from the table in `moved.toml`.

The other modules here hold old functions whose work has been merged. Nothing else in the project uses them.
"""

import functools
import inspect
import sys
import tomllib
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.resources import files
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

# Old module -> old name -> where it is now. The name "" stands for every name that is not listed.
MOVED: dict[str, dict[str, Any]] = defaultdict(dict)


def install() -> None:
    for old, new in tomllib.loads(files(__name__).joinpath("moved.toml").read_text("utf-8")).items():
        module, _, name = old.partition(":")
        MOVED[module][name] = new
    sys.meta_path.insert(0, _Finder())


def _look_up(module: str, name: str) -> Any:
    names = MOVED[module]
    if f"{module}.{name}" in MOVED:
        return import_module(f"{module}.{name}")
    if isinstance(new := names.get(name), dict):
        return _renaming(resolve_name(new["to"]), new["keywords"])
    if new:
        return resolve_name(new)
    if names.get("") and (name == "__all__" or not name.startswith("__")):
        if name == "__all__":
            listed = [*dir(import_module(names[""])), *names]
            return [each for each in listed if each.isidentifier() and not each.startswith("_")]
        return getattr(import_module(names[""]), name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


def _renaming(function: Callable[..., Any], keywords: Mapping[str, str]) -> Callable[..., Any]:
    """The function, also taking its parameters' old names. Its signature shows the first listed of each."""

    def call(*given: Any, **named: Any) -> Any:
        return function(*given, **{keywords.get(key, key): value for key, value in named.items()})

    async def wait(*given: Any, **named: Any) -> Any:
        return await call(*given, **named)

    old_names = {new: old for old, new in reversed(list(keywords.items()))}
    signature = inspect.signature(function)
    renamed = [each.replace(name=old_names.get(name, name)) for name, each in signature.parameters.items()]
    wrapper = functools.wraps(function)(wait if inspect.iscoroutinefunction(function) else call)
    vars(wrapper).update(__signature__=signature.replace(parameters=renamed), old_keywords=keywords)
    return wrapper


class _OldMember:
    """A class's old attribute: another of its attributes, or a function or property kept in this package."""

    def __init__(self, new: str) -> None:
        self._new = new

    def __get__(self, instance: object, owner: type) -> Any:
        if ":" in self._new:
            return resolve_name(self._new).__get__(instance, owner)
        return getattr(owner if instance is None else instance, self._new, self)

    def __set__(self, instance: object, value: object) -> None:
        setattr(instance, self._new, value)


def _add_old_names(module: ModuleType) -> None:
    path = module.__name__
    vars(module)["__getattr__"] = functools.partial(_look_up, path)
    if any(old.startswith(f"{path}.") for old in MOVED):
        vars(module).setdefault("__path__", [])
    for name, new in MOVED[path].items():
        owner, _, member = name.partition(".")
        if isinstance(new, dict) and "to" not in new:  # it stands where it did, with renamed parameters
            holder, function = (getattr(module, owner), member) if member else (module, name)
            setattr(holder, function, _renaming(getattr(holder, function), new["keywords"]))
        elif member:
            setattr(getattr(module, owner), member, _OldMember(new))


class _GoneModule(ModuleType):
    """A constant set through an old path takes effect where the code now reads it, until it is deleted."""

    def __setattr__(self, name: str, value: object) -> None:
        names = MOVED[self.__name__]
        new = names.get(name, names.get(""))
        if isinstance(new, str) and not name.startswith("__") and f"{self.__name__}.{name}" not in MOVED:
            path, _, renamed = new.partition(":")
            module, now = import_module(path), renamed or name
            vars(self).setdefault("_replaced", {}).setdefault(name, getattr(module, now, None))
            setattr(module, now, value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        if name in vars(self).get("_replaced", ()):
            setattr(self, name, self._replaced[name])
        else:
            super().__delattr__(name)


class _GoneLoader(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _GoneModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        _add_old_names(module)


class _PresentLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _add_old_names(module)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in MOVED:
            return None
        spec = PathFinder.find_spec(name, path)
        # A folder that holds only a stale __pycache__ has a spec with no origin.
        if spec is None or spec.origin is None:
            return ModuleSpec(name, _GoneLoader())
        spec.loader = _PresentLoader(name, spec.origin)
        return spec
