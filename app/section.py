"""The base of every config model: frozen, and able to say on which line of which file a mistake stands."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ModelWrapValidatorHandler,
    StringConstraints,
    ValidationInfo,
    model_validator,
)

from .problems import Problem, did_you_mean

Severity = Literal["error", "hazard", "warning"]


class Hazard(Problem):
    """A config can be read despite this, but the study would collect other answers than its author meant.

    It stops collecting, and never the reading of what is already stored.
    """


def problem_at(message: str, file: Path, line: int | None, severity: Severity) -> Problem:
    return Hazard(message, file, line) if severity == "hazard" else Problem(message, file, line, severity)


class Placed:
    """A value read from YAML. It keeps its place however a rewrite moves it."""

    file: Path
    line: int


class Text(Placed, str):
    """Any scalar, as it was spelled. The models decide what is a number, so `No` and `1.10` survive as labels."""


class Items(Placed, list[Any]):
    pass


class Block(Placed, dict[str, Any]):
    pass


@dataclass(frozen=True)
class Mistake:
    """Something wrong between a section's keys. `at` leads from the section to the value at fault."""

    message: str
    at: tuple[str | int, ...] = ()
    severity: Severity = "error"


@dataclass(frozen=True)
class UnknownKey:
    key: str
    block: dict[str, Any]
    section: type["Section"]
    enclosing: tuple[type["Section"], ...]


@dataclass
class Size:
    """Of a config with all the files that it reads in. What is used twice counts twice."""

    values: int = 0
    characters: int = 0


@dataclass
class Reading:
    """One pass over a config: where its paths start, and all that was found wrong."""

    file: Path
    task_dir: Path
    problems: list[Problem] = field(default_factory=list)
    size: Size = field(default_factory=Size)
    enclosing: list[type["Section"]] = field(default_factory=list)
    """The sections around the one that is being read, the outermost first."""
    unknown_keys: list[UnknownKey] = field(default_factory=list)

    def note(self, message: str, node: Any, at: Sequence[str | int] = (), severity: Severity = "error") -> None:
        """Record a problem at the deepest place that is known on the way from `node` along `at`."""
        trail = [node]
        for step in at:
            if isinstance(node, dict) and step in node:
                trail.append(next(key for key in node if key == step))
                if not isinstance(trail[-1], Placed):
                    trail.append(node[step])
            elif isinstance(node, list) and isinstance(step, int) and step < len(node):
                trail.append(node[step])
            else:
                break
            node = node[step]
        place = next((seen for seen in reversed(trail) if isinstance(seen, Placed)), None)
        problem = problem_at(message, place.file if place else self.file, place.line if place else None, severity)
        if problem not in self.problems:
            self.problems.append(problem)


class Section(BaseModel):
    """A block of keys. An attribute's docstring is its entry in the config reference, which a tool reads."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    def mistakes(self) -> Iterator[Mistake]:
        """Checks across keys. Yielding rather than raising lets a lead see every mistake in one run."""
        return iter(())

    @model_validator(mode="wrap")
    @classmethod
    def _check(cls, data: Any, build: ModelWrapValidatorHandler[Self], info: ValidationInfo) -> Self:
        reading = info.context
        if not isinstance(data, dict):
            return build(data)
        if not isinstance(reading, Reading):  # a stored definition, which writes out what was left unset as null
            unset = {key for key, value in data.items() if value is None and key in cls.model_fields}
            return build(
                {key: data[key] for key in data if key not in unset or cls.model_fields[key].default is not None}
            )
        unknown = (key for key in data if key not in cls.model_fields)
        reading.unknown_keys += [UnknownKey(key, data, cls, tuple(reading.enclosing)) for key in unknown]
        reading.enclosing.append(cls)
        try:
            section = build(data)
        finally:
            reading.enclosing.pop()
        for mistake in section.mistakes():
            reading.note(mistake.message, data, mistake.at, mistake.severity)
        return section


def left_off(block: Section) -> Iterator[Mistake]:
    """For a block that is off until it is switched on."""
    if block.model_fields_set and "enabled" not in block.model_fields_set:
        message = "This block has no effect until you add `enabled: true`. To keep it off, add `enabled: false`."
        yield Mistake(message, severity="hazard")


def _no_decimal_point(value: Any) -> Any:
    if isinstance(value, str) and "." in value:
        raise ValueError(f"write a whole number in place of {value}")
    return value


def find_file(path: Path, reading: Reading) -> Path:
    """A file that the config names. Raises `ValueError`, naming likely files, if there is none."""
    beside = reading.file.absolute().parent
    for folder in (reading.task_dir, beside, beside.parent):
        if (folder / path).is_file():
            return inside_project(folder / path, reading)
    nearby = [*reading.task_dir.glob("*.*"), *(reading.task_dir / path).parent.glob("*.*")]
    names = {str(file.relative_to(reading.task_dir)) for file in nearby if file.is_relative_to(reading.task_dir)}
    alike = sorted(name for name in names - {reading.file.name} if Path(name).suffix[:5] == path.suffix[:5])
    hint = did_you_mean(str(path), names) or (f" Files nearby: {', '.join(alike[:5])}." if alike else "")
    raise ValueError(f"there is no file '{path}' in {reading.task_dir}.{hint or ' Create it, or fix the path.'}")


def inside_project(path: Path, reading: Reading) -> Path:
    """A config may come from a stranger, so it reaches no file outside its own folder."""
    resolved = (reading.task_dir / path).resolve()
    if not resolved.is_relative_to(reading.task_dir):
        raise ValueError(
            f"{resolved} lies outside the project folder {reading.task_dir}. "
            "Move it inside, or set task_dir to a folder that holds it too"
        )
    return resolved


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Whole = Annotated[int, BeforeValidator(_no_decimal_point)]
# A stored definition is validated with no `Reading`, and then the disk is left alone.
ProjectPath = Annotated[
    Path, AfterValidator(lambda path, info: inside_project(path, info.context) if info.context else path)
]
ProjectFile = Annotated[
    Path, AfterValidator(lambda path, info: find_file(path, info.context) if info.context else path)
]
