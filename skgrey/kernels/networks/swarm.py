"""Particle swarm optimisation of any batched score."""

from collections.abc import Callable, Iterator

import numpy as np

from skgrey._typing import Array

INERTIA = 0.9, 0.4
#: The pull toward a particle's own best position, and toward its swarm's.
ATTRACTION = 2.0
MAX_VELOCITY = 0.3


def swarm(
    score: Callable[[Array], Array],
    shape: tuple[int, int, int],
    n_iter: int,
    rng: np.random.Generator,
) -> Iterator[tuple[Array, Array]]:
    """Minimise within [-1, 1], with inertia falling linearly and bounded velocity.

    ``shape`` is ``(swarm, particle, dimension)``; the swarms are independent, so they
    can be restarts or the series of a panel. ``score`` takes all positions at once.
    Yields each swarm's best position and score, at the start and after each iteration.
    """
    position = rng.uniform(-1, 1, shape)
    velocity, swarms = np.zeros(shape), np.arange(shape[0])
    pulls = np.empty((2, *shape))
    best, best_score = position.copy(), np.full(shape[:2], np.inf)
    for iteration in range(n_iter + 1):
        scores = score(position)
        better = scores < best_score
        best[better] = position[better]
        np.copyto(best_score, scores, where=better)
        leaders = swarms, best_score.argmin(axis=1)
        leader = best[leaders]
        yield leader, best_score[leaders]

        own, social = rng.random(out=pulls)
        own *= best - position
        social *= leader[:, None] - position
        own += social
        own *= ATTRACTION
        velocity *= INERTIA[0] + (INERTIA[1] - INERTIA[0]) * iteration / max(n_iter, 1)
        velocity += own
        position += velocity.clip(-MAX_VELOCITY, MAX_VELOCITY, out=velocity)
        position.clip(-1, 1, out=position)
