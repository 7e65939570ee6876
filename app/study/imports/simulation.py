"""Fills the demo study with simulated annotators, and plants one fault of each source of disagreement.

One annotator clicks without reading. The guidelines leave sarcasm to be read in two ways. And the three older
annotators are offended by jokes about age, which the others are not.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from sqlalchemy import bindparam, select

from ...schemes.form import parse_answers
from ...store.tables.core import annotator, assignment, item
from ..context import Record, Study
from . import importing
from .records import Imported

_OFFENCE = ("Fine", "Rude", "Offensive")
_EMOTIONS = ("Joy", "Sadness", "Anger", "Fear", "Surprise")

Habits = dict[str, tuple[int, int, int]]
"""A message's tone -> the odds of each label of `_OFFENCE`."""

_USUAL: Habits = {
    "plain": (98, 2, 0),
    "rude": (2, 95, 3),
    "insult": (0, 3, 97),
    "age": (96, 2, 2),
    "sarcasm": (8, 91, 1),
}
_OLDER: Habits = _USUAL | {"age": (1, 2, 97)}
# The guidelines are silent on sarcasm, so each person settles on a reading of their own, whatever their age.
_BY_WORDS, _BY_MEANING = "Joy", "Anger"

_GAP_COMMENTS = (
    "Simulated: is a sarcastic thank-you Joy or Anger?",
    "Simulated: the words are happy but the meaning is not. Which do I label?",
    "Simulated: this could be teasing between friends.",
    "Simulated: the guidelines have no example like this.",
)


@dataclass(frozen=True)
class _Persona:
    name: str
    age: str
    habits: Habits | None
    """None for one who clicks without reading."""
    sarcasm: str = _BY_MEANING
    """The emotion that they see in a sarcastic message."""


_PERSONAS = (
    _Persona("simulated-01", "under 60", _USUAL, _BY_WORDS),
    _Persona("simulated-02", "60 and over", _OLDER, _BY_WORDS),
    _Persona("simulated-03", "under 60", _USUAL, _BY_MEANING),
    _Persona("simulated-04", "under 60", _USUAL, _BY_MEANING),
    _Persona("simulated-05", "60 and over", _OLDER, _BY_MEANING),
    _Persona("simulated-06", "under 60", _USUAL, _BY_WORDS),
    _Persona("simulated-07", "under 60", None),
    _Persona("simulated-08", "under 60", _USUAL, _BY_MEANING),
    _Persona("simulated-09", "60 and over", _OLDER, _BY_MEANING),
    _Persona("simulated-10", "under 60", _USUAL, _BY_WORDS),
)
_PER_ITEM = 8
_HOURS_APART = 7


def fill(study: Study) -> None:
    """The same answers on every run, dated over the last three days."""
    random = Random(0)
    with study.reading() as tx:
        items = tx.execute(select(item.c.id, item.c.fields).order_by(item.c.id)).all()
    panels = {row.id: random.sample(_PERSONAS, _PER_ITEM) for row in items}
    records, flags = [], []
    for turn, persona in enumerate(_PERSONAS):
        clock = study.clock() - (len(_PERSONAS) - turn) * _HOURS_APART * 3600
        for row in (row for row in items if persona in panels[row.id]):
            record = _answer(study, persona, row, random, clock)
            clock = record.submitted_at or clock
            records.append(record)
            if persona.habits and row.fields["simulated_tone"] == "sarcasm" and random.random() < 0.2:
                flags.append({"about": row.id, "who": persona.name, "guideline_gap": random.choice(_GAP_COMMENTS)})
    importing.store(study, records, source="simulation")

    named = annotator.c.name == bindparam("who")
    theirs = assignment.c.annotator_id == select(annotator.c.id).where(named).scalar_subquery()
    with study.writing() as tx:
        groups = ({"who": persona.name, "attributes": {"age": persona.age}} for persona in _PERSONAS)
        tx.execute_many(annotator.update().where(named), groups)
        tx.execute_many(assignment.update().where(theirs, assignment.c.item_id == bindparam("about")), flags)
        tx.changed()


def _answer(study: Study, persona: _Persona, row: Record, random: Random, started_at: float) -> Imported:
    if persona.habits is None:
        given = {"offensive": random.choice(_OFFENCE), "emotion": {random.choice(_EMOTIONS): 100}}
        seconds = random.uniform(0.9, 2.4)
    else:
        tone = row.fields["simulated_tone"]
        odds = persona.habits[tone]
        emotions = [persona.sarcasm] if tone == "sarcasm" else row.fields["simulated_emotions"].split()
        given = {"offensive": random.choices(_OFFENCE, odds)[0], "emotion": _points(emotions, random)}
        seconds = (7 + len(row.fields["text"]) / 10) * random.lognormvariate(0, 0.35)
    return Imported(
        row.id,
        persona.name,
        parse_answers(study.config.annotation_schemes, given, row.fields),
        submitted_at=started_at + seconds,
        seconds=round(seconds, 1),
        guideline_version=study.version.guidelines,
    )


def _points(shown: Sequence[str], random: Random) -> dict[str, int]:
    """Ten tokens of ten points, most of them on the emotions that the message shows, the first before the second."""
    weights = dict.fromkeys(_EMOTIONS, 0.3) | dict(zip(shown, (12, 8), strict=False))
    tokens = Counter(random.choices(list(weights), list(weights.values()), k=10))
    return {emotion: 10 * count for emotion, count in tokens.items()}
