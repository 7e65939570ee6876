"""From a YAML file to frozen models."""

from typing import TYPE_CHECKING

from ..lazy import offer

__all__ = ["InvalidConfig", "StudyConfig", "load_config", "load_leniently"]

if TYPE_CHECKING:
    from .loading import InvalidConfig, load_config, load_leniently
    from .study import StudyConfig
else:  # the readers of tables need `data.py` alone
    __getattr__, __dir__ = offer(
        __name__, {".loading": ["InvalidConfig", "load_config", "load_leniently"], ".study": ["StudyConfig"]}
    )
