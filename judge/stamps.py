"""Tells from a file's status that it has not changed, so that it need not be read again.

Every edit moves a file's time of change, which no tool can put back. But that time advances in
ticks, so an edit in the same tick as the one before leaves no trace. Git calls such a stamp racy.
"""

import os
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

MIN_STAMPED_BYTES = 1 << 16
"""A smaller file is read as soon as its stamp is looked up."""

_MIN_AGE_NS = 10**9
"""This is many ticks, since a file server's clock may be a little behind ours."""
_COARSE_TICK_NS = 10**7


class Stamp(NamedTuple):
    device: int
    inode: int
    size: int
    modified_ns: int
    changed_ns: int

    @classmethod
    def of(cls, status: os.stat_result) -> "Stamp":
        return cls(
            status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
        )


def take_stamp(path: Path | str, is_ours: bool = False) -> Stamp | None:
    """Returns a stamp that any later edit will change, or None if the file has no such stamp yet.

    Nobody puts back the time of modification of a file that `is_ours`, so only that must be old.
    """
    now_ns = time.time_ns()
    try:
        with open(path, "rb", 0) as file:  # NFS asks its server only when a file is opened
            stamp = Stamp.of(os.fstat(file.fileno()))
    except OSError:
        return None
    # File systems with coarse times, such as FAT and sshfs, often have no true time of change.
    if stamp.changed_ns % _COARSE_TICK_NS == 0:
        return None
    latest_ns = stamp.modified_ns if is_ours else max(stamp.modified_ns, stamp.changed_ns)
    return stamp if now_ns - latest_ns > _MIN_AGE_NS else None


def backdate(path: str) -> None:
    """Gives a new file of ours a stamp at once: any edit will bring its time up to date."""
    past_ns = time.time_ns() - 10 * _MIN_AGE_NS
    with suppress(OSError):
        os.utime(path, ns=(past_ns, past_ns))


@cache
def read_boot_id() -> str:
    """No stamp is to outlive a boot: devices get other numbers, and a crash can lose content."""
    with suppress(OSError):
        return Path("/proc/sys/kernel/random/boot_id").read_text()
    return ""
