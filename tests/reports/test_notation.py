import re
from xml.etree import ElementTree

import pytest
from documents import COMPONENT, report_of
from hypothesis import given
from hypothesis import strategies as st

from skgrey.reports import Section
from skgrey.reports.writers.breaking import equation_lines
from skgrey.reports.writers.html._math import mathml
from skgrey.reports.writers.latex._math import equation
from skgrey.reports.writers.notation import Operator, Sum, Text, parse
from skgrey.reports.writers.outline import Equation
from skgrey.reports.writers.word import _math as word
from skgrey.results import Formula

DRIVERS = " + ".join(f"0.12345 X{i}(k-1)" for i in range(1, 9))


def latex(text):
    return "".join(equation(text).splitlines()[1:-1]).replace(" ", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x(k) - 0.3 z(k) = -3", r"x(k)-0.3\,z(k)=-3"),
        ("2e-05 z12", r"{2\times10}^{-5}\,{z}_{12}"),
        ("X̂(k) = ŷ", r"\hat{X}(k)=\hat{y}"),
        ("exp(-a (k - 1))", r"{\mathrm{e}}^{-a\,(k-1)}"),
        ("z(k)^-0.5", "z{(k)}^{-0.5}"),
        ("(a + b)^(1/3)", "{(a+b)}^{1/3}"),
        ("X1^2 λ_t", r"{X}_{1}^{2}\,{\lambda}_{t}"),
        ("dX1/dt", r"\frac{\mathrm{d}{X}_{1}}{\mathrm{d}t}"),
        ("d^2X/dt^2", r"\frac{{\mathrm{d}}^{2}X}{\mathrm{d}{t}^{2}}"),
        ("d^h", "{d}^{h}"),
        ("Σ_(i=1)^k w(i)", r"\sum_{i=1}^{k}w(i)"),
        ("∫_1^k ln(t)", r"\int_{1}^{k}\mathrm{ln}(t)"),
        ("phi%", r"\mathrm{phi}\mbox{\%}"),
    ],
)
def test_the_notation_means_what_it_says(text, expected):
    assert latex(text) == expected


def test_a_sum_takes_one_term():
    total, plus, last = parse("Σ_(i=1)^k w(k-i) x(i) + c")
    assert total == Sum("∑", parse("i=1"), parse("k"), parse("w(k-i) x(i)"))
    assert (plus, last) == (Operator("+"), *parse("c"))


def test_a_bracket_without_a_partner_is_text():
    assert parse(")(x") == (Text(")"), Text("("), *parse("x"))


@pytest.mark.parametrize(
    "text",
    [COMPONENT, f"y = ({DRIVERS})^2", f"y = exp({DRIVERS})", f"y = Σ_i ({DRIVERS})"],
)
def test_a_long_equation_is_broken_between_terms_and_loses_nothing(text):
    _, *others = equation_lines(text)
    assert others and all(line[0].symbol in "+−" for line in others)
    printed = "".join(ElementTree.fromstring(mathml(text)).itertext())
    assert re.findall(r"[\d.]", printed) == re.findall(r"[\d.]", text)


@given(
    st.lists(
        st.sampled_from(
            [*"xX1-+=,()^_Σ∫/' %<&\\{}$#\"中\x07\ud800\u0302", "exp", "dX/dt", "2e-05"]
        ),
        max_size=25,
    ).map("".join)
)
def test_any_text_gives_well_formed_markup(text):
    ElementTree.fromstring(mathml(text))
    omml = word.equation(Equation(text, "", 1), "en")
    ElementTree.fromstring(f'<a xmlns:w="w" xmlns:m="m">{omml}</a>')
    bare = re.sub(r"\\.", "", equation(text))
    assert bare.count("{") == bare.count("}") and not set(bare) & set("%&$#")


def test_a_label_is_text_in_every_format():
    formula = Formula("x = 1", "<b>5%_")
    report = report_of(Section("key", "Model", equations=[formula]))
    assert "<b>5%_: x = 1" in str(report)
    assert "<p>&lt;b&gt;5%_:</p>" in report.to_html()
    assert r"&lt;b&gt;5%\_: `x = 1`" in report.to_markdown()
    assert r"\textless{}b\textgreater{}5\%\_:" in report.to_latex()


def test_a_power_of_ten_stays_one_factor():
    assert parse("a/2e-05") == parse("a/(2e-05)")
    assert parse("2e-05^i") == parse("(2e-05)^i")
