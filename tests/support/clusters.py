"""A real Dask scheduler and its workers, on the loopback address."""

import json
import os
import subprocess
import sys
import time

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.processes = {}
        self.start_scheduler("scheduler", "0")

    def start_scheduler(self, name, port):
        file = self.folder / "scheduler.json"
        self._start(name, ["scheduler", "--port", port, "--scheduler-file", file], {})
        self._await(name, "Scheduler at")
        self.address = json.loads(file.read_text())["address"]

    def add_workers(self, **environments):
        for name, env in environments.items():
            self._start(name, ["worker", self.address, "--nthreads", "1", "--no-nanny"], env)
        for name in environments:
            self._await(name, "Registered to")

    def files_at(self, name):
        return len(list((self.folder / name).glob(".judge/blobs/*/*")))

    def close(self):
        for process in self.processes.values():
            process.kill()
            process.wait()

    def _start(self, name, words, env):
        (home := self.folder / name).mkdir()
        with open(home / "log", "w") as log:
            command = [sys.executable, "-m", "dask", *words, *LOOPBACK]
            own = os.environ | {"TMPDIR": str(home)} | env
            self.processes[name] = subprocess.Popen(
                command, cwd=home, env=own, stdout=log, stderr=log
            )

    def _await(self, name, words):
        while (
            words not in (log := (self.folder / name / "log").read_text())
            or not (self.folder / "scheduler.json").stat().st_size
        ):
            assert self.processes[name].poll() is None, log
            time.sleep(0.05)
