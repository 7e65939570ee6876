"""Builds the application."""

from functools import cache, partial
from importlib.metadata import version

from fastapi import FastAPI
from starlette.types import ASGIApp

from ..study.context import Study
from ..study.people import admin_keys
from . import annotate, assets, entrance, errors, health, login, media, oidc, openapi, staff
from .direct import DirectPosts
from .following import FollowDefinition, LatestPages, StudyCheck
from .guards import Guards
from .throttle import KeyThrottle, RegistrationThrottle


class _Application(FastAPI):
    def build_middleware_stack(self) -> ASGIApp:
        direct = DirectPosts(super().build_middleware_stack(), annotate.router.routes)
        return Guards(direct, self.state.study.config.public_url)


def create_app(study: Study) -> FastAPI:
    # The interactive API pages would load scripts from another host, so only /openapi.json is served.
    app = _Application(
        title="Dissensus",
        version=version("dissensus"),
        servers=[{"url": study.config.path_prefix or "/"}],
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,  # that redirect would name the proxy's inner host
        telemetry={"tracing": False, "metrics": False, "logs": False},  # it would record the tokens in links
    )
    with study.reading() as tx:
        app.state.token = tx.state.token
    app.state.study = study
    app.state.pages = LatestPages(study)
    app.state.check = StudyCheck(study)
    app.state.admin_key = admin_keys.of_server(study)
    app.state.key_throttle = KeyThrottle()
    app.state.registration_throttle = RegistrationThrottle()
    app.state.oidc = oidc.Provider(study.config.oidc) if study.config.oidc else None
    app.add_middleware(FollowDefinition, check=app.state.check)
    errors.install(app)
    for module in (annotate, assets, entrance, health, login, oidc, media):
        app.router.routes.extend(module.router.routes)  # `include_router` would build every route a second time
    staff.install(app)
    app.openapi = cache(partial(openapi.document, app))  # type: ignore[method-assign]
    return app
