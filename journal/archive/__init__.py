"""The archive: a whole campaign as one JSON file, which `docs/archive.md` describes."""

from journal.archive.reading import read_archive
from journal.archive.writing import write_archive

__all__ = ["read_archive", "write_archive"]
