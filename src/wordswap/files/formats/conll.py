"""CoNLL and CoNLL-U: a token on each line with its tags, and a blank line between sentences."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby
from statistics import mode
from typing import NamedTuple

from wordswap.files.layout import Layout, column_place
from wordswap.files.rows import Cell, TextRow, Variant, Verbatim
from wordswap.files.source import MAX_ROW_CHARACTERS, Line, Source, take_sample
from wordswap.lexicon import POS, TAG_POS, load_lexicon
from wordswap.results import Edit, Rewrite
from wordswap.text.edits import apply_edits

_CONLLU_WIDTH = 10
_TOKEN_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_CHUNK = r"(?:[BIESLU]-)?(?:NP|VP|PP|ADJP|ADVP|SBAR|PRT|CONJP|INTJ|LST|UCP)$"
_NO_ENTITY = re.compile(rf"[O_-]$|{_CHUNK}")
_ENTITY_OR_NAME = re.compile(rf"(?:^|=)(?!{_CHUNK})[BIESLU][-_]\w|^(?:PROPN|NNPS?)$")
_ATTACHED = re.compile(r"n['’]t|['’](?:s|d|m|re|ve|ll)|[.,;:!?%)\]]", re.IGNORECASE)
_TEXT_COMMENT = re.compile(r"#\s*text\s*=\s*(.*)")
_ID_COMMENT = re.compile(r"#\s*sent_id\s*=\s*\S+")
_SECTION_COMMENT = re.compile(r"#\s*new(?:doc|par)\b")
_WORD = re.compile(r"\S+")


class _Columns(NamedTuple):
    width: int
    token: int
    entities: list[int]
    """The columns in which `O` marks the tokens outside any entity."""
    has_ids: bool

    @property
    def is_conllu(self) -> bool:
        return self.has_ids and self.width == _CONLLU_WIDTH and self.token == 1


class _Token(NamedTuple):
    start: int
    """In the sentence's text."""
    text: str
    line: int
    """Among the sentence's lines."""
    fields: list[re.Match[str]]


@dataclass
class _Sentence(TextRow):
    lines: list[Line]
    tokens: list[_Token]
    columns: _Columns
    layout: Layout

    def separator(self, newline: str) -> str:
        return newline * 2

    def admits(self, rewrite: Rewrite) -> bool:
        return all(self._onto_tokens(edit) for edit in rewrite.edits)

    def render(self, variant: Variant) -> str:
        (rewrite,) = variant.rewrites
        texts = [line.text for line in self.lines]
        changes = chain.from_iterable(map(self._onto_tokens, rewrite.edits))
        for token, group in groupby(changes, key=lambda change: change[0]):
            edits = [edit for _, edit in group]
            text = apply_edits(texts[token.line], edits)
            texts[token.line] = _with_lemma(text) if self.columns.is_conllu else text
        lines, is_repeat = [], variant.number > (0 if self.layout.keep_original else 1)
        for text, line in zip(texts, self.lines, strict=True):
            if rewrite.edits and (comment := _TEXT_COMMENT.match(text)):
                text = text[: comment.start(1)] + rewrite.text
            elif self.layout.numbered and variant.number and (comment := _ID_COMMENT.match(text)):
                text = f"{comment[0]}-v{variant.number}{text[comment.end() :]}"
            elif is_repeat and _SECTION_COMMENT.match(text):
                continue
            lines += [text, line.ending]
        return "".join(lines[:-1])

    def _onto_tokens(self, edit: Edit) -> list[tuple[_Token, Edit]]:
        """An edit for the line of each token that changes, or none if the tokens would no longer match."""
        old_words, new_words = list(_WORD.finditer(edit.old)), edit.new.split()
        if len(old_words) != len(new_words):
            return []
        changes = []
        for old, new in zip(old_words, new_words, strict=True):
            start = edit.start + old.start()
            token = self.tokens[bisect_right(self.tokens, start, key=lambda token: token.start) - 1]
            if start + len(old[0]) > token.start + len(token.text):
                return []
            if old[0] != new:
                start += token.fields[self.columns.token].start() - token.start
                changes.append((token, Edit(start, start + len(old[0]), old[0], new, edit.score)))
        return changes


def read(source: Source, layout: Layout) -> Iterator[TextRow]:
    lines = source.lines()
    mark = next(lines)
    sample = take_sample(lines)
    columns = _find_columns(sample, layout, source)
    yield Verbatim(*mark)
    for is_break, group in groupby(chain(sample, lines), key=_is_break):
        if is_break:
            yield from (Verbatim(*line) for line in group)
        else:
            yield _sentence(_bounded(group, source), columns, layout, source)


