"""The lead's pages and the admin API."""

from . import exports, jobs, overview

ROUTERS = (jobs.router, exports.router, overview.router)
