"""The functions and filters that templates have."""

from collections.abc import Hashable
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

import jinja2
from django.conf import settings
from django.core.paginator import Page
from django.http import QueryDict
from django.template import engines, loader
from django.urls import reverse
from markupsafe import Markup

from judge import units
from judge.contest.times import show_clock, show_moment
from judge.quoting import printable, printable_lines
from judge.reports.failures import MEANINGS
from judge.scores import show_score
from judge.web.pages.assets import name_asset


def build_environment(**options: Any) -> jinja2.Environment:
    options["undefined"] = jinja2.StrictUndefined
    environment = jinja2.Environment(trim_blocks=True, lstrip_blocks=True, **options)
    environment.globals |= {"url": _find_url, "asset": name_asset, "meanings": MEANINGS}
    environment.globals |= {"contest_tag": settings.CONTEST_TAG, "page_links": _show_page_links}
    environment.filters |= {
        "bytes": units.show_bytes,
        "clock": show_clock,
        "counted": units.counted,
        "epoch": lambda moment: round(moment.timestamp() * 1000),
        "line": printable,
        "lines": lambda text: "\n".join(printable_lines(text)),
        "moment": _show_moment,
        "score": show_score,
        "seconds": lambda ms: f"{ms / 1000:.2f} s",
    }
    return environment


def compile_templates() -> None:
    for folder in engines["jinja2"].template_dirs:
        for path in Path(folder).glob("*.html"):
            loader.get_template(path.name)


@lru_cache(maxsize=64)
def render_shared(template: str, **values: Hashable) -> Markup:
    """Renders a part that many pages have. It gets nothing but the values, so it is never stale."""
    return Markup(loader.render_to_string(template, values))


def _show_page_links(page: Page[Any], query: QueryDict) -> Markup:
    if not page.has_other_pages():
        return Markup()
    numbers = tuple(page.paginator.get_elided_page_range(page.number, on_each_side=2, on_ends=1))
    fields = tuple((name, query.getlist(name)[-1]) for name in query)
    return render_shared("page-links.html", numbers=numbers, current=page.number, query=fields)


@lru_cache(maxsize=1 << 16)
def _find_url(name: str, *arguments: object) -> str:
    return reverse(name, args=arguments)


def _show_moment(moment: datetime) -> Markup:
    """The script shows it again in the reader's own zone."""
    return Markup('<time datetime="{}">{}</time>').format(moment.isoformat(), show_moment(moment))
