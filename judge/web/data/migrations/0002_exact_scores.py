"""Scores used to be stored at six places, where three thirds of 40 do not add up to 40."""

from fractions import Fraction

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

_LARGEST_DENOMINATOR = 1000
"""No two fractions as simple as that round to the same six places."""


def restore_fraction(score: float) -> float:
    was_rounded = round(score, 6) == score != round(score, 5)
    if not was_rounded:
        return score
    simple = float(Fraction(score).limit_denominator(_LARGEST_DENOMINATOR))
    return simple if round(simple, 6) == score else score


def restore_scores(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    judgings = apps.get_model("data", "Judging").objects.using(editor.connection.alias)
    for id, score, parts in list(judgings.exclude(score=None).values_list("id", "score", "parts")):
        exact_score = restore_fraction(score or 0)
        exact_parts = {name: restore_fraction(part) for name, part in parts.items()}
        if (exact_score, exact_parts) != (score, parts):
            judgings.filter(id=id).update(score=exact_score, parts=exact_parts)


class Migration(migrations.Migration):
    dependencies = (("data", "0001_initial"),)
    operations = (migrations.RunPython(restore_scores),)
