"""Which submissions someone may see, or has asked for."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from judge.web.data.models import Submission
from judge.web.data.prepared import Placeholder


class Scope(NamedTuple):
    problems: tuple[str, ...]
    account_id: int | Placeholder | None = None
    """None stands for everyone."""
    sent_from: datetime | None = None
    submission_id: int | Placeholder | None = None

    def narrow_to(self, problem: str) -> "Scope":
        return self._replace(problems=(problem,) if problem in self.problems else ())

    def select(self) -> QuerySet[Submission]:
        submissions = Submission.objects.filter(problem__in=self.problems)
        if self.account_id is not None:
            submissions = submissions.filter(account=self.account_id)
        if self.submission_id is not None:
            submissions = submissions.filter(id=self.submission_id)
        if self.sent_from:
            submissions = submissions.filter(sent_at__gte=self.sent_from)
        return submissions
