"""The code in the README, the manual and the examples runs."""

import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import docx
import pytest

from skgrey import limits
from skgrey.datasets import load_traffic_deaths

ROOT = Path(__file__).parents[1]
PAGES = [
    p
    for p in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))
    if "```python" in p.read_text("utf-8")
]


#: A block of code, and the output that the page shows for it, if any.
BLOCK = re.compile(r"```python\n(.*?)```(?:\n\n```text\n(.*?)```)?", re.DOTALL)


def squeezed(text):
    return " ".join(text.split())


@pytest.mark.filterwarnings("ignore:.*__total")  # sktime's reconciler, of its own rows
@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_page(page, tmp_path, monkeypatch, capsys):
    """What is printed stands in the next block, or in a comment after the call."""
    shutil.copy(ROOT / "docs/population.csv", tmp_path)
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "page"}
    for code, shown in BLOCK.findall(page.read_text("utf-8")):
        exec(code, names)
        printed = squeezed(capsys.readouterr().out)
        promises = re.findall(r"^print\(.*\)  # (.*)$", code, re.MULTILINE)
        for promised in promises:
            assert promised in printed
        if len(promises) < code.count("print(") or shown:
            assert printed == squeezed(shown)


def test_the_manual_states_every_limit():
    text = (ROOT / "docs/limits.md").read_text("utf-8")
    stated = re.findall(r"\d+(?:,\d{3}|e\d+)*", text)
    numbers = {float(number.replace(",", "")) for number in stated}
    for name, value in vars(limits).items():
        if name.startswith("MAX_"):
            assert value in numbers, name


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    def run(example, *args):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", [example, *args])
        runpy.run_path(ROOT / "examples" / f"{example}.py", run_name="__main__")
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("example", "language", "expected", "n_figures"),
    [
        (
            "fires",
            "en",
            r"(?s)2019 +837 .* 636\.2.*2019 +36\.120 +33\.063 .* 31\.630",
            5,
        ),
        ("haze", "zh", r"(?s)时滞模型（默认）.*核的滞后期.*近似时间响应式", 6),
        ("construction", "zh", r"(?s)BP（原文） +0\.\d+.*2004.*判定系数", 4),
        ("earthquakes", "en", r"(?s)Loadings.*Z1 = 0\.37.*over 10 splits", 4),
    ],
)
def test_each_paper_is_written_to_word(example, language, expected, n_figures, run):
    assert re.search(expected, run(example, language))
    document = docx.Document(f"{example}.docx")
    assert len(document.inline_shapes) == n_figures
    assert len(document.tables) > 10 and "<m:oMath>" in document.element.xml


def test_the_earthquake_example_takes_a_csv(run, tmp_path):
    table = load_traffic_deaths().xs(1982, level="year").head(20)
    table.rename(columns={"deaths": "死亡"}).to_csv(
        tmp_path / "events.csv", encoding="gbk"
    )
    options = "--target", "死亡", "--encoding", "gbk", "--test", "2", "9", "15"
    printed = run("earthquakes", "events.csv", "zh", *options)
    assert "20 of 20 rows" in printed
    assert "测试样本共 3 个：2、9、15。" in printed


def test_dask_gives_the_same_results():
    command = [sys.executable, ROOT / "examples/dask_panel.py"]
    assert "Both results equal" in subprocess.check_output(command, text=True)
