"""A running study, from Python. This module loads nothing of the server."""

import json
import secrets
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Any, Literal, Self, TypeVar

import httpx

T = TypeVar("T")
Row = dict[str, Any]

_PASSING = (429, 502, 503, 504)
_LONGEST_WAIT = 60
_MOST_BYTES, _MOST_VALUES = 4_900_000, 99_000  # a little under what the server takes in one request


class ClientError(Exception):
    """`status` is that of the server's reply, or None if no reply is at fault."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Changes:
    """`rows` replace all rows of `item_ids`, or with `reset` every row. Store `cursor` together with the result."""

    cursor: str
    reset: bool
    item_ids: list[str]
    rows: list[Row]

    def apply(self, held: Iterable[Row]) -> list[Row]:
        """The rows that you held, brought up to date."""
        replaced = set(self.item_ids)
        return [row for row in held if not self.reset and row["item_id"] not in replaced] + self.rows


class Client:
    """`url` is the study's address, and `key` an API token or the admin key.

    Every request here is safe to repeat, so one that meets a lost connection or a busy server is sent again, up to
    `retries` times. Other `options`, such as `verify`, go to `httpx.Client`.
    """

    def __init__(self, url: str, key: str, *, timeout: float = 120, retries: int = 4, **options: Any) -> None:
        if not url.startswith(("http://", "https://")):
            raise ClientError(f"'{url}' is not the address of a study. Start it with http:// or https://.")
        key = (key or "").strip()
        if not key or not key.isprintable():
            raise ClientError("The key is empty, or is not one line. `dissensus token add` prints one.")
        self.url, self._retries = url.rstrip("/").removesuffix("/admin"), retries
        self._http = httpx.Client(base_url=f"{self.url}/admin/api/", timeout=timeout, **options)
        self._http.headers.update(httpx.Headers({b"x-api-key": key.encode()}))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def add_items(
        self,
        items: Iterable[Mapping[str, Any]],
        *,
        correct: Literal["keep_answers", "ask_again"] | None = None,
        preview: bool = False,
    ) -> Row:
        """Add dicts or a data frame, and return the counts. An item that the study has already changes nothing.

        In a study with `compare`, they are rows of responses as in its data files, and the counts are of pairs.
        More than one request takes are sent in parts, and every part is checked before the first is stored.
        """
        parts = list(_parts(_records(items)))
        counts: Counter[str] = Counter()
        for only_check in (True, False) if len(parts) > 1 and not preview else (preview,):
            counts, done = Counter(), 0
            for part in parts:
                try:
                    reply = self._post("items", {"items": part, "correct": correct, "preview": only_check})
                except ClientError as error:
                    if len(parts) == 1:
                        raise
                    stored = f"The first {done:,} are stored." if done and not only_check else ""
                    place = f"In the part that starts at item {done + 1:,}"
                    raise ClientError(f"{place}: {error} {stored}".strip(), error.status) from None
                for message in reply.pop("warnings", ()):
                    warnings.warn(message, stacklevel=2)
                counts["waiting"] = 0  # each reply counts those of the whole study
                counts.update(reply)
                done += len(part)
        return dict(counts)

    def assign(self, annotator: str, item_ids: Iterable[str | float] | str | float) -> Row:
        """These items come next for that person."""
        listed = item_ids if isinstance(item_ids, Iterable) and not isinstance(item_ids, str) else [item_ids]
        # A data frame's column turns 7 into 7.0 once any of its cells is empty.
        ids = [str(int(id) if isinstance(id, float) and id.is_integer() else id) for id in listed]
        return self._post("assignments", {"annotator": annotator, "item_ids": ids})

    def set_state(self, state: Literal["open", "paused", "closed"]) -> Row:
        return self._post("state", {"state": state})

    def progress(self) -> Row:
        return self._get("progress")

    def labels(self, *, round: int | None = None) -> list[Row]:
        """The rows of the `labels` export."""
        return self._send("GET", "export/labels.jsonl", _lines, params={"round": round})

    def labels_frame(self, *, round: int | None = None) -> Any:
        """The same rows as a pandas data frame."""
        try:
            import pandas
        except ImportError:
            raise ClientError("A data frame needs pandas. Run `pip install pandas`, or use labels().") from None
        rows = self.labels(round=round)
        names = list(rows[0]) if rows else self._send("GET", "export/labels.csv", _header, params={"round": round})
        frame = pandas.DataFrame(rows, columns=names)
        frame["submitted_at"] = pandas.to_datetime(frame["submitted_at"], format="ISO8601", utc=True)
        return frame

    def changes(self, cursor: str | None = None) -> Changes:
        """What has changed in `labels()` since the call that gave this cursor. Without one, all rows."""
        reply = self._get("changes", cursor=cursor)
        return Changes(reply["cursor"], reply["reset"], reply["item_ids"], reply["rows"])

    def report(self) -> Row:
        """The latest analysis, which may be older than the latest answers."""
        return self._get("analysis")

    def analyze(self, *, force: bool = False, timeout: float = 3600) -> Row:
        """Bring the analysis up to date, and return it."""
        job_id = self._post("jobs", {"kind": "analysis", "payload": {"force": force}})["id"]
        started, pause = time.monotonic(), 0.1
        while (job := self._get(f"jobs/{job_id}"))["state"] in ("queued", "running"):
            waited = time.monotonic() - started
            if waited >= timeout or (job["warning"] and waited >= _LONGEST_WAIT):
                advice = job["warning"] or "It goes on, and report() will have its result."
                raise ClientError(f"The analysis, job {job_id}, is still {job['state']}. {advice}")
            time.sleep(pause := min(pause * 1.5, 5))
        if job["state"] != "done":
            raise ClientError(f"The analysis did not finish: {job['error'] or job['state']}")
        return dict(job["result"])

    def export(self, view: str, file: str | PathLike[str], **options: bool | int) -> Path:
        """Download a view in the format that the file's name ends in. The file is replaced only by a whole one."""
        target = Path(file)
        if not target.suffix:
            raise ClientError(f"End '{target}' in .csv, .tsv, .jsonl, .parquet or .xlsx, or in .zip for the bundle.")
        draft = target.with_name(f".{secrets.token_hex(4)}.part")

        def save(response: httpx.Response) -> None:
            with draft.open("wb") as output:
                output.writelines(response.iter_bytes())

        try:
            draft.touch(target.stat().st_mode & 0o777 if target.exists() else 0o666)
            self._send("GET", f"export/{view}{target.suffix.lower()}", save, params=options)
            return draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)

    def _get(self, path: str, **params: object) -> Row:
        return self._send("GET", path, _json, params=params)

    def _post(self, path: str, body: Row) -> Row:
        content = _encoded(body, "the request")
        return self._send("POST", path, _json, content=content, headers={"content-type": "application/json"})

    def _send(
        self,
        method: str,
        path: str,
        read: Callable[[httpx.Response], T],
        params: Mapping[str, Any] | None = None,
        **request: Any,
    ) -> T:
        """`read` is part of the attempt, so that a reply that breaks off is asked for again."""
        given, attempt = {name: value for name, value in (params or {}).items() if value is not None}, 0
        while True:
            wait = 2**attempt / 2
            try:
                with self._http.stream(method, path, params=given, **request) as response:
                    if response.is_success and "text/html" not in response.headers.get("content-type", ""):
                        return read(response)
                    failure = self._refusal(response)
                    if (asked := response.headers.get("retry-after", "")).isdecimal():
                        wait = int(asked)
            except httpx.RequestError as error:
                failure = ClientError(f"No whole reply came from {self.url} ({error!r}). Check that it is running.")
            if attempt >= self._retries or failure.status not in (None, *_PASSING):
                raise failure
            attempt += 1
            time.sleep(min(wait, _LONGEST_WAIT))

    def _refusal(self, response: httpx.Response) -> ClientError:
        status = response.status_code
        try:
            return ClientError(f"{_json(response)['error']} ({status} from {response.url.path})", status)
        except (ValueError, KeyError, TypeError):
            # A redirect is not followed, as the key would go with it.
            moved = f", and points to {response.headers['location']}" if response.has_redirect_location else ""
            return ClientError(f"{self.url} answered {status}, but not as a study does{moved}. Check it.", status)


