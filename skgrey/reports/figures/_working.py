"""Each method's own working."""

from itertools import cycle, pairwise

import numpy as np

from skgrey._typing import Array
from skgrey.reports.figures._canvas import Canvas, Display
from skgrey.reports.writers.cells import label_text
from skgrey.results import Convergence, Lags, MarkovChain


def draw_states(chain: MarkovChain, canvas: Canvas) -> Display:
    ax = canvas.ax
    bands = []
    for state, (low, high) in enumerate(pairwise(100 * chain.edges), 1):
        shade = 0.22 if state % 2 else 0.08
        bands.append(ax.axhspan(low, high, color="C0", alpha=shade, linewidth=0))
        label = f"{canvas.say('state')} {state}"
        ax.text(
            1.01,
            (low + high) / 2,
            label,
            transform=ax.get_yaxis_transform(),
            va="center",
        )
    times = canvas.times(chain.times)
    (line,) = ax.plot(times, 100 * chain.errors, "o-", color="black", markersize=4)
    canvas.artists |= {"states": bands, "errors": line}
    return canvas.finish(
        canvas.time_label(chain.times), canvas.say("deviation_percent")
    )


def draw_transitions(matrix: Array, canvas: Canvas) -> Display:
    ax = canvas.ax
    canvas.artists["image"] = ax.imshow(matrix, cmap="Blues", vmin=0, vmax=1)
    centred = {"ha": "center", "va": "center"}
    canvas.artists["labels"] = [
        ax.text(j, i, f"{p:.2f}", color="white" if p > 0.6 else "black", **centred)
        for (i, j), p in np.ndenumerate(matrix)
    ]
    positions = np.arange(len(matrix))
    ax.set_xticks(positions, positions + 1)
    ax.set_yticks(positions, positions + 1)
    return canvas.finish(canvas.say("to_state"), canvas.say("from_state"))


def draw_lag_scores(lags: Lags, canvas: Canvas) -> Display:
    styles = cycle(["o-", "s--", "^-.", "d:"])
    for i, driver in enumerate(lags.drivers):
        for sequence, scores in lags.scores.items():
            suffix = f" ({canvas.say(sequence)})" if len(lags.scores) > 1 else ""
            tried = np.flatnonzero(np.isfinite(scores[i]))
            excess = scores[i, tried] - scores[i, tried].min(initial=np.inf)
            (line,) = canvas.ax.plot(tried, excess, next(styles))
            canvas.artists[label_text(driver) + suffix] = line
    if canvas.ax.get_ylim()[1] > 100:  # a lag at which the fit blows up
        canvas.ax.set_yscale("symlog")
        canvas.ax.set_ylim(bottom=-0.2)
    canvas.whole_ticks()
    return canvas.finish(canvas.say("lag"), canvas.say("lag_score"), canvas.artists)


def draw_convergence(convergence: Convergence, canvas: Canvas) -> Display:
    curve = convergence.curve
    by_evidence = convergence.by_evidence
    (canvas.artists["curve"],) = canvas.ax.plot(
        np.arange(1, len(curve) + 1), curve, marker="o" * (len(curve) == 1)
    )
    if not by_evidence and len(curve) and 0 < 20 * min(curve) < max(curve):
        canvas.ax.set_yscale("log")
    canvas.whole_ticks()
    ylabel = canvas.say("evidence" if by_evidence else "training_loss")
    return canvas.finish(canvas.say("iteration"), ylabel)
