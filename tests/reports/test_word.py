import zipfile

import docx
import numpy as np
import pandas as pd
import pytest
from documents import MODELS, by_model, figure_section, full_report, report_of

from skgrey.reports import Section


def written(report, folder):
    report.to_docx(folder / "report.docx")
    return docx.Document(folder / "report.docx")


@pytest.fixture(scope="module")
def chinese(tmp_path_factory):
    return written(full_report("zh"), tmp_path_factory.mktemp("word"))


def in_style(document, name):
    return [own.text for own in document.paragraphs if own.style.name == name]


def texts(table):
    return [[cell.text for cell in row.cells] for row in table.rows]


def names(elements):
    return [element.tag.partition("}")[2] for element in elements]


def test_captions_are_numbered_by_fields(chinese, tmp_path):
    assert in_style(chinese, "Caption") == [
        "表 1  Fits",
        "图 1  Curve of y",
        "表 2  Mixed",
        "表 3  Wide",
        "续表 3  Wide",
    ]
    fields = [own.split()[1] for own in chinese.element.xpath("//w:instrText/text()")]
    assert fields == ["表", "图", "表", "公式", "公式", "表", "表"]
    english = in_style(written(full_report(), tmp_path), "Caption")
    assert english[1] == "Figure 1  Curve of y"
    assert english[-1] == "Table 3 (continued)  Wide"


def test_headings_prose_and_page(chinese):
    assert in_style(chinese, "Heading 1") == ["Data", "Working"]
    assert in_style(chinese, "Heading 2") == ["Verdict"]
    assert in_style(chinese, "Body Text") == ["a is −0.5.", "Whitened：", "One.Two."]
    (page,) = chinese.sections
    assert (round(page.page_width.mm), round(page.page_height.mm)) == (210, 297)
    assert " PAGE " in page.footer.part.element.xml
    assert not chinese.core_properties.author + chinese.core_properties.comments


def test_fonts_are_named_outright(chinese):
    for name, font in ("Body Text", "宋体"), ("Heading 1", "黑体"), ("Caption", "黑体"):
        style = chinese.styles[name]
        assert style.element.xpath(".//w:rFonts/@w:eastAsia") == [font]
        assert style.font.name == "Times New Roman"
    assert "Theme" not in chinese.styles.element.xml
    assert chinese.styles.element.xpath("//w:lang/@w:eastAsia") == ["zh-CN"]
    assert chinese.styles["Body Text"].paragraph_format.first_line_indent.pt == 21


def test_a_table_has_three_lines_and_merged_headings(chinese):
    table = chinese.tables[0]
    assert [row[:4] for row in texts(table)[:3]] == [
        ["年份", "实际值", "GM(1,1)", "GM(1,1)"],
        ["年份", "实际值", "拟合值", "相对误差（%）"],
        ["2011", "2113", "2082.8", "−1.43"],
    ]
    find = chinese.element.xpath
    assert names(find("//w:tbl[1]//w:tblBorders/*")) == ["top", "bottom"]
    assert names(find("//w:tbl[1]/w:tr[2]//w:tcBorders/*")) == ["bottom"] * 6
    assert not find("//w:tbl[1]/w:tr[position() > 2]//w:tcBorders")
    assert len(find("//w:tbl[1]//w:tblHeader")) == 2
    assert len(find("//w:tbl[1]/w:tr[.//w:keepNext]")) == len(table.rows) - 1


def test_outer_labels_stand_once(chinese):
    assert texts(chinese.tables[1])[1:] == [
        ["one", "1", "−0.25"],
        ["", "2", "passed"],
        ["two", "1", "1234567"],
        ["", "2", ""],
    ]


@pytest.mark.parametrize(
    "table",
    [by_model(8), pd.DataFrame(np.full((2, 30), 1234.5)).add_prefix("Criterion ")],
)
def test_a_wide_table_is_continued_with_its_row_labels(table, tmp_path):
    document = written(report_of(Section("wide", "Wide", table)), tmp_path)
    (page,) = document.sections
    room = page.page_width - page.left_margin - page.right_margin
    headings = []
    for part in document.tables:
        assert sum(column.width for column in part.columns) <= room
        assert texts(part)[-1][0] == str(table.index[-1])
        headings.append(texts(part)[0][1:])
    joined = [heading for own in headings for heading in own]
    assert len(headings) > 1 and joined == list(table.columns.get_level_values(0))
    assert all(own.count(model) in (0, 2) for own in headings for model in MODELS)


def test_equations_are_editable_and_numbered(chinese):
    assert [own.split()[-1] for own in in_style(chinese, "Equation")] == ["(1)", "(2)"]
    short, long = chinese.element.xpath("//w:p[m:oMath]")
    assert "".join(short.xpath(".//m:f/m:num//m:t/text()")) == "dX"
    assert len(long.xpath("m:oMath")) > 1 and len(long.xpath(".//m:sSub")) == 16


def test_figures_keep_their_size_unless_the_page_is_smaller(chinese, tmp_path):
    (picture,) = chinese.inline_shapes
    assert (picture.width.inches, picture.height.inches) == (3, 2)
    assert chinese.element.xpath("//wp:docPr/@descr") == ["Curve of y"]
    tall = report_of(figure_section(size=(2, 12)))
    assert written(tall, tmp_path).inline_shapes[0].height.mm < 240


def test_elements_are_in_the_order_of_the_schema(chinese):
    orders = {
        "pPr": "pStyle keepNext keepLines widowControl tabs spacing ind jc outlineLvl",
        "rPr": "rFonts b color sz lang",
        "tblPr": "tblW jc tblBorders tblLayout tblCellMar",
        "tcPr": "tcW gridSpan vMerge tcBorders vAlign",
    }
    for parent, order in orders.items():
        for root in chinese.element, chinese.styles.element:
            for element in root.xpath(f"//w:{parent}"):
                assert names(element) == sorted(names(element), key=order.split().index)


def test_no_part_of_the_template_is_left_over(tmp_path):
    written(report_of(), tmp_path)
    with zipfile.ZipFile(tmp_path / "report.docx") as package:
        assert not any(b"python-docx" in package.read(n) for n in package.namelist())
        assert "docProps/thumbnail.jpeg" not in package.namelist()
