"""Level `namespaces`: the server is pid 1 of a world that holds only the toolchains."""

import os
import signal
from collections.abc import Sequence
from typing import NoReturn

from judge.sandbox.messages import MAX_FILES, Command
from judge.sandbox.server import launch, linux, seccomp
from judge.sandbox.server.confined import DEVICES, Confined, is_inside, readable_paths
from judge.sandbox.server.folder import remove_tree
from judge.sandbox.server.launcher import Launcher

_NEW_MOUNTS, _NEW_UTS, _NEW_IPC = 0x20000, 0x4000000, 0x8000000
_NEW_USER, _NEW_PIDS, _NEW_NETWORK = 0x10000000, 0x20000000, 0x40000000
_READ_ONLY, _NO_SUID, _NO_DEVICES, _NO_EXEC, _REMOUNT = 1, 2, 4, 8, 32
_BIND, _RECURSIVE, _PRIVATE = 0x1000, 0x4000, 0x40000
_DETACH = 2

_NOBODY = 65534
_UNASSIGNED_UIDS = 2_000_000_000
_STREAM_LINKS = {"fd": "", "stdin": "/0", "stdout": "/1", "stderr": "/2"}
_FOLDER_SLACK_BYTES = 64 << 20
"""Room for rounding to pages, so that the output limit is met before a full disk."""
_FOLDER_STEP_BYTES = 8 << 20
"""The folder's size is set in such steps, so that it seldom has to be set again."""


