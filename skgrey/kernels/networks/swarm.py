"""Particle swarm optimisation of any batched score."""

from collections.abc import Callable, Iterator

import numpy as np

from skgrey._typing import Array

FIRST_INERTIA = 0.9
LAST_INERTIA = 0.4
#: The pull toward a particle's own best position, and toward its swarm's.
ATTRACTION = 2.0
MAX_VELOCITY = 0.3

#: Each swarm's best position and its score, at the start and after each iteration.
Search = Iterator[tuple[Array, Array]]


def swarm(
    score: Callable[[Array], Array],
    shape: tuple[int, int, int],
    n_iter: int,
    rng: np.random.Generator,
    max_velocity: float = MAX_VELOCITY,
) -> Search:
    """Minimise within [-1, 1], with inertia falling linearly and bounded velocity.

    ``shape`` is ``(swarm, particle, dimension)``; the swarms are independent, so they
    can be restarts or the series of a panel. ``score`` takes all positions at once.
    """
    particles = _Particles(shape, rng)
    for iteration in range(n_iter + 1):
        particles.remember(score(particles.position))
        leaders, scores = particles.leaders()
        yield leaders, scores

        fall = (FIRST_INERTIA - LAST_INERTIA) * iteration / max(n_iter, 1)
        particles.move(leaders, FIRST_INERTIA - fall, max_velocity)


class _Particles:
    """Where each particle is, how it moves, and the best place that it has seen."""

    def __init__(self, shape: tuple[int, int, int], rng: np.random.Generator) -> None:
        self.rng = rng
        self.position = rng.uniform(-1, 1, shape)
        self.velocity = np.zeros(shape)
        #: Each particle's own best position, and its swarm's.
        self.targets = np.array([self.position, self.position])
        self.best = self.targets[0]
        self.swarms = np.arange(shape[0])
        self.best_score = np.full(shape[:2], np.inf)
        self.pulls = np.empty((2, *shape))

    def remember(self, scores: Array) -> None:
        better = scores < self.best_score
        np.copyto(self.best, self.position, where=better[..., None])
        np.copyto(self.best_score, scores, where=better)

    def leaders(self) -> tuple[Array, Array]:
        """Return each swarm's best position and its score."""
        winners = self.swarms, self.best_score.argmin(axis=1)
        return self.best[winners], self.best_score[winners]

    def move(self, leaders: Array, inertia: float, max_velocity: float) -> None:
        # The arrays can hold millions of weights, so they are updated in place.
        pulls = self.rng.random(out=self.pulls)
        self.targets[1] = leaders[:, None]
        pulls *= self.targets - self.position
        pull, social_pull = pulls
        pull += social_pull
        pull *= ATTRACTION
        self.velocity *= inertia
        self.velocity += pull
        self.velocity.clip(-max_velocity, max_velocity, out=self.velocity)
        self.position += self.velocity
        self.position.clip(-1.0, 1.0, out=self.position)
