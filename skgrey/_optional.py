"""Access to the packages of the ``report`` extra."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any, TypeVar

T = TypeVar("T")


def require(module: str) -> Any:
    """Import an optional module, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise ImportError(
            f"This needs {module.partition('.')[0]}. Install it with "
            'pip install "skgrey[report]" (in a checkout: pip install ".[report]").'
        ) from error


def track(items: list[T], description: str, show: bool) -> Iterable[T]:
    """Iterate, with a progress bar on request."""
    return require("rich.progress").track(items, description) if show else items
