"""Where the templates and static files are, and a fingerprint of the latter."""

import hashlib
from importlib.metadata import version
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside this package; a checkout has them beside it.
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def fingerprint() -> str:
    digest = hashlib.sha256(version("django-htmx").encode())
    for path in sorted((ASSETS / "static").rglob("*.*")):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:12]
