"""Why a use case says no. The web turns each kind into a status code, and the command line into a message."""

from ..language import Phrase


class Refusal(Phrase):
    """The request is wrong in itself."""

    @property
    def code(self) -> str | None:
        """The string's id, which a program can rely on in any language."""
        return self.key if self.key.isidentifier() else None


class NotLoggedIn(Refusal):
    pass


class Forbidden(Refusal):
    pass


class NotFound(Refusal):
    pass


class Conflict(Refusal):
    """The request rests on something that has changed since."""


class Throttled(Refusal):
    pass
