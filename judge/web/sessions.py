"""Reads the stored sessions at a start, since after a restart everyone comes back at once."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.cached_db import SessionStore
from django.contrib.sessions.models import Session
from django.core.cache import cache

from judge.contest.people import MAX_PEOPLE
from judge.contest.times import now
from judge.web.data.models import Account
from judge.web.turns import remember_credential


def preload_sessions() -> None:
    """Without it, all who share an address would share one turn until each had been served."""
    accounts = {str(one.id): one for one in Account.objects.only("is_organiser")}
    latest = Session.objects.filter(expire_date__gt=now()).order_by("-expire_date")
    for stored in latest[:MAX_PEOPLE]:
        session = SessionStore(stored.session_key)
        values = session.decode(stored.session_data)
        if account := accounts.get(values.get(SESSION_KEY, "")):
            cache.set(session.cache_key, values, session.get_expiry_age(expiry=stored.expire_date))
            remember_credential(stored.session_key, account)