def _json(response: httpx.Response) -> Row:
    return dict(json.loads(response.read()))


def _lines(response: httpx.Response) -> list[Row]:
    return [json.loads(line) for line in response.read().splitlines()]


def _header(response: httpx.Response) -> list[str]:
    return response.read().splitlines()[0].decode().split(",")


def _records(items: Any) -> list[Row]:
    if hasattr(items, "columns") and hasattr(items, "notna"):
        items = items.astype(object).where(items.notna(), None).to_dict("records")
    rows = [items] if isinstance(items, Mapping) else list(items)
    for number, row in enumerate(rows, 1):
        if not isinstance(row, Mapping):
            raise ClientError(f"Nothing was sent, as item {number} is a {type(row).__name__}. Make each item a dict.")
    return [dict(row) for row in rows]


def _parts(rows: list[Row]) -> Iterator[list[Row]]:
    """Each fits in a request. JSON has a comma or a bracket for every value, so counting those is on the safe side."""
    part: list[Row] = []
    size = values = 0
    for number, row in enumerate(rows, 1):
        text = _encoded(row, f"item {number}")
        own = 1 + sum(map(text.count, ",[{"))
        if part and (size + len(text) > _MOST_BYTES or values + own > _MOST_VALUES):
            yield part
            part, size, values = [], 0, 0
        part.append(row)
        size, values = size + len(text) + 2, values + own
    yield part


def _encoded(value: Row, what: str) -> str:
    try:
        return json.dumps(value, allow_nan=False, default=_plain)
    except (TypeError, ValueError) as error:
        raise ClientError(f"Nothing was sent, as {what} cannot be written as JSON: {error}") from None


def _plain(value: Any) -> Any:
    """NumPy's numbers and arrays, and dates."""
    if isinstance(value, date):
        return value.isoformat()
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"it holds a {type(value).__name__}")
