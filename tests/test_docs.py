"""The code in the README, the manual and the examples runs."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from skgrey import limits
from skgrey.datasets import load_traffic_deaths

ROOT = Path(__file__).parents[1]
PAGES = [
    p
    for p in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))
    if "```python" in p.read_text("utf-8")
]


@pytest.mark.filterwarnings("ignore:.*(font|Glyph)")  # Chinese fonts may be absent
@pytest.mark.filterwarnings("ignore:.*__total")  # sktime's reconciler, of its own rows
@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_page(page, tmp_path, monkeypatch, capsys):
    """A comment after a print call is a promise about its output."""
    monkeypatch.chdir(tmp_path)
    code = "\n".join(
        re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    )
    exec(code, {"__name__": "page"})
    printed = " ".join(capsys.readouterr().out.split())
    assert printed
    for promised in re.findall(r"^print\(.*\)  # (.*)$", code, re.MULTILINE):
        assert promised in printed


def test_the_manual_states_every_limit():
    text = (ROOT / "docs/limits.md").read_text("utf-8")
    stated = re.findall(r"\d+(?:,\d{3}|e\d+)*", text)
    numbers = {float(number.replace(",", "")) for number in stated}
    for name, value in vars(limits).items():
        if name.startswith("MAX_"):
            assert value in numbers, name


def run(folder, example, *args):
    command = [sys.executable, "-X", "utf8", ROOT / "examples" / f"{example}.py", *args]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("example", "expected", "n_figures"),
    [
        ("fires", r"loss +33.06 +31.63 +[\d.]+ +31.63 +36.12", 4),
        ("haze", r"(?s)Kernel lag.*Paper, unlagged", 2),
        ("construction", r"(?s)BP, as in the paper +0\.\d+.*2010", 2),
        ("earthquakes", r"(?s)Loadings.*Z1 = 0\.37.*over 10 splits", 0),
        ("dask_panel", "Both results equal", 0),
    ],
)
def test_example(example, expected, n_figures, tmp_path):
    assert re.search(expected, run(tmp_path, example))
    assert len(list(tmp_path.glob("figures/*.png"))) == n_figures


def test_the_earthquake_example_takes_a_csv(tmp_path):
    table = load_traffic_deaths().xs(1982, level="year").head(20)
    table.rename(columns={"deaths": "死亡"}).to_csv(
        tmp_path / "events.csv", encoding="gbk"
    )
    options = "--target", "死亡", "--encoding", "gbk", "--test", "2", "9", "15"
    printed = run(tmp_path, "earthquakes", "events.csv", "zh", *options)
    assert "20 of 20 rows" in printed
    assert "测试样本共 3 个：2、9、15。" in printed
    assert (tmp_path / "earthquakes.docx").exists()
