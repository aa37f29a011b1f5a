"""The tables. Every release must open what an earlier one stored, so a change needs a migration."""

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import models

from judge.contest.people import MAX_NAME_LENGTH, MAX_USERNAME_LENGTH
from judge.contest.times import now
from judge.model import Verdict


class ContestState(models.Model):
    """The one row that tells whose data this is, and what its organiser has changed."""

    contest_id = models.TextField()
    schedule = models.JSONField(null=True)
    is_registration_open = models.BooleanField(default=False)
    was_registration_planned = models.BooleanField(default=False)
    """What the spec last said. When it says otherwise, it overrules the organiser's switch."""
    settings = models.JSONField(null=True)
    """What the contest runs under, apart from its times. See judge.contest.settings."""


class Account(AbstractBaseUser):
    username = models.CharField(max_length=MAX_USERNAME_LENGTH, unique=True)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    listed_name = models.CharField(max_length=MAX_NAME_LENGTH, default="", db_default="")
    """The name that it had before the organiser first renamed it, by which a list knows it."""
    is_organiser = models.BooleanField(default=False)
    is_guest = models.BooleanField(default=False, db_default=False)
    """A guest is on the scoreboard, and has no rank."""
    is_active = models.BooleanField(default=True)
    extra_minutes = models.IntegerField(default=0)
    last_read_message = models.BigIntegerField(default=0)

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        """The username tells namesakes apart."""
        return f"{self.name} ({self.username})"


class Submission(models.Model):
    account = models.ForeignKey(Account, models.PROTECT)
    problem = models.TextField(db_index=True)
    language = models.TextField()
    sent_at = models.DateTimeField()
    fingerprint = models.CharField(max_length=64, null=True)
    """A form that is sent twice has the same one both times."""
    judging = models.OneToOneField("Judging", models.PROTECT, null=True, related_name="counts_for")
    """The one that counts. The submissions that have none are the queue."""
    is_ignored = models.BooleanField(default=False)
    """Whether the organiser has taken it out of the results."""
    ruling = models.JSONField(null=True)
    """The result that an organiser has put in the judge's place. See judge.contest.scoring."""

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("account", "fingerprint"), name="one_for_each_form"),
        )


class SubmittedFile(models.Model):
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="files")
    name = models.TextField()
    """A relative path. It is empty for pasted text."""
    content = models.BinaryField()
    """Compressed with zlib."""


class Judging(models.Model):
    """One judging of a submission. Those that a retry or a rejudge has replaced are kept."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="judgings")
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField()
    verdict = models.CharField(max_length=8, db_index=True)
    """JE for every failure of ours, a missing compiler too."""
    score = models.FloatField(null=True)
    parts = models.JSONField(default=dict)
    cpu_ms = models.FloatField(default=0)
    """Of the slowest test."""
    beats_jury = models.BooleanField(default=False)
    """Whether one of its outputs is better than the jury's best, under an objective."""
    problem_digest = models.CharField(max_length=64)
    is_preview = models.BooleanField(default=False)
    """Whether it belongs to a rejudge that has not been applied."""
    details = models.BinaryField()
    """See judge.web.live.details."""

    @property
    def is_judge_error(self) -> bool:
        return self.verdict == Verdict.JE


class Message(models.Model):
    """A contestant's question, or an organiser's answer or announcement."""

    asker = models.ForeignKey(Account, models.PROTECT, null=True, related_name="+")
    """None for the organiser."""
    recipient = models.ForeignKey(Account, models.PROTECT, null=True, related_name="+")
    """None for a question, and for what goes to everyone."""
    question = models.ForeignKey("self", models.PROTECT, null=True, related_name="answers")
    problem = models.TextField(default="")
    text = models.TextField()
    sent_at = models.DateTimeField()


class LogEntry(models.Model):
    """A change that an organiser or a restart has made. It outlasts the accounts it names."""

    made_at = models.DateTimeField()
    author = models.TextField()
    text = models.TextField()


def write_log(author: Account | str, text: str) -> None:
    """Call it in the change's own transaction. `author` may be a file or a command."""
    LogEntry.objects.create(made_at=now(), author=str(author), text=text)
