"""Highlights source code without changing a character of it."""

from markupsafe import Markup, escape
from pygments.lexers import get_lexer_by_name  # type: ignore[import-untyped, unused-ignore]
from pygments.util import ClassNotFound  # type: ignore[import-untyped, unused-ignore]

_LONGEST_HIGHLIGHTED = 50_000
_CLASSES = {
    "Token.Comment": "comment",
    "Token.Keyword": "keyword",
    "Token.Name.Tag": "keyword",
    "Token.Generic.Subheading": "keyword",
    "Token.Literal": "literal",
    "Token.Generic.Inserted": "inserted",
    "Token.Generic.Deleted": "deleted",
}


def lines(source: str, language: str) -> list[Markup]:
    """Each line as HTML, with its line break."""
    done = [Markup()]
    for css_class, text in _pieces(source, language):
        for index, piece in enumerate(text.split("\n")):
            if index:
                done[-1] += "\n"
                done.append(Markup())
            if piece:
                done[-1] += (
                    Markup('<span class="{}">{}</span>').format(css_class, piece) if css_class else escape(piece)
                )
    return done if done[-1] else done[:-1]


def _pieces(source: str, language: str) -> list[tuple[str | None, str]]:
    if len(source) > _LONGEST_HIGHLIGHTED:
        return [(None, source)]
    try:
        tokens = get_lexer_by_name(language).get_tokens_unprocessed(source)
    except ClassNotFound:
        return [(None, source)]
    pieces = [(_class_of(str(kind)), text) for _, kind, text in tokens]
    # A few lexers drop or add text, and spans are counted in the original.
    return pieces if "".join(text for _, text in pieces) == source else [(None, source)]


def _class_of(kind: str) -> str | None:
    return next((name for family, name in _CLASSES.items() if kind.startswith(family)), None)
