"""Time each export, and the archive's import, as commands: `python benchmarks/exports.py`.

Times include starting the command. Memory is the command's peak plus its largest subprocess's.
It exits with 1 if a target is missed. It needs Linux or macOS.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
SMALL, LARGE = 1_000, 10_000
MOST_SECONDS = {"md": 2, "lonelog": 2, "json": 2, "import": 5, "html": 4, "epub": 4, "pdf": 15}
MOST_MEGABYTES = {"pdf": 600}
MOST_GROWTH = LARGE / SMALL
MEASURED = """
from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage
from solorpg.launcher import main
main()
print(getrusage(RUSAGE_SELF).ru_maxrss + getrusage(RUSAGE_CHILDREN).ru_maxrss)
"""


def solorpg(folder: Path, *arguments: object) -> tuple[str, float, float]:
    """The last word that it printed, its seconds and its megabytes."""
    settings = {key: value for key, value in os.environ.items() if not key.startswith("SOLORPG_")}
    start = time.perf_counter()
    printed = subprocess.check_output(
        [sys.executable, "-c", MEASURED, *map(str, arguments)],
        cwd=ROOT,
        env=settings | {"SOLORPG_DATA_DIR": str(folder)},
        text=True,
    )
    *_, word, peak = printed.split()
    unit = 1 if sys.platform == "darwin" else 1024
    return word, time.perf_counter() - start, int(peak) * unit / 1e6


def measure(entries: int) -> dict[str, tuple[float, float]]:
    with TemporaryDirectory() as name:
        folder, figures = Path(name), {}
        campaign = solorpg(folder, "demo", "--entries", entries)[0]
        for job in MOST_SECONDS:
            export = ("export_campaign", campaign, "--format", job, "-o", folder / f"out.{job}")
            command = ("import_campaign", folder / "out.json") if job == "import" else export
            figures[job] = solorpg(folder, *command)[1:]
        return figures


def main() -> bool:
    small, large = measure(SMALL), measure(LARGE)
    print(f"{'':8}{SMALL:>9,} entries{LARGE:>11,} entries   Growth  Target")
    verdicts = []
    for job, limit in MOST_SECONDS.items():
        (seconds, size), most = large[job], MOST_MEGABYTES.get(job)
        growth = max(seconds / small[job][0], size / small[job][1])
        verdicts.append(seconds < limit and growth <= MOST_GROWTH and (not most or size < most))
        target = f"{limit} s" + f", {most} MB" * bool(most)
        figures = "  ".join(f"{s:6.2f} s {mb:5.0f} MB" for s, mb in (small[job], large[job]))
        print(f"{job:8}{figures}  {growth:6.1f}×  {target}: {'met' if verdicts[-1] else 'MISSED'}")
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(not main())
