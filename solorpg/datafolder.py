"""The one folder that holds an installation's data, which is private to its user."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from solorpg import locks


def private_folder(path: Path) -> Path:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A folder that holds other things, or is someone else's, is not ours to close.
    if not any(path.iterdir()):
        with suppress(PermissionError):
            path.chmod(0o700)
    return path


def private_file(path: Path) -> Path:
    private_folder(path.parent)
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    return path


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A private file to fill. It becomes `path` only once all of it is on the disk."""
    handle, name = tempfile.mkstemp(".partial", dir=path.parent)
    os.close(handle)
    partial = Path(name)
    try:
        yield partial
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def secret_key(folder: Path) -> str:
    file = private_file(folder / "secret_key")
    if not file.read_text():
        with locks.alone(folder / "secret_key.lock", wait=30):
            if not file.read_text():
                with whole_file(file) as partial:
                    partial.write_text(secrets.token_urlsafe(50))
    return file.read_text()
