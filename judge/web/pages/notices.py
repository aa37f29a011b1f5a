"""Where a notice waits for the next page."""

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage


class NoticeCookie(CookieStorage):
    """Django has no setting for its name, and another contest on this host would delete it."""

    cookie_name = f"notices-{settings.CONTEST_TAG}"
