import base64
import pickle
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import docx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from documents import DEATHS, by_model, figure_section, full_report, report_of
from helpers import LOSS, repairs_allowed, walk, yearly

from skgrey import GM1N, GM11, CombinationForecaster
from skgrey.reports import Section
from skgrey.results import Formula

FORMATS = "docx", "excel", "html", "latex", "markdown"


def write(report, form, folder):
    path = folder / f"report.{'xlsx' if form == 'excel' else form}"
    getattr(report, f"to_{form}")(path=path)
    return path


def printed(table):
    lines = str(report_of(Section("key", "Table", table))).splitlines()
    return [line.split()[1:] for line in lines[-len(table) :]]


def test_columns_in_the_unit_of_the_data_share_their_decimals():
    fit = DEATHS + 0.26
    table = pd.DataFrame({"Actual": DEATHS, "Fit": fit, "Residual": DEATHS - fit})
    assert printed(table)[0] == ["2113", "2113.3", "-0.3"]
    assert printed(table / 100)[0] == ["21.130", "21.133", "-0.003"]


def test_percentages_have_two_decimals_at_either_level():
    table = pd.DataFrame({("GM", "Error (%)"): [1.23456], ("MAPE (%)", "Fit"): [7.0]})
    assert printed(table) == [["1.23", "7.00"]]


def test_probabilities_of_zero_and_one_look_like_the_others():
    table = pd.DataFrame([[1.0, 0.0, 0.0], [0.0, 0.0, 1 / 3]])
    assert printed(table)[0] == ["1.0000", "0.0000", "0.0000"]


def test_long_tables_are_cut_only_on_screen():
    report = report_of(Section("key", "Long", pd.DataFrame({"n": range(100)})))
    assert "..." in str(report) and " 50" not in str(report)
    assert "<td>50</td>" in report.to_html()
    assert "<td>50</td>" not in report.to_html(10)


def test_text_and_markdown_have_chapters_and_no_figures():
    report = full_report()
    headings = re.findall("^#+ .*", report.to_markdown(), re.MULTILINE)
    assert headings[:4] == ["# Title", "## Data", "### Fits", "## Working"]
    assert "GM(1,1): Fit" in report.to_markdown()
    assert "== Data ==\n\n-- Fits --" in str(report) and "Curve" not in str(report)


def test_html_has_captions_merged_headings_and_figures(tmp_path):
    page = write(full_report("zh"), "html", tmp_path).read_text("utf-8")
    assert page.startswith("<!DOCTYPE html>") and '<meta charset="utf-8">' in page
    captions = re.findall(r"<figcaption>(. \d)", page)
    assert captions == ["表 1", "图 1", "表 2", "表 3"]
    assert '<th rowspan="2">实际值</th><th colspan="2">GM(1,1)</th>' in page
    assert page.count("<td>one</td>") == 1 and "<mfrac>" in page
    assert b"<svg" in base64.b64decode(re.search('base64,(.*?)"', page)[1])


