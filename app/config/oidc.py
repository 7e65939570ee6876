"""Logging in through OpenID Connect."""

from ..section import Section


class OidcKeys(Section):
    pass
