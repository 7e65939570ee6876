"""Who is asking. A route states what it needs with one of the annotations here."""

from typing import Annotated, Literal, NamedTuple

from fastapi import Depends, FastAPI, Request, Response

from ..study.context import Study
from ..study.people import api_tokens, logins
from ..study.people.logins import Identity
from ..study.refusals import Forbidden, NotLoggedIn
from . import parameters
from .pages import Pages
from .sessions import AnnotatorSession

Jar = Literal["annotator", "admin"]
"""The admin has a cookie of their own, so that a lead can try the study as an annotator in the same browser."""

ADMIN_API = "/admin/api/"
_CLOSED_TO_TOKENS = tuple(ADMIN_API + part for part in ("tokens", "people", "accounts"))
"""These hand out ways in, which would outlive the token that asked for them."""


class AdminNeeded(Forbidden):
    pass


def session_token(request: Request, jar: Jar = "annotator") -> str | None:
    return request.cookies.get(_cookie_name(request.app, jar))


def set_session(request: Request, response: Response, token: str | None, jar: Jar = "annotator") -> None:
    """Set the cookie, or clear it if there is no token."""
    config = request.app.state.study.config
    secure = (config.public_url or request.url.scheme).startswith("https")
    response.set_cookie(
        _cookie_name(request.app, jar),
        token or "",
        max_age=int(config.session_lifetime_days * logins.DAY) if token else 0,
        path=config.path_prefix or "/",
        httponly=True,
        secure=secure,
        samesite="lax",
    )


def is_admin_key(request: Request, key: str) -> bool:
    is_right: bool = request.app.state.admin_key.include(key)
    _admit(request, key, is_right=is_right)
    return is_right


def _admit(request: Request, key: str, *, is_right: bool) -> None:
    request.app.state.key_throttle.admit(request.client.host if request.client else "", key, is_right=is_right)


def _key_holder(request: Request, key: str) -> Identity | None:
    token = None
    if key.startswith(api_tokens.PREFIX):
        with request.app.state.study.reading(brief=True) as tx:
            token = api_tokens.find(tx, key)
    if token is None or not token.works:
        if is_admin_key(request, key):
            return logins.ADMIN
        if key.startswith(api_tokens.PREFIX):
            raise Forbidden("This API token is not one of this study's, or has been revoked. Make a new one.")
        return None
    _admit(request, key, is_right=True)
    path = request.scope["route"].path
    if not path.startswith(ADMIN_API) or path.startswith(_CLOSED_TO_TOKENS):
        raise Forbidden("An API token opens only /admin/api, without tokens and accounts. Use the admin key for this.")
    if token.access is api_tokens.Access.READ and request.method not in ("GET", "HEAD"):
        raise Forbidden("The token '{name}' may only read. Use one with full access for this.", name=token.name)
    return token.identity


def _cookie_name(app: FastAPI, jar: Jar) -> str:
    # Browsers share cookies between ports, so two studies on one machine need different names.
    return f"dissensus_{jar}_{app.state.token}"


def _holder(request: Request, jar: Jar) -> Identity | None:
    token = session_token(request, jar)
    return logins.identify(request.app.state.study, token) if token else None


async def _study(request: Request) -> Study:
    return request.app.state.study  # type: ignore[no-any-return]


async def _pages(request: Request) -> Pages:
    return request.app.state.pages()  # type: ignore[no-any-return]


def _visitor(request: Request) -> Identity | None:
    """The annotator or staff member whose cookie this is, if any."""
    return _holder(request, "annotator")


async def annotator_session(request: Request) -> AnnotatorSession:
    token = session_token(request)
    if not token:
        raise NotLoggedIn("login_needed")
    state = request.app.state
    return AnnotatorSession(state.study, state.pages, token, request.headers.get("x-annotator"))


def _staff(request: Request) -> list[Identity]:
    if (key := request.headers.get("x-api-key")) is not None:
        return [holder] if (holder := _key_holder(request, key)) else []
    return [identity for identity in (_visitor(request), _holder(request, "admin")) if identity]


def _anyone(request: Request) -> Identity:
    for identity in _staff(request):
        return identity
    raise NotLoggedIn("login_needed")


def _adjudicator(request: Request) -> Identity:
    for identity in _staff(request):
        if identity.is_adjudicator:
            return identity
    raise AdminNeeded("This is for adjudicators. Log in as one.")


def _admin(request: Request) -> Identity:
    for identity in _staff(request):
        if identity.is_admin:
            if request.scope["route"].path.startswith(ADMIN_API):
                parameters.refuse_unknown(request)
            request.state.is_admin = True  # so an error page may show the navigation
            return identity
    raise AdminNeeded("This is for admins. Send the admin key as X-API-Key, or open the admin link.")


def _note_features(request: Request) -> None:
    """Every admin page shows the navigation, which lists the features that the study uses."""
    from ..study.review import features  # so that a server starts without the staff's modules

    if not request.scope["route"].path.startswith(ADMIN_API):
        study = request.app.state.study
        with study.reading() as tx:
            study.features = features.in_use(tx)


CurrentStudy = Annotated[Study, Depends(_study)]
CurrentPages = Annotated[Pages, Depends(_pages)]
Visitor = Annotated[Identity | None, Depends(_visitor)]
CurrentAnnotator = Annotated[AnnotatorSession, Depends(annotator_session)]
LoggedIn = Annotated[Identity, Depends(_anyone)]
CurrentAdjudicator = Annotated[Identity, Depends(_adjudicator)]
CurrentAdmin = Annotated[Identity, Depends(_admin)]

ADMINS_ONLY = [Depends(_admin), Depends(_note_features)]
ADJUDICATORS_ONLY = [Depends(_adjudicator)]


class Need(NamedTuple):
    """For the OpenAPI document: any one of `schemes` lets a caller in, and `statuses` are the ways to be refused."""

    schemes: tuple[str, ...]
    statuses: tuple[int, ...]


_STAFF_SCHEMES = ("adminKey", "adminCookie", "loginCookie")
NEEDS = {
    annotator_session: Need(("loginCookie",), (401,)),
    _anyone: Need(_STAFF_SCHEMES, (401, 429)),
    _adjudicator: Need(_STAFF_SCHEMES, (403, 429)),
    _admin: Need(_STAFF_SCHEMES, (403, 429)),
}


def security_schemes(app: FastAPI) -> dict[str, dict[str, str]]:
    schemes = {
        "adminKey": ("header", "X-API-Key", "The study's admin key, or under /admin/api an API token."),
        "adminCookie": ("cookie", _cookie_name(app, "admin"), "Set by the admin link and by the form at /admin/login."),
        "loginCookie": ("cookie", _cookie_name(app, "annotator"), "Set by logging in. It carries the account's role."),
    }
    return {
        scheme: {"type": "apiKey", "in": place, "name": name, "description": description}
        for scheme, (place, name, description) in schemes.items()
    }
