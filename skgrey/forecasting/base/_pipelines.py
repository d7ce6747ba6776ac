"""What ``transformer * forecaster`` gives."""

from typing import Any

from sktime.forecasting.base import BaseForecaster

from skgrey.exceptions import warn


def follow(other: Any, forecaster: BaseForecaster) -> Any:
    """Put a forecaster, which may be changed, behind a transformer."""
    if isinstance(other, type):
        raise TypeError(
            f"{other.__name__} is a class. Write {other.__name__}() instead."
        )
    steps = [step for _, step in getattr(other, "steps_", [(None, other)])]
    if any(map(_is_inverted, steps)):
        floors = (name for name in forecaster.get_params() if _is_own_floor(name))
        forecaster.set_params(**dict.fromkeys(floors, False))
    if any(map(_hides_a_buffer, steps)):
        warn(
            "A buffer inside another transformer gives intervals that are far too "
            "narrow. To choose whether to buffer, search over "
            "(BufferOperator() * model) | model."
        )
    if not any(hasattr(step, "buffer") for step in steps):
        return BaseForecaster.__rmul__(forecaster, other)
    # A buffer has to wrap all that follows it, so the pipeline cannot be flat.
    for step in reversed(steps):
        forecaster = step * forecaster
    return forecaster


def _is_inverted(transformer: Any) -> bool:
    get_tag = getattr(transformer, "get_tag", None)
    return not (get_tag and get_tag("skip-inverse-transform", False, raise_error=False))


def _hides_a_buffer(transformer: Any) -> bool:
    parts = (
        transformer.get_params().values() if hasattr(transformer, "get_params") else ()
    )
    return any(hasattr(part, "buffer") for part in parts)


def _is_own_floor(name: str) -> bool:
    return name.endswith("nonnegative") and "driver_forecaster" not in name
