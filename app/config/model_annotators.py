"""Models that answer the study's questions, at OpenAI-compatible endpoints."""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from pydantic import Field, field_validator

from ..problems import did_you_mean
from ..section import Mistake, Name, Section, Whole


class ModelAnnotator(Section):
    name: Name
    """The annotator's name under which its labels are stored."""
    base_url: Name
    """The endpoint's URL, without the final `/chat/completions`. There is no default."""
    model: Name
    """The model's id at that endpoint."""
    api_key_env: Name | None = None
    """The name of the environment variable that holds the key. By default, no key is sent."""
    concurrency: Whole = Field(4, ge=1, le=64)
    """The maximum number of requests in progress at once."""
    max_tokens: Whole = Field(1024, ge=1)
    """The maximum length of a reply, in tokens. A reasoning model's thinking counts towards it."""
    temperature: float = Field(0, ge=0, le=2)
    """The sampling temperature. Some reasoning models take only 1."""
    timeout: float = Field(120, gt=0)
    """The seconds to wait for a reply."""

    @field_validator("base_url")
    @classmethod
    def _plain_address(cls, address: str) -> str:
        parts = urlsplit(address)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("write the endpoint's http or https address, such as http://127.0.0.1:8080/v1")
        if "@" in parts.netloc or parts.query or parts.fragment:
            raise ValueError("write the address without a password or a query. A key goes in api_key_env's variable")
        return address.rstrip("/").removesuffix("/chat/completions")

    @field_validator("api_key_env")
    @classmethod
    def _no_key(cls, name: str | None) -> str | None:
        if name and not re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):
            raise ValueError("write the name of an environment variable in capitals, such as JUDGE_KEY, and no key")
        return name

    @property
    def host(self) -> str:
        return urlsplit(self.base_url).netloc

    @property
    def is_local(self) -> bool:
        return urlsplit(self.base_url).hostname in ("127.0.0.1", "::1", "localhost")


class ModelKeys(Section):
    model_annotators: tuple[ModelAnnotator, ...] = ()
    """The models that `dissensus ask` calls. These settings are never stored in the database."""
    suggestions_from: Name | None = None
    """The name of a model whose stored labels are suggested to annotators, in schemes that set `label_suggestions`."""

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        asked, shown = [model.name for model in self.model_annotators], self.suggestions_from
        if shown and shown not in asked and (hint := did_you_mean(shown, asked)):
            yield Mistake(f"'{shown}' is not among model_annotators.{hint}", ("suggestions_from",), "warning")
        names = [model.name.casefold() for model in self.model_annotators]
        for index, model in enumerate(self.model_annotators):
            if names.index(model.name.casefold()) < index:
                yield Mistake(f"Two models are named '{model.name}'. Rename one.", ("model_annotators", index, "name"))
