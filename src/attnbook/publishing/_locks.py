"""Keep two builds from writing one folder. The system frees a lock when its process ends, even by a kill."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout


@contextmanager
def locked(file: Path) -> Iterator[None]:
    lock = FileLock(file)
    try:
        lock.acquire(timeout=1)
    except Timeout:
        print("waiting for another build\n", end="", flush=True)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
