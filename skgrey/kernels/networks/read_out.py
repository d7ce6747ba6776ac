"""The read-out of an extreme learning machine: ridge regressions, averaged."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.networks.ridge import Ridge, normalise, triangle

#: The ridge penalties over which ``alpha="auto"`` averages.
PENALTIES = np.logspace(-8, 3, 45)
#: Singular values below this share of the data's size are rounding noise.
RANK_TOLERANCE = 1e-11
#: The priors' evidence is raised to this power, since it also guided their search.
TEMPER = 1 / 3


class Prior(NamedTuple):
    """One guess at how large the output weights are."""

    #: The columns that it uses, not counting the intercept.
    columns: Array
    #: The relative size of each one's weight.
    scales: Array
    #: How plausible the guess is, as a logarithm.
    log_weight: float

    @classmethod
    def of(cls, sizes: Array, log_weight: float = 0.0) -> Self:
        """Take a size for every column, with 0 for those that are not used."""
        columns = np.flatnonzero(sizes)
        return cls(columns, sizes[columns], log_weight)


class _Member(NamedTuple):
    """What the regression under one prior knows, for each output."""

    prior: Prior
    share: Array
    coef: Array
    directions: Array
    #: The weights' variance along the directions, and across them.
    along: Array
    across: Array

    @classmethod
    def of(cls, prior: Prior, ridge: Ridge, share: Array, of_penalties: Array) -> Self:
        return cls(
            prior,
            share,
            ridge.coef(of_penalties),
            ridge.directions,
            along=ridge.variances(of_penalties),
            across=(of_penalties * ridge.prior_variance).sum(axis=0),
        )

    def variance(self, centred: Array, mean: Array) -> Array:
        """Return its part of the ``(row, output)`` variance about the overall mean."""
        scaled = centred[:, self.prior.columns] * self.prior.scales
        seen = np.square(scaled @ self.directions.T)
        variance = seen @ self.along
        if len(self.directions) < scaled.shape[1]:
            unseen = np.square(scaled).sum(axis=1) - seen.sum(axis=1)
            variance += np.maximum(unseen, 0)[:, None] * self.across
        return self.share * (variance + np.square(scaled @ self.coef - mean))


@dataclass(frozen=True, eq=False)
class ReadOut:
    """The posterior of the output weights. The last axis is the output."""

    #: ``(column, output)``, with any intercept first.
    coef: Array
    #: The most likely penalty.
    penalty: Array
    log_evidence: Array
    #: The variance of a new row about the true function.
    noise: Array
    #: The degrees of freedom that are left to estimate it.
    n_left: Array
    #: The columns' means, without the intercept's; zeros if there is none.
    centre: Array
    members: Sequence[_Member]

    def variance(self, design: Array) -> Array:
        """Return the ``(row, output)`` variance of new observations."""
        n_columns = len(self.centre)
        centred = design[-n_columns:].T - self.centre
        mean = centred @ self.coef[-n_columns:]
        return self.noise + sum(m.variance(centred, mean) for m in self.members)


def read_out(
    blocks: Iterable[Array],
    least_misfit: Array,
    total: float,
    intercept: bool,
    alpha: float | None,
    priors: Sequence[Prior],
) -> ReadOut:
    """Average ridge regressions over priors and penalties, by marginal likelihood.

    Blocks are weighted ``(column, row)`` arrays, with any intercept first and the
    outputs last, and hold ``total`` observations. Without ``alpha``, all of PENALTIES
    are tried. ``least_misfit`` has an entry for each output, as in ``Ridge``.
    """
    n_outputs = len(least_misfit)
    factor = triangle(blocks)
    # Leaving out the intercept centres the rest, so it is not penalised.
    centred = factor[1:, 1:] if intercept else factor
    means = factor[0, 1:] / factor[0, 0] if intercept else np.zeros(factor.shape[1])
    penalties = PENALTIES if alpha is None else np.array([alpha])
    ridges = [
        Ridge(
            centred[:, prior.columns] * prior.scales,
            centred[:, -n_outputs:],
            penalties,
            n_free=total - 1,
            floor=RANK_TOLERANCE * np.abs(factor).max(),
            least_misfit=least_misfit,
        )
        for prior in priors
    ]

    of_priors, of_penalties, log_evidence = _weigh(priors, ridges)
    shares = of_priors[:, None] * of_penalties
    members = list(map(_Member.of, priors, ridges, of_priors, of_penalties))

    centre, output_means = np.split(means, [-n_outputs])
    coef = np.zeros((len(centre), n_outputs))
    for member in members:
        scales = member.prior.scales[:, None]
        coef[member.prior.columns] += member.share * scales * member.coef
    if intercept:
        coef = np.vstack([output_means - centre @ coef, coef])

    noise = (shares * [ridge.noise for ridge in ridges]).sum(axis=(0, 1))
    return ReadOut(
        coef,
        penalty=penalties[shares.sum(axis=0).argmax(axis=0)],
        log_evidence=log_evidence,
        noise=noise * (1 + intercept / total),  # the intercept is uncertain too
        n_left=(shares * [ridge.n_left for ridge in ridges]).sum(axis=(0, 1)),
        centre=centre,
        members=members,
    )


def _weigh(priors: Sequence[Prior], ridges: list[Ridge]) -> tuple[Array, Array, Array]:
    """Return the priors' shares, the penalties' in each, and all their log evidence."""
    by_penalty = np.array([ridge.log_evidence for ridge in ridges])
    of_penalties, by_prior = normalise(by_penalty, axis=1)
    by_prior += np.array([[prior.log_weight] for prior in priors])
    of_priors, overall = normalise(TEMPER * by_prior, axis=0)
    return of_priors, of_penalties, overall / TEMPER
