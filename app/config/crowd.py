"""Annotators who come from a crowd platform, and how they get back."""

from typing import Literal

from pydantic import Field, field_validator

from ..section import Name, Section, Whole
from .access import Secret

_ID_PARAMETERS = {"prolific": "PROLIFIC_PID", "mturk": "workerId", "generic": "workerId"}
_CAPTURED = {"prolific": ("STUDY_ID", "SESSION_ID"), "mturk": ("assignmentId", "hitId", "turkSubmitTo")}
_PLATFORMS = {"prolific": "Prolific", "mturk": "Mechanical Turk"}
_PROLIFIC_RETURN = "https://app.prolific.com/submissions/complete?cc={code}"


class Completion(Section):
    code: Secret | None = None
    """For people who finish. `completion_code` at the top level means the same."""
    failed_code: Secret | None = None
    """For people who fail the attention checks or the gold items."""
    screened_out_code: Secret | None = None
    """For people who decline consent or fail training."""
    redirect_url: Secret | None = None
    """The way back to the platform. It may hold `{code}`, `{worker_id}` and any captured parameter."""
    auto_redirect: bool = False
    """Go there without a click."""
    auto_redirect_delay: Whole = Field(5000, ge=0)
    """Milliseconds before that."""

    @field_validator("redirect_url")
    @classmethod
    def _is_web_address(cls, url: Secret) -> Secret:
        if not url.get_secret_value().startswith(("https://", "http://")):
            raise ValueError("write a whole address that starts with https://")
        return url


class Crowdsourcing(Section):
    provider: Literal["prolific", "mturk", "generic"] | None = None
    """If set, the link logs people in. The keys below may also stand in a block named after the provider."""
    id_param: Name | None = None
    """The link's parameter with the worker's id. The default is `PROLIFIC_PID` for Prolific, otherwise `workerId`."""
    capture_params: tuple[Name, ...] = ()
    """More parameters to record, besides the provider's own."""
    platform_label: str = ""
    """The platform's name on the last page."""
    completion: Completion = Completion()
    """Codes, and the way back."""

    @property
    def id_parameter(self) -> str | None:
        return (self.id_param or _ID_PARAMETERS[self.provider]) if self.provider else None

    @property
    def captured(self) -> tuple[str, ...]:
        return (*_CAPTURED.get(self.provider or "", ()), *self.capture_params)

    @property
    def platform(self) -> str:
        return self.platform_label or _PLATFORMS.get(self.provider or "", "")

    @property
    def return_template(self) -> str | None:
        if self.completion.redirect_url:
            return self.completion.redirect_url.get_secret_value()
        return _PROLIFIC_RETURN if self.provider == "prolific" else None


class CrowdKeys(Section):
    crowdsourcing: Crowdsourcing = Crowdsourcing()
    """Login by link, and completion codes."""
