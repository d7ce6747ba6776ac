"""Timing, the peers' environment, and writing tables for the docs."""

import pickle
import subprocess
import sys
import time
import warnings
from pathlib import Path

from threadpoolctl import threadpool_limits

import skgrey

HERE = Path(__file__).parent
RESULTS = HERE.parent / "docs" / "results"
STATSFORECAST = "statsforecast==2.1.1"

threadpool_limits(1)
warnings.simplefilter("ignore")


def public(base):
    """Find the public classes, so that a new one is measured without being listed."""
    found = (getattr(skgrey, name) for name in skgrey.__all__)
    return [c for c in found if isinstance(c, type) and issubclass(c, base)]


def publish(name, table, digits=".3f", index=True):
    """Print a table and write it where the docs include it."""
    text = (
        table.astype(object)
        .where(table.notna(), None)
        .to_markdown(floatfmt=digits, index=index, missingval="–")
    )
    RESULTS.mkdir(exist_ok=True)
    (RESULTS / f"{name}.md").write_text(text + "\n", encoding="utf-8")
    print(f"\n{name}\n{text}", flush=True)


def seconds(call, budget=1.0, most=200):
    """Return the best time of as many calls as fit the budget, and two if allowed."""
    times = []
    while len(times) < min(2, most) or (sum(times) < budget and len(times) < most):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def statsforecast(jobs):
    """Run (model, histories, horizon[, period]) jobs in StatsForecast's environment.

    It needs an older pandas, so the environment is made here on first use.
    """
    home = HERE / ".cache" / "statsforecast"
    python = home / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not (home / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run(
            [python, "-m", "pip", "install", "-q", STATSFORECAST], check=True
        )
        (home / "ready").touch()
    jobs = [
        (name, [list(map(float, x)) for x in histories], *numbers)
        for name, histories, *numbers in jobs
    ]
    command = [python, HERE / "statsforecast_worker.py"]
    return pickle.loads(
        subprocess.run(
            command, input=pickle.dumps(jobs), stdout=subprocess.PIPE, check=True
        ).stdout
    )
