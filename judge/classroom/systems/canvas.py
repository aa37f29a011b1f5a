"""Canvas: `leeann_LATE_101_9001_primes.py`, where 101 is the person and 9001 the upload."""

import re

from judge.classroom.systems.origin import Adapter, Origin

_SENT = r"(?:(?P<upload>[1-9][0-9]{2,20})_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
_NAMES = (
    re.compile(rf"(?P<late>(?i:late_))?(?P<name>anon_(?P<id>[A-Za-z0-9]{{5}}))_{_SENT}", re.S),
    re.compile(rf"(?P<name>.+?)_(?P<late>(?i:late_))?(?P<id>[1-9][0-9]{{2,}})_{_SENT}", re.S),
)
_SENT_AGAIN = re.compile(r"-([0-9]{1,3})(?=\.[^.]*$)")


class Canvas(Adapter):
    system = "Canvas"

    def match(self, name: str) -> Origin | None:
        if not (found := next(filter(None, (form.fullmatch(name) for form in _NAMES)), None)):
            return None
        file = found["file"] or found["typed"]
        again = _SENT_AGAIN.search(file)
        return Origin(
            self.system,
            found["name"].strip(),
            found["id"],
            _SENT_AGAIN.sub("", file),
            is_late=bool(found["late"]),
            upload=(int(found["upload"] or 0), int(again[1]) if again else 0),
            # Canvas takes a file back only under the numbers of a person and of their upload.
            feedback=f"{name.removesuffix(file)}feedback.txt",
        )
