"""The lists of options that questions take from an item, for a page that shows them apart from the questions."""

from collections.abc import Iterable

from ...config import StudyConfig
from ...schemes.base import Fields, Scheme
from ...schemes.lettered import letters


def by_list(config: StudyConfig, schemes: Iterable[Scheme], fields: Fields) -> list[list[Scheme]]:
    """For each list that the item does not show already, the questions about it. The first of them has all of it."""
    asked = (scheme.for_item(fields) for scheme in schemes)
    groups: list[list[Scheme]] = []
    for scheme in sorted(asked, key=lambda scheme: -len(scheme.listed_options())):
        if not scheme.listed_options() or _is_displayed(config, scheme):
            continue
        if group := next((group for group in groups if _is_start_of(scheme, group[0])), None):
            group.append(scheme)
        else:
            groups.append([scheme])
    return groups


def _is_displayed(config: StudyConfig, scheme: Scheme) -> bool:
    """A layout may show only some of a list, and no display knows what a question calls its options."""
    is_lettered = all(name == letters(place) for place, (name, _) in enumerate(scheme.listed_options()))
    return is_lettered and not config.html_layout and scheme.shown_fields() <= config.shown_fields()


def _is_start_of(scheme: Scheme, longer: Scheme) -> bool:
    options = scheme.listed_options()
    return scheme.shown_fields() == longer.shown_fields() and options == longer.listed_options()[: len(options)]
