"""Stretches of text that are not prose, found by their shape.

Every pattern takes linear time: a repeat is bounded, stops at the next opener, or starts once for each run.
"""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from wordswap.text.words import Span


class _Rule(NamedTuple):
    protected_class: str
    triggers: frozenset[str]
    """The text must hold one of these characters. Most texts skip most rules."""
    pattern: re.Pattern[str]


def _rule(protected_class: str, triggers: str, pattern: str) -> _Rule:
    return _Rule(protected_class, frozenset(triggers), re.compile(pattern))


def _chunk_with(marker: str) -> str:
    """A run of characters between spaces, quotes or tags that holds the marker."""
    return rf'(?<![^\s<>"])[^\s<>"]*?(?:{marker})[^\s<>"]*'


def _line_with(start: str) -> str:
    return rf"(?m)^[ \t]*+(?:{start}).*"


_RULES = (
    _rule("urls", "/?", _chunk_with(r"://|\w\.[a-z]{2,12}[/?]\w|\bwww\.")),
    _rule("urls", ".", r"(?<![\w.-])[\w-]++(?:\.[\w-]++)++"),
    _rule("emails", "@", _chunk_with(r"[\w+-]@\w")),
    _rule("handles", "@#＃", r"[@#＃]\w+"),
    _rule("code", "`~", r"(?ms)(```|^~~~).*?(?:\1|\Z)"),
    _rule("code", "`", r"(?s)(?<!`)(``?)(?!`).{1,1000}?(?<!`)\1(?!`)"),
    _rule("code", "<", r"(?is)<(code|pre|script|style|kbd|samp|tt)[\s>].*?(?:</\1>|\Z)"),
    _rule("code", "/\\_=|^", _chunk_with(r"[/\\_=|^]")),
    _rule("code", "([*+:~", _chunk_with(r"\w[(\[]|\w[*+]{1,9}\w|\w\+\+|::|\*\.\w|~\w")),
    _rule("code", "-.", r"(?<!\S)(?:--?|\.)[a-z][\w-]*"),
    _rule("code", "$>", _line_with(r"\$ [a-z.]|>>> ")),
    _rule("code", "=", _line_with(r"(?:(?:let|var|const) )?[\w.\[\]]++ [-+*/:]?= ")),
    _rule("code", "(", _line_with(r"(?:def|class|function) \w++\(|[^\n(]*+\(.*\)(?:;| ?\{)\r?$")),
    _rule("code", "\n", _line_with(r"(?:from [\w.]++ )?import [\w.]++(?: as \w++)?;?\r?$")),
    _rule("markup", "<", r"""<[/!?]?[A-Za-z](?:="[^"<]*+"|='[^'<]*+'|[^<>])*+>"""),
    _rule("markup", "<", r"(?s)<!--.*?(?:-->|\Z)"),
    _rule("markup", "&", r"&lt;/?[A-Za-z](?:(?!&[lg]t;)[^\n])*+&gt;"),
    # An entity with the word that it sits in. Scraped news drops the ampersand: "won #39;t".
    _rule("markup", ";", r"(?<!\w)\w++ ?&?#(?:39|146|8217);(?:t|re|ve|ll|d|m)\b"),
    _rule("markup", ";", r"(?<!\w)\w*+(?:(?:&#?|#)\w{1,10};\w*+)++|\b(?:quot|amp|apos|nbsp|lt|gt);"),
    _rule("markup", "]", r"""\]\([^\s()]*+(?: "[^"\n]{0,200}")?\)"""),
    _rule("markup", "[", r"\[\[[^\[\]\n]*+\]\]|\[/?\w++=?[^\s\[\]]*+\](?!\()"),
    _rule("markup", ":", r"(?<!\w):[a-z_+-]++:"),
    _rule("markup", "$", r"\$[^\s\d$][^$\n]{0,200}+(?<!\s)\$"),
    _rule("markup", "\\", r"\\\w++(?:\{[^{}]*+\})*+"),
    _rule("placeholders", "{", r"\{(?:[^{}]|\{[^{}]*+\})*+\}"),
    _rule("placeholders", "[", r"\[[^\[\]\n]{1,40}+\](?!\()"),
    _rule("placeholders", "<", r"<%[^<>]*+>|<\w[\w -]{0,40}+>"),
    _rule("placeholders", "%$", r"%\(\w++\)\w|[%$][A-Za-z]\w*"),
    _rule("placeholders", ":", r"(?<![^\s(=]):[a-z]\w+"),
    # Halves of words: "inter-\nnational", "pre- and post-war", "ca n't".
    _rule("phrases", "-", r"(?<!\w)\w++-\s++[a-z]\w*"),
    _rule("negations", "'’", r"(?<!\w)\w++(?: n['’]| ['’] ?|['’] )t\b"),
)


class Patterns:
    """The rules for some protected classes."""

    def __init__(self, classes: Collection[str]) -> None:
        self._rules = [rule for rule in _RULES if rule.protected_class in classes]

    def spans(self, text: str) -> Iterator[Span]:
        """What the rules match, in no order."""
        characters = set(text)
        for _, triggers, pattern in self._rules:
            if not triggers.isdisjoint(characters):
                for match in pattern.finditer(text):
                    yield match.span()
