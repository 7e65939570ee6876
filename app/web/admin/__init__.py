"""The lead's pages and the admin API."""

from . import annotators, exports, groups, guidelines, items, jobs, overview, potato, results

_MODULES = (jobs, exports, potato, results, overview, annotators, items, guidelines, groups)
ROUTERS = tuple(module.router for module in _MODULES)
