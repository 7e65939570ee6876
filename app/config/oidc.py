"""Logging in through OpenID Connect."""

import re
from collections.abc import Iterator
from importlib.util import find_spec
from urllib.parse import urlsplit

from pydantic import field_validator

from ..section import Mistake, Name, Section
from .access import AccessKeys, Secret
from .server import ServerKeys

GOOGLE = "https://accounts.google.com"
ANY_TENANT = "{tenantid}"
_SHARED_BY_TENANTS = re.compile(r"(?<=/)(common|organizations)(?=/v2\.0$)")
_ENTRA_PATH = re.compile(r"/(common|organizations|[0-9a-f-]{36})/v2\.0/?")


class Oidc(Section):
    issuer: Name
    """The provider's issuer address, without `/.well-known/openid-configuration`."""
    client_id: Name
    """The id that the provider gave this study. Register the redirect address `PUBLIC_URL/login/oidc/callback`."""
    client_secret: Secret
    """The client secret from the provider. `${NAME}` reads an environment variable."""
    label: Name | None = None
    """The provider's name on the login button. The default is the issuer's host."""
    allowed_domains: tuple[Name, ...] = ()
    """If set, a new person needs a verified email address that is at one of these domains or is in `user_config.users`.
    With Google, the domain must also manage the account."""

    @field_validator("issuer")
    @classmethod
    def _encrypted(cls, issuer: str) -> str:
        parts = urlsplit(issuer)
        is_local = parts.scheme == "http" and parts.hostname in ("127.0.0.1", "localhost")
        if not (is_local or (parts.scheme == "https" and parts.hostname)) or "/.well-known/" in parts.path:
            raise ValueError("write the provider's https address, such as https://login.example.org")
        if parts.hostname == "login.microsoftonline.com" and not _ENTRA_PATH.fullmatch(parts.path):
            tenants = "the directory's id in lower case, organizations or common"
            raise ValueError(f"write https://login.microsoftonline.com/TENANT/v2.0, where TENANT is {tenants}")
        return issuer.rstrip("/")

    def allows(self, domain: str) -> bool:
        return domain.casefold() in {allowed.casefold().removeprefix("@") for allowed in self.allowed_domains}

    @property
    def is_google(self) -> bool:
        return self.issuer == GOOGLE

    @property
    def tenants_issuer(self) -> str | None:
        """What Microsoft Entra calls itself at an address that all its tenants share. Each token fills in its own."""
        pattern, is_shared = _SHARED_BY_TENANTS.subn(ANY_TENANT, self.issuer)
        return pattern if is_shared else None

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
        if self.oidc.tenants_issuer and self.user_config.allow_all_users and not self.oidc.allowed_domains:
            ways = "Put your directory's id in it, set allowed_domains, or set user_config.allow_all_users to false."
            yield Mistake(f"This issuer would admit people of every organisation. {ways}", ("oidc", "issuer"))
        if find_spec("authlib") is None:
            yield Mistake("oidc needs Authlib. Install Dissensus with the [oidc] extra.", ("oidc",))
