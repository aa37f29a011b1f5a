"""What one job costs the client and the scheduler, with two workers on this machine."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
FEW, MANY = 50, 1050
ROUNDS = 3


def dask(folder: Path, *words: str) -> psutil.Popen:
    folder.mkdir()
    command = [sys.executable, "-m", "dask", *words, *LOOPBACK]
    return psutil.Popen(command, cwd=folder, stderr=subprocess.DEVNULL)


def cpu_seconds(
    top: Path, address: str, count: int, scheduler: psutil.Popen
) -> tuple[float, float]:
    """Returns the medians of the client and of the scheduler, once the workers have the files."""
    (top / f"sum{count}").mkdir()
    for number in range(count):
        (top / f"sum{count}/{number}.in").write_text(f"{number}\n")
        (top / f"sum{count}/{number}.ans").write_text("0\n")
    words = ["run", f"sum{count}", "zero.c", "--rejudge", "--cluster", address]
    clients, schedulers = [], []
    for _ in range(1 + ROUNDS):
        before = sum(psutil.Process().cpu_times()[2:4]), sum(scheduler.cpu_times()[:2])
        subprocess.run(
            [sys.executable, "-m", "judge", *words], cwd=top, check=True, capture_output=True
        )
        after = sum(psutil.Process().cpu_times()[2:4]), sum(scheduler.cpu_times()[:2])
        clients.append(after[0] - before[0])
        schedulers.append(after[1] - before[1])
    return statistics.median(clients[1:]), statistics.median(schedulers[1:])


with tempfile.TemporaryDirectory() as name:
    top, file = Path(name), Path(name, "scheduler.json")
    (top / "zero.c").write_text('#include <stdio.h>\nint main() { puts("0"); }')
    started = [dask(top / "scheduler", "scheduler", "--port", "0", "--scheduler-file", str(file))]
    try:
        flags = ["--scheduler-file", str(file), "--nthreads", "1", "--no-nanny"]
        started += [dask(top / f"worker{number}", "worker", *flags) for number in (1, 2)]
        time.sleep(8)
        address = json.loads(file.read_text())["address"]
        few, many = (cpu_seconds(top, address, count, started[0]) for count in (FEW, MANY))
        for who, less, more in zip(("client", "scheduler"), few, many, strict=True):
            ms = 1000 * (more - less) / (MANY - FEW)
            print(f"{who}: {ms:.1f} ms of CPU a job, so at most {1000 / ms:.0f} jobs a second")
    finally:
        for process in started:
            process.kill()
