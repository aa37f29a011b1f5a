"""How passwords are hashed."""

from django.contrib.auth.hashers import Argon2PasswordHasher


class Hasher(Argon2PasswordHasher):
    """Argon2id at OWASP's lowest setting. At Django's own, a room would take minutes to sign in."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
