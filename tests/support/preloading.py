"""What every contest's server would load or work out anew. `support.forking` does it once."""

import gc
import tempfile
from functools import partial
from importlib import import_module

import jinja2
import pyuca

from judge.web.data.hashing import Hasher

for name in (
    *("judge.cli.dispatch", "judge.cli.serve", "judge.web.feature", "judge.web.serving"),
    *("judge.web.live.problems", "judge.reports.page", "judge.core.pending"),
    *("django.contrib.auth.checks", "django.contrib.messages", "django.core.wsgi"),
    *("django.db.backends.sqlite3.base", "django.db.migrations.executor"),
    *("django.template.backends.jinja2", "argon2"),
):
    import_module(name)

_collator = pyuca.Collator()
pyuca.Collator = lambda: _collator
_compiled = tempfile.TemporaryDirectory(prefix="judge-templates-")
_cache = jinja2.FileSystemBytecodeCache(_compiled.name)
jinja2.Environment = partial(jinja2.Environment, bytecode_cache=_cache)
Hasher.memory_cost, Hasher.time_cost = 8, 1
gc.freeze()
