"""The names given to `--exclude`."""

from collections.abc import Collection, Set

from ...problems import UserError, did_you_mean

EXCLUDED = "answers of excluded annotators"


def to_exclude(names: Collection[str], known: Set[str]) -> set[str]:
    """A misspelt name must not leave that person's answers in unnoticed."""
    for name in names:
        if name not in known:
            hint = " Repeat --exclude for each name." if "," in name else did_you_mean(name, known)
            raise UserError(f"Nobody called {name!r} gave any of these labels, so they cannot be excluded.{hint}")
    if set(names) == known:
        raise UserError("That would exclude every annotator. Give --exclude fewer names.")
    return set(names)
