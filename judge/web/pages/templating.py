"""The functions and filters that templates have."""

from datetime import datetime
from functools import lru_cache
from typing import Any

import jinja2
from django.conf import settings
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
    environment.globals["contest_tag"] = settings.CONTEST_TAG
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


@lru_cache(maxsize=4096)
def _find_url(name: str, *arguments: object) -> str:
    return reverse(name, args=arguments)


def _show_moment(moment: datetime) -> Markup:
    """The script shows it again in the reader's own zone."""
    return Markup('<time datetime="{}">{}</time>').format(moment.isoformat(), show_moment(moment))
