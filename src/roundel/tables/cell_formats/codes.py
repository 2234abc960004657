"""Excel's format codes, such as `0.0%`, and what they say of how a number was typed."""

import re
from decimal import Decimal

from roundel.tables.rows import Number

BUILT_IN = {5: "$0", 6: "$0", 7: "$0.00", 8: "$0.00", 9: "0%", 10: "0.00%"}
_TELLING = re.compile(r"[%$£¥€₹₩￥]|^00+$")
_LOCALE = re.compile(r"\[(?:\$([^\]-]*))?[^\]]*\]")  # [$€-407] shows €; [Red] shows nothing

Formats = dict[tuple[int, int], str]  # the code at each (row, column), from 1


def telling(code: str) -> str:
    """The part of a code that `number_cell` heeds, or `""` if there is none.

    >>> telling("0 [$€-407];[Red]-0"), telling("0.00")
    ('0 €', '')
    """
    shown = _LOCALE.sub(r"\1", code.split(";")[0])
    return shown if _TELLING.search(shown) else ""


def number_cell(value: float, code: str = "") -> Number:
    """A number as it was typed. Its format may add a sign or zeros, but never rounds it.

    >>> number_cell(3.0), number_cell(0.1 + 0.2), number_cell(0.07, "0%"), number_cell(7, "000")
    ('3', '0.3', '7%', '007')
    """
    sign = match[0] if (match := _TELLING.search(code)) else ""
    if sign == "%" and '"%"' not in code and "\\%" not in code:
        value = float(Decimal(repr(value)).scaleb(2))
    rounded = f"{value:.15g}"
    text = rounded if rounded == f"{value:.12g}" else repr(value).removesuffix(".0")
    if "e" in text and 1e-10 < abs(value) < 1e21:
        text = f"{Decimal(text):f}"
    if sign.isdecimal():
        text = text.zfill(len(sign))
    elif sign:
        text += "0" if sign != "%" and text[-2:-1] == "." else ""
        text = sign + text if code.find(sign) < code.find("0") else text + sign
    number = Number(text)
    number.value = value
    return number
