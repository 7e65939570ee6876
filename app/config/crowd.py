"""Annotators who come from a crowd platform, and how they get back."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field, field_validator

from ..section import Mistake, Name, Section, Whole
from .access import Secret

CODE_KEYS = ("code", "failed_code", "screened_out_code", "no_consent_code")
SESSION_PARAMETERS = ("STUDY_ID", "SESSION_ID")
"""The link's parameters that tell one submission on the platform from another."""
_PROLIFIC_RETURN = "https://app.prolific.com/submissions/complete?cc={code}"


class Completion(Section):
    code: Secret | None = None
    """The code for people who finish. `completion_code` at the top level means the same."""
    failed_code: Secret | None = None
    """The code for people who fail the attention checks, or the gold items on a platform other than Prolific."""
    screened_out_code: Secret | None = None
    """The code for people who fail training."""
    no_consent_code: Secret | None = None
    """The code for people who decline consent."""
    redirect_url: Secret | None = None
    """The URL that returns a worker to the platform. It can contain `{code}`, `{worker_id}` and any recorded
    parameter."""
    auto_redirect: bool = False
    """Send the worker back to the platform automatically."""
    auto_redirect_delay: Whole = Field(5000, ge=0)
    """How many milliseconds to wait before the automatic redirect."""

    @field_validator("redirect_url")
    @classmethod
    def _is_web_address(cls, url: Secret) -> Secret:
        if not url.get_secret_value().startswith(("https://", "http://")):
            raise ValueError("write a whole address that starts with https://")
        return url

    def mistakes(self) -> Iterator[Mistake]:
        first_use: dict[str, str] = {}
        for key in CODE_KEYS:
            if not (secret := getattr(self, key)):
                continue
            code = secret.get_secret_value()
            if code.upper().startswith("REPLACE"):
                yield Mistake(f"{key} is still a placeholder. Put the platform's code in its place.", (key,), "hazard")
            elif first_use.setdefault(code, key) != key:
                message = f"{key} equals {first_use[code]}, so the platform would treat both alike. Give each its own."
                yield Mistake(message, (key,), "hazard")


class Crowdsourcing(Section):
    provider: Literal["prolific", "mturk", "generic"] | None = None
    """The platform whose link logs workers in. The keys below can also go in a block named after it. A study with
    `mturk` can be read, but not started."""
    id_param: Name | None = None
    """The URL parameter with the worker's id. The default is `PROLIFIC_PID` for Prolific, otherwise `workerId`."""
    capture_params: tuple[Name, ...] = ()
    """URL parameters to record, in addition to the provider's own."""
    platform_label: str = ""
    """The platform's name on the last page."""
    completion: Completion = Completion()
    """The completion codes, and the link back to the platform."""

    def mistakes(self) -> Iterator[Mistake]:
        if self.provider == "mturk":
            message = (
                "Mechanical Turk closed on 2026-09-30. To collect more answers, set provider to prolific or generic, "
                "or remove it. The stored answers can be exported as they are."
            )
            yield Mistake(message, ("provider",), "hazard")

    @property
    def is_prolific(self) -> bool:
        return self.provider == "prolific"

    @property
    def id_parameter(self) -> str | None:
        return (self.id_param or ("PROLIFIC_PID" if self.is_prolific else "workerId")) if self.provider else None

    @property
    def captured(self) -> tuple[str, ...]:
        return (*(SESSION_PARAMETERS if self.is_prolific else ()), *self.capture_params)

    @property
    def platform(self) -> str:
        return self.platform_label or ("Prolific" if self.is_prolific else "")

    @property
    def return_template(self) -> str | None:
        if self.completion.redirect_url:
            return self.completion.redirect_url.get_secret_value()
        return _PROLIFIC_RETURN if self.is_prolific else None


class CrowdKeys(Section):
    crowdsourcing: Crowdsourcing = Crowdsourcing()
    """Settings for paid workers: logging in through a platform's link, and completion codes."""
