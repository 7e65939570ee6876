"""Where the study is served and stored, and in which language."""

from collections.abc import Iterator
from typing import Literal
from urllib.parse import quote, urlsplit

from pydantic import Field, field_validator

from ..language import catalogue
from ..problems import did_you_mean
from ..section import Mistake, Name, Section, Whole
from .access import Secret


class ServerKeys(Section):
    host: Name = "127.0.0.1"
    """The address to listen on. `0.0.0.0` lets other machines in."""
    port: Whole = Field(8000, ge=1, le=65535)
    """The port to listen on."""
    public_url: str | None = None
    """The URL that people use, if the server is behind a proxy. Its path becomes the prefix of every link."""
    database_url: Secret | None = None
    """A SQLite or PostgreSQL URL. `DISSENSUS_DATABASE_URL` overrides it."""
    language: Literal["en", "zh", "ja"] = "en"
    """The language of the annotator's pages. Chinese and Japanese are model-translated."""
    ui_language: dict[str, str] = Field(default_factory=dict)
    """Maps the id of an interface string to your own text for it."""

    @field_validator("public_url")
    @classmethod
    def _absolute(cls, url: str) -> str:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
            raise ValueError("write a whole address, such as https://example.org/study")
        # The path goes into headers, and a cookie comes back only if its path is spelt as the browser spells it.
        return parts._replace(path=quote(parts.path.rstrip("/"), safe="/%:@!$&'()*+,=")).geturl()

    @property
    def path_prefix(self) -> str:
        return urlsplit(self.public_url or "").path

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        for key in self.ui_language.keys() - catalogue().keys():
            hint = did_you_mean(key, catalogue()) or " The language reference lists the ids."
            yield Mistake(f"No interface string has the id '{key}'.{hint}", ("ui_language", key), "warning")
