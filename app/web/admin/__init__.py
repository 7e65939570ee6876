"""The lead's pages and the admin API."""

from . import exports, jobs, overview, potato, results

ROUTERS = tuple(module.router for module in (jobs, exports, potato, results, overview))