def test_html_and_excel_do_without_matplotlib(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    page = full_report().to_html()
    assert "<table>" in page and "Curve" not in page
    workbook = openpyxl.load_workbook(write(full_report(), "excel", tmp_path))
    assert workbook.sheetnames == ["Fits", "Mixed", "Wide", "Verdict"]


def test_latex_files_have_their_figures_beside_them(tmp_path):
    report = full_report("zh")
    for name in "论文 1.tex", "报告 1.tex":
        report.to_latex(path=tmp_path / name)
        code = (tmp_path / name).read_text("utf-8")
        (image,) = re.findall(r"includegraphics\{([A-Za-z0-9-]+\.pdf)\}", code)
        assert (tmp_path / image).read_bytes().startswith(b"%PDF")
    assert len(list(tmp_path.iterdir())) == 4
    assert code.startswith(r"\documentclass{ctexart}")
    assert code.count(r"\caption{Wide}") == code.count(r"续表 \thetable") == 1
    assert r"\multicolumn{2}{c}{GM(1,1)}" in code and "$-$1.43" in code
    assert "includegraphics" not in report.to_latex(standalone=True)


@pytest.mark.parametrize("form", ["html", "latex"])
@pytest.mark.parametrize("path", ["paper", Path("paper")])
def test_a_path_in_the_wrong_place_is_an_error(form, path):
    with pytest.raises(TypeError, match="path='paper'"):
        getattr(report_of(), f"to_{form}")(path)


def test_excel_has_full_precision_under_printed_decimals(tmp_path):
    path = write(full_report(), "excel", tmp_path)
    workbook = openpyxl.load_workbook(path)
    sheet = workbook["Fits"]
    assert set(map(str, sheet.merged_cells)) == {"A2:A3", "B2:B3", "C2:D2", "E2:F2"}
    assert sheet["C2"].font.bold
    cells = sheet[4][1:]
    assert [cell.value for cell in cells] == pytest.approx(by_model(2).iloc[0], 1e-14)
    assert [cell.number_format for cell in cells[:3]] == ["0", "0.0", "0.00"]
    assert workbook["Mixed"]["A7"].value == "Whitened: dX/dt - 0.0372 X = 3.0654"
    assert b"xl/media/image1.png" in path.read_bytes()


def test_excel_tabs_are_legal_and_unique(tmp_path):
    titles = ["预测", "a/b: [c]?", "Same", "same", "x" * 40, "x" * 41, "'", "History"]
    sections = [Section("key", title) for title in titles]
    sections += [Section("key", "Fit", chapter=model) for model in ("GM", "DGM")]
    path = write(report_of(*sections), "excel", tmp_path)
    assert openpyxl.load_workbook(path).sheetnames == [
        *("预测", "a b c", "Same", "same (2)", "x" * 31, "x" * 27 + " (2)"),
        *("_", "History (2)", "GM Fit", "DGM Fit"),
    ]


@pytest.mark.parametrize(
    ("form", "shape", "remedy"),
    [
        ("docx", (25_001, 1), "to_excel.*series="),
        ("excel", (1_048_575, 1), "to_csv.*series="),
        ("excel", (1, 16_384), "to_csv"),
    ],
)
def test_too_large_a_report_is_refused(form, shape, remedy, tmp_path):
    report = report_of(Section("key", "Large", pd.DataFrame(np.zeros(shape))))
    with pytest.raises(ValueError, match=remedy):
        write(report, form, tmp_path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("form", FORMATS)
def test_a_full_disk_spares_the_file(form, monkeypatch, tmp_path):
    def write_half(path, content):
        path.write_text("half")
        raise OSError("No space left")

    path = write(report_of(), form, tmp_path)
    path.write_text("precious")
    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(OSError, match="No space"):
        write(report_of(), form, tmp_path)
    assert path.read_text() == "precious" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(("form", "module"), [("docx", "docx"), ("excel", "openpyxl")])
def test_a_missing_extra_gives_the_install_command(form, module, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImportError, match=r"skgrey\[report\]"):
        write(report_of(), form, tmp_path)


@pytest.mark.parametrize("form", FORMATS)
def test_unprintable_names_and_empty_tables_break_nothing(form, tmp_path):
    name = "a\x00\x0b\ud800\uffffb"
    labels = pd.Index([name], dtype=object, name=name)
    table = pd.DataFrame([[name]], labels, labels, dtype=object)
    report = report_of(
        Section("key", name, table, [name], [Formula(name, name)], chapter=name),
        Section("no_rows", "No rows", by_model(1)[:0]),
        Section("no_columns", "No columns", table.iloc[:, :0]),
        figure_section(name),
    )
    path = write(report, form, tmp_path)
    if form == "docx":
        text = docx.Document(path).tables[0].cell(1, 1).text
    elif form == "excel":
        text = openpyxl.load_workbook(path).active["B3"].value
    else:
        text = path.read_text("utf-8")
    assert "a    b" in text and name[1:-1] not in text + str(report)
    for image in re.findall('base64,(.*?)"', text):
        ElementTree.fromstring(base64.b64decode(image))


@repairs_allowed
@pytest.mark.parametrize(
    ("name", "html", "markdown", "latex"),
    [
        ("<b>R&D", "&lt;b&gt;R&amp;D", "&lt;b&gt;R&amp;D", r"b\textgreater{}R\&D"),
        ("=1+1", "=1+1", "=1+1", "=1+1"),
        ("[a]|*$\\x%", "[a]|*$", r"\[a\]\|\*\$\\x", r"{*}\$\textbackslash{}x\%"),
    ],
)
def test_names_stay_text(name, html, markdown, latex, tmp_path):
    y = yearly(walk(12))
    for model in (
        GM11().fit(y.rename(name)),
        GM11().fit(pd.DataFrame({name: y, "other": y})),
        GM1N("auto").fit(y, yearly(walk(14, 1), name=name).to_frame()),
        CombinationForecaster({name: GM11()}).fit(y),
    ):
        summary = model.summary()
        tables = [own for own in summary.sections if own.figure is None]
        report = type(summary)(summary.title, tables, "en")
        assert html in report.to_html() and "<b>" not in report.to_html()
        assert markdown in report.to_markdown()
        assert latex in report.to_latex(standalone=True)
        document = docx.Document(write(report, "docx", tmp_path))
        assert any(name in text for text in document.element.xpath("//w:t/text()"))
        workbook = openpyxl.load_workbook(write(report, "excel", tmp_path))
        cells = [cell for sheet in workbook for row in sheet for cell in row]
        assert {cell.data_type for cell in cells if cell.value} == {"s", "n"}
        assert any(name in str(cell.value) for cell in cells)


def test_figures_are_given_by_key_and_reports_can_be_pickled():
    report = full_report()
    (line,) = report.figures["curve"].axes[0].lines
    assert line.get_ydata().tolist() == DEATHS.tolist()
    assert list(pickle.loads(pickle.dumps(report)).figures) == ["curve"]
    fitted = GM11().fit(LOSS).summary()
    assert str(pickle.loads(pickle.dumps(fitted))) == str(fitted)
