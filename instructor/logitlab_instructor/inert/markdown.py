"""Jupyter's Markdown as safe HTML that needs no network: formulas become MathML."""

import re
from collections.abc import Mapping
from functools import lru_cache
from html import escape

import mistune
from latex2mathml.converter import convert

from .sanitise import plain_text, safe_html

MAX_CHARACTERS = 20_000  # of text, pictures aside: several pages. Longer text is shown as typed.
MAX_FORMULA = 2_000

_PICTURE = re.compile(r"data:image/\w+;base64,[\w+/=]+|attachment:[^\s\"'()<>]+")
_CODE_OR_FORMULA = re.compile(
    r"""(?P<code> ^[ ]*```.*?^[ ]*``` | `[^`\n]+` | \\\$ )
      | \$\$ (?P<display>.+?) \$\$
      | \\\\\[ (?P<bracketed>.+?) \\\\\]
      | (?P<environment> \\begin\{(?P<name>[a-z]+\*?)\} .*? \\end\{(?P=name)\} )
      | \\\\\( (?P<parenthesised>.+?) \\\\\)
      | \$ (?P<inline> (?:\\.|[^$\\\n]|\n(?!\n))+ ) \$ (?!\d)  # but "$5 to $10" is money
    """,
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_MACRO = re.compile(r"\\(?:def|(?:re)?new[a-z]+|DeclareMathOperator)")  # may expand without end
_LAYOUT_ONLY = re.compile(r"\\(?:begin|end)\{equation\*?\}")
_HELD = re.compile(r"QQ(\d{1,6})HELD")

_to_html = mistune.create_markdown(escape=False, plugins=["table", "strikethrough"])


def markdown_html(source: str, attachments: Mapping[str, str] | None = None) -> str:
    """Render Markdown. `attachments` gives a data address for each "attachment:name"."""
    # Pictures and formulas are held aside, or Markdown would read their _ and * as emphasis.
    held: list[str] = []

    def hold(html: str) -> str:
        held.append(html)
        return f"QQ{len(held) - 1}HELD"

    def hold_formula(found: re.Match[str]) -> str:
        kind = found.lastgroup or "code"
        if kind == "code":
            return found[0]
        return hold(_mathml(found[kind], inline=kind in ("inline", "parenthesised")))

    def put_back(found: re.Match[str]) -> str:
        number = int(found[1])
        if number >= len(held):
            return found[0]
        html, held[number] = held[number], ""  # once only: copies of a picture would add up
        return html

    unused = dict(attachments or {})
    text = _PICTURE.sub(lambda found: hold(unused.pop(found[0], found[0])), plain_text(source))
    if len(text) > MAX_CHARACTERS:
        return as_typed(source)
    html = str(_to_html(_CODE_OR_FORMULA.sub(hold_formula, text)))
    safe = safe_html(_HELD.sub(put_back, html))
    return as_typed(source) if safe is None else safe.strip()


def as_typed(text: str) -> str:
    return f"<pre>{escape(plain_text(text))}</pre>"


@lru_cache(maxsize=4096)
def _mathml(latex: str, inline: bool) -> str:
    as_code = f"<code>{escape(latex)}</code>"
    if len(latex) > MAX_FORMULA or _MACRO.search(latex):
        return as_code
    latex = _LAYOUT_ONLY.sub("", latex).replace("{aligned}", "{align*}")
    try:
        return convert(latex, display="inline" if inline else "block")
    except Exception:  # the converter has no one class for a malformed formula
        return as_code
