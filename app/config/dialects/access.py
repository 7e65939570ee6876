"""Older spellings of the keys for login and the server."""

from ...section import Reading
from .editing import Keys, block_at, ignore, is_on, move


def modernise(document: Keys, reading: Reading) -> None:
    _server(document, reading)
    _users(document, reading)


def _server(document: Keys, reading: Reading) -> None:
    server = block_at(document, "server")
    document.pop("server", None)
    document.update(server)
    if is_on(document.get("debug")):
        ignore(document, "debug", "logins and the admin key are always checked", reading)
    document.pop("debug", None)
    ignore(document, "secret_key", "logins are kept in the database and survive a restart without it", reading)


def _users(document: Keys, reading: Reading) -> None:
    users = document.setdefault("user_config", {})
    if not isinstance(users, dict):
        return
    move(document, "allow_all_users", users, "allow_all_users", reading)
    move(document, "authorized_users", users, "users", reading)
    if isinstance(users.get("users"), list):
        users["users"] = [user.get("username", user) if isinstance(user, dict) else user for user in users["users"]]
    if "require_no_password" in document:
        document.setdefault("require_password", not is_on(document.pop("require_no_password")))
