"""A reader who recomputes a report from its tables and printed formulas alone."""

import math
import re
from functools import cache
from itertools import pairwise

import numpy as np
from scipy.integrate import quad

TOKEN = re.compile(
    r"d\^2\w/dt\^2|d\w\d*/dt|\d+\.?\d*(?:e[-+]?\d+)?|exp\(|sin\(|cos\(|max\(|ln|d[ts]\b"
    r"|[A-Za-zΔλρθπ]\u0302?(?:\d+|_j)?\(?|\S"
)
FUNCTIONS = {
    "exp": np.exp,
    "sin": np.sin,
    "cos": np.cos,
    "max": np.maximum,
    "ln": np.log,
    "C": lambda a, j: math.prod(a - i for i in range(int(j))) / math.factorial(int(j)),
}


def as_python(text):
    """Translate one side of a formula, and return its signed terms."""
    tokens = [*TOKEN.findall(text), "="]

    def take(*expected):
        assert not expected or tokens[0] in expected, (text, tokens)
        return tokens.pop(0)

    def terms():
        found = [product()]
        while tokens[0] in ("+", "-"):
            found.append(take() + product())
        return found

    def bracket():
        inner = ["".join(terms())]
        while take(",", ")") == ",":
            inner.append("".join(terms()))
        return ", ".join(inner)

    def product():
        code = factor()
        while tokens[0] not in ("+", "-", ")", ",", "=", "dt", "ds"):
            operator = take() if tokens[0] in ("/", "×") else "*"
            code += operator.replace("×", "*") + factor()
        return code

    def factor():
        if tokens[0] == "-":
            return take() + factor()
        code = atom()
        if tokens[0] == "^":
            take()
            code = f"power({code}, {take() + atom() if tokens[0] == '-' else atom()})"
        return code

    def atom():
        token = take()
        if token == "(":
            return f"({bracket()})"
        if token == "ln":
            return f"f('ln', {atom()})"
        if token == "Σ":
            _, _, index, _, low, _, _ = (take() for _ in range(7))
            high = atom()
            return f"sum({product()} for {index} in range({low}, round({high}) + 1))"
        if token == "∫":
            _, low, _ = (take() for _ in range(3))
            high, body = atom(), product()
            return f"integral(lambda {take()[1]}: {body}, {low}, {high})"
        if token.endswith("("):
            return f"f({token[:-1]!r}, {bracket()})"
        if token[0].isdigit() or token in "kihtjns":
            return token
        return "np.pi" if token == "π" else f"f({token!r}, t)"

    found = terms()
    assert tokens == ["="], (text, tokens)
    return found


def integral(function, low, high):
    cuts = np.append(np.arange(low, high), high)  # drivers have a corner at each point
    return sum(quad(function, *ends)[0] for ends in pairwise(cuts))


class Reader:
    """Knows sequences by position, and learns further ones from formulas."""

    def __init__(self, formulas=(), table=None, n=0):
        self.n = n
        self.columns, self.rules, self.starts = {}, {}, {}
        self.value = cache(self._value)
        for heading, column in ({} if table is None else table).items():
            if found := re.fullmatch(r"(ln )?(\S+)\(k([-+]\d+)?\)", heading):
                values = np.exp(column) if found[1] else column
                self.columns[found[2]] = np.asarray(values, float), int(found[3] or 0)
        for formula in formulas:
            self.learn(formula)

    def learn(self, formula):
        for equation in re.split(r", (?=\S+ = )", formula):
            left, right = equation.split(" = ")
            log, name, argument = re.fullmatch(r"(ln )?(\S+?)\((.*)\)", left).groups()
            code = "".join(as_python(right))
            code = f"np.exp({code})" if log else code
            if argument.isdigit():
                self.starts[name, int(argument)] = code
            else:
                letter = next(own for own in "kht" if own in argument)
                offset = eval(argument, {letter: 0, "n": self.n})
                self.rules[name] = letter, offset, code
        self.value.cache_clear()

    def evaluate(self, code, **variables):
        known = {"f": self.value, "np": np, "integral": integral, "n": self.n}
        return eval(code, known | {"power": np.float_power} | variables)

    def by_rule(self, name, at):
        if (name, at) in self.starts:
            return self.evaluate(self.starts[name, at])
        letter, offset, code = self.rules[name]
        return self.evaluate(code, **{letter: at - offset})

    def _value(self, name, *arguments):
        if name in FUNCTIONS:
            return FUNCTIONS[name](*arguments)
        (at,) = arguments
        if name in self.columns:
            values, offset = self.columns[name]
            if name.isupper() and at - offset == 0:
                return 0.0
            assert 1 <= at - offset <= len(values), (name, at)
            if at % 1:
                return np.interp(at - offset - 1, np.arange(len(values)), values)
            return values[int(at) - offset - 1]
        starts_at_one = self.rules[name][0] == "k" and name[0].isupper()
        return 0.0 if starts_at_one and at == 0 else self.by_rule(name, at)

    def path(self, name, first, last):
        return np.array([self.value(name, k) for k in range(first, last + 1)])
