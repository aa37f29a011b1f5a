"""How many programs can run at once without slowing one another down."""

import os
from contextlib import suppress
from pathlib import Path

_CGROUPS = Path("/sys/fs/cgroup")


def usable_cores() -> int:
    """Returns the default of `-j`, which is one program for each core.

    A further one would fill the cores' idle time, but runs would then compete for cores, and their
    times would suffer.
    """
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    if cores > 2:
        import psutil

        # Two threads of one core share its units, which inflates the CPU time of both.
        cores = min(cores, max(2, psutil.cpu_count(logical=False) or cores))
    return max(1, min([cores, *_read_cpu_quotas()]))


def _read_cpu_quotas() -> list[int]:
    """Returns how many cores a container or service may use, under either version of cgroups."""
    settings = []
    with suppress(OSError):
        for line in Path("/proc/self/cgroup").read_text().splitlines():
            if line.startswith("0::"):
                own = Path(line[4:])
                settings += [[_CGROUPS / group / "cpu.max"] for group in (own, *own.parents)]
    settings.append([_CGROUPS / "cpu/cpu.cfs_quota_us", _CGROUPS / "cpu/cpu.cfs_period_us"])
    quotas = []
    for files in settings:
        with suppress(OSError, ValueError):  # no such file, or "max"
            quota, period = map(int, " ".join(file.read_text() for file in files).split())
            if quota > 0:
                quotas.append(quota // period)
    return quotas
