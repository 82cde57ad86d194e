"""A script: typeset SOURCE as PDF, and print as JSON the page on which each of its parts ends."""

import sys
from pathlib import Path

import typst


def main(source: Path, pdf: Path) -> None:
    compiler = typst.Compiler(source, font_paths=[source.parent])
    # Tags for screen readers take much memory, and a volume's would be lost when it is bound.
    compiler.compile(output=pdf, pdf_tags=False)
    print(compiler.query("<end>", field="value"))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
