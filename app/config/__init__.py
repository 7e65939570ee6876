"""From a YAML file to frozen models."""

from .loading import load_config
from .study import StudyConfig

__all__ = ["StudyConfig", "load_config"]
