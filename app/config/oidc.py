"""Logging in through OpenID Connect."""

from collections.abc import Iterator
from importlib.util import find_spec
from urllib.parse import urlsplit

from pydantic import field_validator

from ..section import Mistake, Name, Section
from .access import AccessKeys, Secret
from .server import ServerKeys


class Oidc(Section):
    issuer: Name
    """The provider's issuer address, without `/.well-known/openid-configuration`."""
    client_id: Name
    """The id that the provider gave this study. Register the redirect address `PUBLIC_URL/login/oidc/callback`."""
    client_secret: Secret
    """The secret that goes with it. `${NAME}` reads an environment variable."""
    label: Name | None = None
    """The provider's name on the login button. The default is the issuer's host."""
    allowed_domains: tuple[Name, ...] = ()
    """If set, a newcomer needs a verified email address at one of these, or one that `user_config.users` lists."""

    @field_validator("issuer")
    @classmethod
    def _encrypted(cls, issuer: str) -> str:
        parts = urlsplit(issuer)
        is_local = parts.scheme == "http" and parts.hostname in ("127.0.0.1", "localhost")
        if not (is_local or (parts.scheme == "https" and parts.hostname)) or "/.well-known/" in parts.path:
            raise ValueError("write the provider's https address, such as https://login.example.org")
        return issuer.rstrip("/")

    @property
    def shown_name(self) -> str:
        return self.label or urlsplit(self.issuer).netloc


class OidcKeys(ServerKeys, AccessKeys):
    oidc: Oidc | None = None
    """Login through an OpenID Connect provider, in place of registration."""

    def mistakes(self) -> Iterator[Mistake]:
        yield from super().mistakes()
        if self.oidc is None:
            return
        if self.public_url is None:
            yield Mistake("The provider must know where to send people back. Set public_url.", ("oidc",))
        if not self.require_password:
            yield Mistake("A name alone would get round oidc. Remove one of the two.", ("require_password",))
        if find_spec("authlib") is None:
            yield Mistake("oidc needs Authlib. Install Dissensus with the [oidc] extra.", ("oidc",))
