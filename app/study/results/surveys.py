"""Turns survey answers into annotators' attributes."""

from sqlalchemy import select

from ... import kinds
from ...store.tables.core import annotator, page_answer
from ..context import Transaction

_WITHHELD = {"prefer not to say", "prefer not to answer"}


def survey_attributes(tx: Transaction) -> dict[str, dict[str, str]]:
    """Annotator -> question -> answer, for the survey questions that sort people into groups."""
    pages = [page for page in tx.config.phases if page.is_survey]
    asked = {(page.name, scheme.name): scheme for page in pages for scheme in page.annotation_schemes}
    names = [name for _, name in asked]
    found: dict[str, dict[str, str]] = {}
    for row in tx.execute(select(page_answer, annotator.c.name).join(annotator)):
        scheme = asked.get((row.page, row.scheme))
        for variable, seen in scheme.observe(row.value) if scheme else ():
            group = kinds.of(variable.kind).group_name(seen)
            if group is not None and group.casefold() not in _WITHHELD:
                attribute = variable.name if names.count(row.scheme) == 1 else f"{row.page}: {variable.name}"
                found.setdefault(row.name, {})[attribute] = group
    return found


def have_groups(tx: Transaction) -> bool:
    """Whether a survey question that sorts people into groups has an answer. One answer to each shows its kind."""
    for page in tx.config.phases:
        for scheme in page.annotation_schemes if page.is_survey else ():
            own = select(page_answer.c.value).filter_by(page=page.name, scheme=scheme.name)
            for value in tx.execute(own.limit(1)).scalars().all():
                if any(kinds.of(variable.kind).group_name(seen) for variable, seen in scheme.observe(value)):
                    return True
    return False
