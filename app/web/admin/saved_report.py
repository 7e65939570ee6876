"""A report as one HTML file that needs no server, script or network."""

from collections.abc import Iterable

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ...analysis.report import Report
from ...analysis.summary import most_contested, summarise
from ...resources import shipped
from ...schemes.base import Scheme
from .palettes import Palettes

LISTED_ITEMS = 50


def render(report: Report, title: str, schemes: Iterable[Scheme] = ()) -> str:
    templates = Environment(
        loader=FileSystemLoader(shipped("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    sections = [
        (summarise(name, variable), variable.annotators, most_contested(variable, LISTED_ITEMS))
        for name, variable in report.schemes.items()
    ]
    css = "".join((shipped("static") / "css" / name).read_text("utf-8") for name in ("base.css", "admin.css"))
    page = templates.get_template("admin/saved_report.html")
    return page.render(title=title, sections=sections, css=css, palettes=Palettes(schemes), simulated=report.simulated)
