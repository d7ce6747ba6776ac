"""An estimator's class and settings, from which a report titles it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from inspect import signature
from typing import Any


@dataclass(frozen=True, eq=False)
class Model:
    class_name: str
    #: The parameters that are not at their defaults. Estimators among them are models.
    settings: dict[str, Any]
    #: The call that makes it.
    code: str
    #: The forecaster that it wraps, or those that it combines, default ones included.
    base: "Model | None" = None
    members: dict[str, "Model"] = field(default_factory=dict)

    @classmethod
    def of(cls, estimator: Any) -> "Model":
        settings = {
            name: cls.of(value) if _is_estimator(value) else value
            for name, value in _changed(estimator)
        }
        return cls(type(estimator).__name__, settings, _code(estimator))

    def member(self, name: str) -> "Model":
        """Return a member of the combination that this model is, or wraps."""
        return self.base.member(name) if self.base else self.members[name]


def _is_estimator(value: object) -> bool:
    return hasattr(value, "get_params") and not isinstance(value, type)


def _changed(estimator: Any) -> Iterator[tuple[str, Any]]:
    given = estimator.get_params(deep=False)
    for name, parameter in signature(type(estimator)).parameters.items():
        if name in given and repr(given[name]) != repr(parameter.default):
            yield name, given[name]


def _code(value: Any) -> str:
    """Write a value whole, where an estimator's own repr would cut a long one short."""
    if _is_estimator(value):
        arguments = (f"{name}={_code(own)}" for name, own in _changed(value))
        return f"{type(value).__name__}({', '.join(arguments)})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{k!r}: {_code(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_code, value))}]"
    if isinstance(value, tuple) and len(value) > 1:
        return f"({', '.join(map(_code, value))})"
    if len(getattr(value, "shape", ())) and hasattr(value, "index"):
        return f"<{type(value).__name__} {value.shape}>"
    return " ".join(repr(value.tolist() if hasattr(value, "tolist") else value).split())
