"""What the tests of one pytest process share, since making it anew is most of what they cost."""

from judge import Judge
from judge.core.execution.jobs import Build
from judge.core.isolation import IsolationPolicy
from judge.sandbox.client import Sandbox
from judge.sandbox.pool import SandboxPool
from judge.store import Store

SANDBOXES = SandboxPool()

_USUAL_BOOTSTRAP = Sandbox.bootstrap
_MAX_SHARED_BYTES = 8 << 20


def choose_sandboxes():
    """A test that changes how a sandbox starts gets new ones."""
    return SANDBOXES if Sandbox.bootstrap == _USUAL_BOOTSTRAP else None


def share_builds(patch, shared):
    """Has each store copy a build from the store `shared`, if an earlier test has made it."""
    recall, record = Store.recall, Store.record

    def copy(key, build, source, target):
        for digest in build.blobs():
            target.add(source.read(digest))
        record(target, key, build)

    def recall_or_copy(store, key, kind):
        result = recall(store, key, kind)
        if result is None and kind is Build and (result := recall(shared, key, kind)):
            copy(key, result, shared, store)
        return result

    def record_and_copy(store, key, result):
        record(store, key, result)
        is_built = isinstance(result, Build) and not result.error
        if is_built and sum(map(store.size, result.blobs())) < _MAX_SHARED_BYTES:
            copy(key, result, store, shared)

    patch.setattr(Store, "recall", recall_or_copy)
    patch.setattr(Store, "record", record_and_copy)


def open_judge(*args, **options):
    """A Judge that starts no sandbox where an earlier test has left one."""
    return Judge(*args, isolation=IsolationPolicy("auto", pool=choose_sandboxes()), **options)
