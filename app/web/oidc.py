"""Logging in through OpenID Connect: the authorisation code flow, with PKCE."""

import hashlib
import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from starlette.exceptions import HTTPException

from ..config.oidc import Oidc
from ..study.people import oidc_accounts
from ..study.refusals import Forbidden, NotFound
from .access import CurrentPages, CurrentStudy
from .login import welcome
from .pages import Pages

ATTEMPT_SECONDS = 900

router = APIRouter(prefix="/login/oidc", include_in_schema=False)
log = logging.getLogger("dissensus.oidc")


class Attempt:
    """One login, from a secret in the browser's cookie. All else derives from that, so any server can finish it."""

    def __init__(self, secret: str, pages: Pages) -> None:
        self.state, self.nonce, self.verifier = (
            hashlib.sha256(f"{use} {secret}".encode()).hexdigest() for use in ("state", "nonce", "verifier")
        )
        self.return_url = f"{pages.config.public_url}{router.prefix}/callback"


class Provider:
    def __init__(self, settings: Oidc) -> None:
        from authlib.integrations.starlette_client import OAuth  # an optional extra

        self.settings = settings
        self._client: Any = OAuth().register(
            "provider",
            client_id=settings.client_id,
            client_secret=settings.client_secret.get_secret_value(),
            server_metadata_url=f"{settings.issuer}/.well-known/openid-configuration",
            client_kwargs={"scope": "openid email profile", "code_challenge_method": "S256", "timeout": 10},
        )

    async def login_url(self, attempt: Attempt) -> str:
        proofs = {"state": attempt.state, "nonce": attempt.nonce, "code_verifier": attempt.verifier}
        return str((await self._client.create_authorization_url(attempt.return_url, **proofs))["url"])

    async def claims(self, attempt: Attempt, code: str) -> dict[str, Any]:
        token = await self._client.fetch_access_token(attempt.return_url, code=code, code_verifier=attempt.verifier)
        claims = dict(await self._client.parse_id_token(token, nonce=attempt.nonce))
        if "email" not in claims and "userinfo_endpoint" in self._client.server_metadata:
            more = await self._client.userinfo(token=token)
            if more.get("sub") == claims["sub"]:
                claims |= more
        return claims


@router.get("")
async def begin(request: Request, pages: CurrentPages) -> Response:
    provider, secret = _provider(request), secrets.token_urlsafe(32)
    with _asking_provider(pages):
        response = RedirectResponse(await provider.login_url(Attempt(secret, pages)), 303)
    _keep_secret(request, response, pages, secret)
    return response


@router.get("/callback")
async def finish(
    request: Request, study: CurrentStudy, pages: CurrentPages, state: str = "", code: str = ""
) -> Response:
    provider, secret = _provider(request), request.cookies.get(_cookie_name(request))
    attempt = Attempt(secret or "", pages)
    if not (secret and code and secrets.compare_digest(state.encode(), attempt.state.encode())):
        raise Forbidden("oidc_interrupted")
    with _asking_provider(pages):
        claims = await provider.claims(attempt, code)
    token = await run_in_threadpool(oidc_accounts.log_in, study, provider.settings, claims)
    response = welcome(request, study, pages, token)
    _keep_secret(request, response, pages, None)
    return response


def _provider(request: Request) -> Provider:
    provider: Provider | None = request.app.state.oidc
    if provider is None:
        raise NotFound("This study has no oidc block in its config.")
    return provider


@contextmanager
def _asking_provider(pages: Pages) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the HTTP client, Authlib and the token's checks have no base class in common
        log.warning("Login through the provider failed: %r", error)
        raise HTTPException(502, pages.strings("oidc_failed")) from None


def _cookie_name(request: Request) -> str:
    return f"dissensus_oidc_{request.app.state.token}"


def _keep_secret(request: Request, response: Response, pages: Pages, secret: str | None) -> None:
    response.set_cookie(
        _cookie_name(request),
        secret or "",
        max_age=ATTEMPT_SECONDS if secret else 0,
        path=pages.url(router.prefix),
        httponly=True,
        secure=str(pages.config.public_url).startswith("https"),
        samesite="lax",
    )
