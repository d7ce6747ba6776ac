"""How a forecast comes about, step by step."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import TypeVar

import pandas as pd

from skgrey._typing import Array
from skgrey.equations import Formula
from skgrey.results._notes import Note


class Working:
    """One step, which a report prints as one table or a few."""


W = TypeVar("W", bound=Working)


@dataclass(frozen=True, eq=False)
class Explanation:
    working: tuple[Working, ...] = ()
    #: The settings in force that differ from the textbook's.
    settings: dict[str, float] = field(default_factory=dict)

    def followed_by(self, *working: Working) -> "Explanation":
        return replace(self, working=(*self.working, *working))

    def preceded_by(self, *working: Working) -> "Explanation":
        return replace(self, working=(*working, *self.working))

    def find(self, kind: type[W]) -> W | None:
        """Return the last working of a kind."""
        found = (own for own in reversed(self.working) if isinstance(own, kind))
        return next(found, None)

    def with_estimates(self, more: "Estimates") -> "Explanation":
        """Add to the coefficients, formulas and notes."""
        working = (
            own + more if isinstance(own, Estimates) else own for own in self.working
        )
        return replace(self, working=tuple(working))


@dataclass(frozen=True, eq=False)
class Estimates(Working):
    """Coefficients, the formulas that hold them, and what their symbols mean."""

    values: dict[str, float] = field(default_factory=dict)
    formulas: list[Formula] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    #: The phrase keys of what the literature calls the coefficients.
    roles: dict[str, str] = field(default_factory=dict)

    def __add__(self, other: "Estimates") -> "Estimates":
        return Estimates(
            self.values | other.values,
            self.formulas + other.formulas,
            self.notes + other.notes,
            self.roles | other.roles,
        )


@dataclass(frozen=True, eq=False)
class Sequences(Working):
    """The series that the formulas work on, by their symbols, from the time k = 1."""

    times: pd.Index
    #: A column may end before the times do.
    columns: dict[str, Array]
    definitions: list[Formula] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    #: The key of its title.
    key: str = "sequences"


@dataclass(frozen=True, eq=False)
class LevelRatios(Working):
    """The series as an exponential model was given it, blank where not observed."""

    times: pd.Index
    values: Array
    shift: float
    #: The model's growth factor from one time to the next.
    step_ratio: float


@dataclass(frozen=True, eq=False)
class Part(Working):
    """A model within a model."""

    #: The key of the phrase that titles it, and the name that goes into that.
    kind: str
    name: Hashable
    explanation: Explanation
