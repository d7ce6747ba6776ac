"""Titling a model as the literature does, with the settings that were changed."""

from numbers import Real

from skgrey.reports.phrases import PHRASES
from skgrey.reports.sections._wording import Wording
from skgrey.results import Model

#: Parameters that hold a model's parts, which its name takes in.
_PARTS = {"forecaster", "forecasters", "steps", "estimators"}
#: The names that a combination gives to its default members.
_DEFAULT_MEMBERS = {
    ("curve", "ExponentialCurveForecaster"),
    ("brown", "BrownForecaster"),
    ("gm", "GM11"),
    ("auto", "AutoGreyForecaster"),
}
#: Longer values are left to the sentence that gives the whole call.
_LONGEST_VALUE = 40


def model_title(words: Wording, model: Model, uneven: bool = False) -> str:
    """Return the model's name, followed by its settings."""
    name = model_name(words, model)
    if uneven:
        name = words.say("uneven_model", name=name)
    settings = _settings(words, model)
    listed = words.say("comma").join(settings)
    return words.say("with_settings", name=name, settings=listed) if settings else name


def model_name(words: Wording, model: Model) -> str:
    """Return the name alone. That of an unknown class is the class's own."""
    key = _key(model)
    if key not in PHRASES:
        return model.class_name
    name = words.say(key, base=model.base and model_name(words, model.base))
    for variant in _variants(model):
        name = words.say(variant, name=name)
    return name


def member_name(words: Wording, model: Model, name: str) -> str:
    """Title a member of a combination, unless its user has named it."""
    member = model.member(name)
    if not (name == member.class_name or (name, member.class_name) in _DEFAULT_MEMBERS):
        return name
    return model_name(words, member)


def _key(model: Model) -> str:
    """Return the phrase key of the class, or of the variant that has its own name."""
    key = f"model_{model.class_name}"
    choice = model.settings.get("method", model.settings.get("degree"))
    if isinstance(regressor := model.settings.get("regressor"), Model):
        choice = regressor.class_name
        key += "_other" * (f"{key}_{choice}" not in PHRASES and key in PHRASES)
    return f"{key}_{choice}" if f"{key}_{choice}" in PHRASES else key


def _variants(model: Model) -> list[str]:
    settings = model.settings
    order = 1 if model.base else settings.get("order", 1)
    is_fractional = not (isinstance(order, Real) and float(order).is_integer())
    is_damped = settings.get("accumulation") == "damped"
    applies = {
        "damped_model": is_fractional and is_damped,
        "fractional_model": is_fractional and not is_damped,
        "discounted_model": settings.get("discount", 1) != 1,
        "metabolic_model": "window" in settings,
    }
    return [key for key, needed in applies.items() if needed]


def _settings(words: Wording, model: Model) -> list[str]:
    inner = _settings(words, model.base) if model.base else []
    own = [
        words.say(
            "setting", name=_known(words, "parameter", name), value=_value(words, value)
        )
        for name, value in model.settings.items()
        if name not in _PARTS and name != "errors"
    ]
    return list(dict.fromkeys([*inner, *own]))


def _value(words: Wording, value: object) -> str:
    if isinstance(value, Model):
        return model_name(words, value)
    if isinstance(value, bool | str):
        return _known(words, "option", str(value))
    text = f"{value:g}" if isinstance(value, float) else " ".join(str(value).split())
    return text if len(text) <= _LONGEST_VALUE else words.say("as_given")


def _known(words: Wording, kind: str, name: str) -> str:
    key = f"{kind}_{name}"
    return words.say(key) if key in PHRASES else name
