"""Turns what an item or a config says about a media file into an address that a page may load."""

import re
from pathlib import PurePosixPath
from typing import Any, Literal
from urllib.parse import quote, unquote

from ...config import StudyConfig

MediaKind = Literal["image", "audio", "video"]

# Listed here because systems' own registries differ, and because nothing else may be served from the media folder.
MEDIA_TYPES = {
    **{f".{name}": f"image/{name}" for name in ("png", "jpeg", "gif", "webp", "avif", "bmp", "apng", "tiff")},
    **{f".{name}": f"audio/{name}" for name in ("wav", "ogg", "flac", "aac", "aiff")},
    **{f".{name}": f"video/{name}" for name in ("mp4", "webm")},
    ".jpg": "image/jpeg",
    ".tif": "image/tiff",
    ".svg": "image/svg+xml",
    ".mp3": "audio/mpeg",
    ".m4a": "audio/mp4",
    ".oga": "audio/ogg",
    ".opus": "audio/ogg",
    ".m4v": "video/mp4",
    ".mov": "video/quicktime",
    ".mkv": "video/x-matroska",
    ".ogv": "video/ogg",
    ".vtt": "text/vtt",
    ".pdf": "application/pdf",
}

_KINDS: dict[str, MediaKind] = {"image": "image", "audio": "audio", "video": "video"}
_REMOTE = re.compile(r"(https?:)?//\S", re.IGNORECASE)
_EMBEDDED = re.compile(r"data:(image|audio|video)/")
_SCHEME = re.compile(r"[^/?#]*:")
_NAMED_FOR_ITS_KIND = re.compile(r"(image|audio|video)(_?(url|uri|src|link))?")
_CLIP = re.compile(r"(#t=[\d.,:]+)?$")
_LONGEST_PATH = 255


class MediaAddresses:
    def __init__(self, config: StudyConfig) -> None:
        self.prefix = config.path_prefix
        self.folder = config.media_directory
        self.folder_name = self.folder.relative_to(config.task_dir).as_posix()

    def url(self, value: Any) -> str:
        """Where to load it from: an http(s) or `data:` address as it is, else the media folder. Empty if unsafe."""
        address = value.strip() if isinstance(value, str) else ""
        if _REMOTE.match(address) or _EMBEDDED.match(address):
            return address
        path, clip = _CLIP.split(address, maxsplit=1)[:2]
        name = self._name(path)
        if not name or _SCHEME.match(path) or ".." in PurePosixPath(name).parts:
            return ""
        return f"{self.prefix}/media/{quote(name, errors='replace')}{clip or ''}"

    def link(self, address: str) -> str:
        """The same for a link, which may also lead to a place in the page or to an email address."""
        if address.startswith(("#", "mailto:")):
            return address
        if address.startswith("/") and not address.startswith("/media/"):
            return address
        return "" if _EMBEDDED.match(address.strip()) else self.url(address)

    def kind(self, value: Any, field: str = "") -> MediaKind | None:
        """What a value shows, if it is nothing but the address of an image, a sound or a video."""
        if not isinstance(value, str):
            return None
        if embedded := _EMBEDDED.match(value):
            return _KINDS[embedded[1]]
        value = value.strip()
        is_remote = bool(re.fullmatch(r"https?://\S+", value))
        suffix = PurePosixPath(re.split(r"[?#]", value, maxsplit=1)[0]).suffix.lower()
        kind = _KINDS.get(MEDIA_TYPES.get(suffix, "").partition("/")[0])
        if kind:
            return kind if is_remote or self._is_local(value) else None
        named = _NAMED_FOR_ITS_KIND.fullmatch(field.lower())
        return _KINDS[named[1]] if named and is_remote else None

    def _name(self, path: str) -> str:
        """A file's name within the media folder. Items often spell the folder too."""
        path = unquote(path).replace("\\", "/").removeprefix("./")
        for start in ("/media/", f"{self.folder_name}/", "/"):
            if path.startswith(start):
                return path.removeprefix(start)
        return path

    def _is_local(self, value: str) -> bool:
        """A sentence may end in `.png` too, so a bare name counts only if the file exists."""
        if "\n" in value or len(value.encode(errors="replace")) > _LONGEST_PATH or not self.url(value):
            return False
        return value.startswith("/media/") or (self.folder / self._name(value)).is_file()