def _with_lemma(conllu_line: str) -> str:
    """Bring the lemma into line with a new word."""
    _, word, lemma, pos, tag, *_ = _fields(conllu_line)
    if lemma[0] == "_" or word[0].lower() in ("a", "an"):
        return conllu_line
    if tag[0] in TAG_POS:
        new = load_lexicon().lemma_of(word[0], tag[0])
    else:
        new = load_lexicon().lemmatise(word[0], pos[0]) if pos[0] in POS else "_"
    return apply_edits(conllu_line, [Edit(*lemma.span(), lemma[0], new, 0)])


def _is_break(line: Line) -> bool:
    return not line.text.strip() or line.text.startswith("-DOCSTART-")


def _is_comment(line: Line) -> bool:
    return line.text.startswith("#") and (line.text.startswith("# ") or "=" in line.text)


def _fields(line: str) -> list[re.Match[str]]:
    """Tabs separate the fields of a line that has any, and then a field may hold spaces."""
    return list(re.finditer(r"[^\t ](?:[^\t]*[^\t ])?" if "\t" in line.strip() else r"[^\t ]+", line))


def _bounded(lines: Iterable[Line], source: Source) -> list[Line]:
    sentence, size = [], 0
    for line in lines:
        sentence.append(line)
        if (size := size + len(line.text)) > MAX_ROW_CHARACTERS // 100:
            raise source.error("this sentence never ends. Put a blank line after each.", sentence[0].number)
    return sentence


def _find_columns(sample: list[Line], layout: Layout, source: Source) -> _Columns:
    rows = [
        [f[0] for f in _fields(line.text)] for line in sample if not (_is_break(line) or _is_comment(line))
    ]
    if not rows:
        return _Columns(1, 0, [], False)
    width = mode(map(len, rows))
    by_column = list(zip(*(row for row in rows if len(row) == width), strict=True))
    has_ids = width > 1 and all(map(_TOKEN_ID.fullmatch, by_column[0]))
    has_tags_first = width > 1 and all(tag == "O" or _ENTITY_OR_NAME.search(tag) for tag in by_column[0])
    if len(layout.columns) > 1:
        raise source.error("CoNLL has one column of tokens. Give --column once.")
    token = (
        column_place(layout.columns[0], width, source) if layout.columns else int(has_ids or has_tags_first)
    )
    is_conllu = has_ids and width == _CONLLU_WIDTH
    entities = [place for place, tags in enumerate(by_column) if place != token and _is_entity_column(tags)]
    return _Columns(width, token, [] if is_conllu else entities, has_ids)


def _is_entity_column(tags: tuple[str, ...]) -> bool:
    return tags.count("O") > len(tags) // 10  # In a column of lemmas, "O" is a rare word.


def _sentence(lines: list[Line], columns: _Columns, layout: Layout, source: Source) -> TextRow:
    raw = "".join(line.text + line.ending for line in lines[:-1]) + lines[-1].text
    tokens, kept, parts = list[_Token](), [], []
    length, last_part, space = 0, -1, ""
    for index, line in enumerate(lines):
        if _is_comment(line) or (columns.has_ids and line.text.startswith("#")):
            continue
        fields = _fields(line.text)
        values = [field[0] for field in fields]
        if len(values) <= columns.token:
            raise source.error(f"this line has no token in column {columns.token + 1}.", line.number)
        keep = len(values) != columns.width or _is_labelled(values, columns)
        if columns.has_ids and (token_id := _TOKEN_ID.fullmatch(values[0])):
            # "3-4 don't" stands for the two lines below it, and "8.1" is a word that is not in the text.
            if token_id[2] == "." or int(token_id[1]) <= last_part:
                continue
            if token_id[2]:
                keep, last_part = True, int(token_id[3])
        word = values[columns.token]
        if not columns.is_conllu and _ATTACHED.fullmatch(word):
            space = ""
        token = _Token(length + len(space), word, index, fields)
        length = token.start + len(word)
        tokens.append(token)
        parts += [space, word]
        if keep:
            kept.append((token.start, length))
        space = "" if columns.is_conllu and "SpaceAfter=No" in values[-1] else " "
    if not tokens:
        return Verbatim(lines[0].number, raw, lines[-1].ending)
    cells = [Cell(str(columns.token + 1), "".join(parts), kept)]
    return _Sentence(lines[0].number, cells, raw, lines[-1].ending, lines, tokens, columns, layout)


def _is_labelled(values: list[str], columns: _Columns) -> bool:
    return any(not _NO_ENTITY.match(values[place]) for place in columns.entities) or any(
        _ENTITY_OR_NAME.search(value) for place, value in enumerate(values) if place != columns.token
    )
