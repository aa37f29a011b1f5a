"""Stops a Python interpreter at the end of its start-up, and forks it once for each run.

Each child goes on with the start-up, so it is Python itself that then reads and runs the script,
prints its traceback and picks its exit status. This process learns nothing of a run but how it
ended: the child receives its own streams and arguments. `../warm.py` is the other side.
"""
# ruff: noqa: E402

import os
import sys
import time

start_seconds = time.process_time()
modules_before = set(sys.modules)

import _ctypes
import _socket
import atexit
import gc
import marshal
from _signal import SIGKILL  # type: ignore[import-not-found]
from opcode import opmap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

CHANNEL = 3
MAX_MESSAGE_BYTES = 1 << 18
PR_SET_PDEATHSIG, PR_SET_DUMPABLE = 1, 4
EVERY_KIND_OF_CHILD = 0x40000000
RETURNS = {opmap["RETURN_VALUE"], opmap.get("RETURN_CONST")}
MAX_SECONDS_TO_SKIP_TEARDOWN = 0.05
"""After a longer run, looking for finalizers could take longer than it saves."""

prctl_address = _ctypes.dlsym(_ctypes.dlopen(None), "prctl")  # type: ignore[arg-type]
channel = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, CHANNEL)
folder = os.getcwd()
script_frames: "list[FrameType]" = []


class Witness:
    """One is made for each program. If the program calls `gc.freeze`, that is hidden too."""


def prctl(option: int, value: int) -> None:
    """`ctypes` itself would leave more in memory, and make each fork slower."""
    if _ctypes.call_function(prctl_address, (option, value, 0, 0, 0)):
        raise OSError("prctl has failed")


def hide_own_traces() -> None:
    for name in sys.modules.keys() - modules_before:
        del sys.modules[name]
    if other_folders := os.environ.pop("PYTHONPATH").partition(":")[2]:
        os.environ["PYTHONPATH"] = other_folders
    sys.path.remove(os.path.dirname(__file__))
    del sys.path_importer_cache[os.path.dirname(__file__)]


def import_modules(names: list[str]) -> None:
    sys.path.append(folder)
    for name in names:
        __import__(name)
    sys.path.pop()
    sys.path_importer_cache.pop(folder, None)


def serve() -> None:
    """Returns in each child. Whatever is unusual ends this process, and the server notices."""
    os.chdir("/")
    gc.freeze()  # or a child's first collection would copy every page
    while channel.recv(1):
        if not (child := os.fork()):
            return
        _, status, usage = os.wait4(child, 0)
        try:  # a program can give its parent more children
            os.waitpid(-1, os.WNOHANG | EVERY_KIND_OF_CHILD)
            break
        except ChildProcessError:
            channel.send(marshal.dumps((status, usage[0] + usage[1], usage[2])))
    os._exit(0)


def become_program() -> None:
    prctl(PR_SET_PDEATHSIG, SIGKILL)
    prctl(PR_SET_DUMPABLE, 1)
    message, ((_, _, streams),), _, _ = channel.recvmsg(MAX_MESSAGE_BYTES, _socket.CMSG_SPACE(12))
    channel.close()
    for target, stream in enumerate(memoryview(streams).cast("i")):
        os.dup2(stream, target)
        os.close(stream)
    os.chdir(folder)
    sys.modules.pop("resource", None)  # os.wait4 imports it
    arguments = marshal.loads(message)
    sys.argv += arguments
    sys.orig_argv += arguments
    sys.settrace(catch_script)


def exit_quickly() -> None:
    """Is the last exit handler. To take the interpreter apart costs more than most tests."""
    try:
        if has_run_to_its_end() and not needs_teardown():
            for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
                stream.flush()  # type: ignore[union-attr]
            os._exit(0)
    except Exception:  # the teardown meets it too, and deals with it as usual
        pass
    gc.unfreeze()  # or the script's globals would never be finalized


def catch_script(frame: "FrameType", *_: object) -> None:
    """Traces calls until the script begins, to keep its frame."""
    if frame.f_globals is vars(sys.modules["__main__"]):
        sys.settrace(None)
        script_frames.append(frame)


def has_run_to_its_end() -> bool:
    """Only then is the exit status sure to be 0. An exit handler is not told what it is."""
    frame = script_frames.pop() if script_frames else None
    return frame is not None and frame.f_code.co_code[frame.f_lasti] in RETURNS


def needs_teardown() -> bool:
    """Tells whether that might have any effect, as it has on a file that is still open."""
    if time.process_time() > MAX_SECONDS_TO_SKIP_TEARDOWN:
        return True
    if len(sys.modules) != module_count:  # a module in C may have buffers of its own
        return True
    made = gc.get_objects()
    kinds = set(map(type, made))
    if Witness not in kinds:
        return True
    finalized = {kind for kind in kinds if hasattr(kind, "__del__")}
    return bool(finalized) and any(
        type(one) in finalized and not is_closed_file(one) for one in made
    )


def is_closed_file(thing: object) -> bool:
    return type(thing).__module__ == "_io" and thing.closed  # type: ignore[attr-defined]


own_module = sys.modules.pop(__name__)
try:
    prctl(PR_SET_DUMPABLE, 0)  # so that no program can look into this process
    hide_own_traces()
    atexit.register(exit_quickly)
    importing_since = time.process_time()
    try:
        import sitecustomize  # type: ignore[import-not-found]  # noqa: F401
    except ModuleNotFoundError as error:
        absence: ImportError | None = error
    else:
        absence = None
    import_modules(channel.recv(MAX_MESSAGE_BYTES).decode().split())
    module_count = len(sys.modules)
    channel.send(marshal.dumps(start_seconds + time.process_time() - importing_since))
    serve()
    become_program()
    witness = Witness()
except BaseException:
    os.kill(0, SIGKILL)
    os._exit(1)
if absence:  # the installation has no module of this name, and `site` takes that in its stride
    raise absence
