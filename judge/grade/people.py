"""Those who sent work."""

from msgspec import Struct


class Identity(Struct, frozen=True):
    """A person, as one learning system knows them."""

    name: str
    system: str = ""
    id: str = ""
    other_ids: tuple[str, ...] = ()
    """Such as a student's number, login or address."""
    download: str = ""
    """Tells apart the downloads in one folder."""
    placeholder: str = ""
    """What the system calls them under blind marking, as Moodle's `Participant`."""


class Contestant(Struct, frozen=True):
    name: str
    """No other has it."""
    identities: tuple[Identity, ...]
    is_team: bool = False
    """Whether each identity is another person's."""
    feedback_paths: tuple[str, ...] = ()
    """Under which their learning system takes feedback back."""

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(identity.id for identity in self.identities if identity.id))