class Namespaces(Confined):
    shares_disk = False

    def set_up(self) -> None:
        # Root of a container with one uid has no other to become, and goes the users' way.
        self._is_root = os.geteuid() == 0 and _uid_count() > _NOBODY
        self._uid = self._enter_as_root() if self._is_root else self._enter_as_user()
        if server := os.fork():
            self._clean_up_after(server)
        self.owns_scratch = False
        linux.call("unshare", _NEW_MOUNTS | _NEW_UTS | _NEW_IPC | _NEW_NETWORK)
        _mount(None, "/", None, _RECURSIVE | _PRIVATE)
        _mount("proc", "/proc", "proc", _NO_SUID | _NO_DEVICES | _NO_EXEC, "hidepid=2")
        self._roots: dict[object, str] = {}
        self._steps = -1
        _mount("work", self.work, "tmpfs", _NO_SUID | _NO_DEVICES, "mode=700")
        super().set_up()
        self.hand_over(self.folder)
        self._launchers: dict[tuple[str, bool], Launcher] = {}
        os.setsid()  # spawned programs join our group, and may signal all of it
        self.restrict_server()

    def open_folder(self, command: Command) -> str:
        if command.view not in self._roots:
            self._roots[command.view] = self._build_root(command)
        self._root = self._roots[command.view]
        self.mounted_folder = f"{self._root}/box"
        placed_bytes = sum(os.path.getsize(path) for _, path in command.files)
        room = placed_bytes + command.output_bytes + self.executables.count_bytes()
        if (steps := room // _FOLDER_STEP_BYTES) != self._steps:
            self._steps, size = steps, steps * _FOLDER_STEP_BYTES + _FOLDER_SLACK_BYTES
            options = f"size={size},nr_inodes={2 * MAX_FILES}"
            _mount(None, self.work, None, _REMOUNT | _NO_SUID | _NO_DEVICES, options)
        return self.folder

    def hand_over(self, path: str) -> None:
        os.chown(path, self._uid, self._uid)

    def spawn(self, command: Command, streams: Sequence[int]) -> int:
        if (key := (self._root, command.trusts_children)) not in self._launchers:
            # A launcher shares our memory, and is no more privileged than its programs. This
            # keeps them out of it. Being pid 1, we get no signal of theirs either.
            linux.set_inspectable(False)
            launch.limit_resources()
            self._launchers[key] = Launcher(lambda: self._confine_thread(command), "/box")
        before = launch.set_soft_limits(launch.soft_limits(command))
        try:
            return self._launchers[key].spawn(command, streams)
        finally:
            launch.set_soft_limits(before)

    def kill_strays(self) -> None:
        if self._launchers:
            os.killpg(0, signal.SIGKILL)  # pid 1 is spared

    def confine(self, command: Command) -> None:
        self._enter_root()
        os.chdir("/box")
        linux.set_inspectable(True)
        self.restrict_program(command)

    def _confine_thread(self, command: Command) -> None:
        linux.call("unshare", seccomp.OWN_ROOT_AND_FOLDER)
        self._enter_root()
        self.restrict_program(command)

    def _enter_root(self) -> None:
        # The server keeps the whole file system, to copy files in and out. Without
        # capabilities or an open folder, there is no way back from this root.
        os.chroot(self._root)
        os.chdir("/")
        if self._is_root:
            # Not through libc, which would change every thread's user.
            linux.call("syscall", seccomp.number_of("setgroups"), 0, None)
            for call in ("setresgid", "setresuid"):
                linux.call("syscall", seccomp.number_of(call), self._uid, self._uid, self._uid)

    def _enter_as_root(self) -> int:
        """A uid of the server's own, where the system has that many, shares no quota."""
        linux.call("unshare", _NEW_PIDS)
        return _UNASSIGNED_UIDS + os.getpid() if _uid_count() > _UNASSIGNED_UIDS else _NOBODY

    def _enter_as_user(self) -> int:
        maps = {
            "setgroups": "deny",
            "uid_map": f"{_NOBODY} {os.geteuid()} 1",
            "gid_map": f"{_NOBODY} {os.getegid()} 1",
        }
        linux.call("unshare", _NEW_USER | _NEW_PIDS)
        for name, content in maps.items():
            with open(f"/proc/self/{name}", "w") as file:
                file.write(content)
        return _NOBODY

    def _clean_up_after(self, server: int) -> NoReturn:
        """This process sees none of the server's mounts, so it cannot remove through one."""
        os.waitpid(server, 0)
        remove_tree(self.scratch)
        os._exit(0)

    def _build_root(self, command: Command) -> str:
        root = f"{self.scratch}/root{len(self._roots)}"
        os.mkdir(root)
        _mount("root", root, "tmpfs", _NO_SUID, "mode=755")
        for name in ("box", "tmp", "dev", "dev/shm"):
            os.mkdir(f"{root}/{name}")
        for name, descriptor in _STREAM_LINKS.items():
            os.symlink(f"/proc/self/fd{descriptor}", f"{root}/dev/{name}")
        for path in (*DEVICES, "/proc"):
            _bind(path, root + path)
        # It reads as zeros too, but cannot be mapped to hold memory that nobody is charged for.
        _bind("/dev/full", f"{root}/dev/zero")

        readable = readable_paths(command)
        for path in sorted({*readable, *command.hidden}):
            seen = os.path.lexists(root + path)
            if path in readable:
                if not seen or any(is_inside(path, hidden) for hidden in command.hidden):
                    _bind(path, root + path)
            elif seen and os.path.isdir(path):
                _mount("hidden", root + path, "tmpfs", _NO_SUID, "mode=755")
            elif seen:
                _mount(os.devnull, root + path, None, _BIND)
        _make_read_only(root)
        _mount(self.folder, f"{root}/box", None, _BIND)
        return root


def _uid_count() -> int:
    with open("/proc/self/uid_map") as ranges:
        return sum(int(line.split()[2]) for line in ranges)


def _mount(
    source: str | None, target: str, kind: str | None, flags: int, options: str | None = None
) -> None:
    linux.call("mount", source, target, kind, flags, options)


def _bind(source: str, target: str) -> None:
    if os.path.isdir(source):
        os.makedirs(target, exist_ok=True)
    elif not os.path.exists(target):
        os.makedirs(os.path.dirname(target), exist_ok=True)
        os.mknod(target)
    _mount(source, target, None, _BIND | _RECURSIVE)


def _make_read_only(root: str) -> None:
    """One mount at a time: a remount does not reach the mounts below it."""
    with open("/proc/self/mountinfo", "rb") as table:
        escaped = [line.split()[4] for line in table]
    for escaped_point in escaped:
        point = os.fsdecode(escaped_point.decode("unicode_escape").encode("latin-1"))
        if (point == root or is_inside(point, root)) and os.path.exists(point):
            # A user namespace may not clear these, so they must be repeated.
            kept = os.statvfs(point).f_flag & (_NO_DEVICES | _NO_EXEC)
            _mount(None, point, None, _REMOUNT | _BIND | _READ_ONLY | _NO_SUID | kept)
