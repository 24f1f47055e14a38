"""A state to change, made from one that others may be looking at. Quicker than reading its snapshot."""

from copy import copy, deepcopy
from enum import Enum
from typing import Any, TypeVar

from pydantic import BaseModel

M = TypeVar("M", bound=BaseModel)


class _Lasting(dict[type, bool]):
    """Whether the values of a type never change."""

    def __missing__(self, kind: type) -> bool:
        frozen = issubclass(kind, BaseModel) and kind.model_config.get("frozen")
        return self.setdefault(kind, bool(frozen) or issubclass(kind, str | int | float | Enum | None))


_LASTING = _Lasting()


def working_copy(model: M) -> M:
    """Frozen models, such as cards and maps, are shared, so they must hold nothing that can change."""
    twin = copy(model)
    fields = vars(twin)
    for name, value in fields.items():
        if not _LASTING[type(value)]:
            fields[name] = _copied(value)
    return twin


def _copied(value: Any) -> Any:
    kind = type(value)
    if kind is list or kind is tuple:
        return kind([each if _LASTING[type(each)] else _copied(each) for each in value]) if value else kind()
    if kind is dict:
        return {key: each if _LASTING[type(each)] else _copied(each) for key, each in value.items()}
    return working_copy(value) if isinstance(value, BaseModel) else deepcopy(value)
