"""The lead's pages and the admin API."""

from . import exports, jobs, overview, potato

ROUTERS = (jobs.router, exports.router, potato.router, overview.router)
