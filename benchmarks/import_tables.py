"""Time imports up to the size limit: `python benchmarks/import_tables.py [readers|page]`.

`readers` times every format without a server. `page` times Datasworn in Chromium, from choosing
the file until the preview is drawn, and from the Import button until the pack is listed.
"""

import json
import os
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

from playwright.sync_api import Page, sync_playwright
from server import Installation

sys.path.insert(0, str(Path(__file__).parents[1]))

from rolls.tables.readers import choose, read_file

MEGABYTES = (1, 4, 10, 20)
WORDS = ("mill", "ford", "ruined", "keep", "wolves", "beyond", "the", "old", "ferry", "café")
SOURCE = {"title": "River", "authors": [{"name": "Maud"}], "license": "CC0-1.0"}


def results(table: int) -> list[tuple[int, str]]:
    random = Random(table)
    return [(n, " ".join(random.choices(WORDS, k=8)).capitalize()) for n in range(1, 101)]


def datasworn(tables: int) -> str:
    def oracle(table: int) -> dict[str, object]:
        key = f"oracle_rollable:river/places/{table}"
        rows: list[dict[str, object]] = [
            {"_id": f"{key}.{n}", "roll": {"min": n, "max": n}, "text": text}
            for n, text in results(table)
        ]
        rows[-1]["oracle_rolls"] = [{"oracle": "oracle_rollable:river/places/0", "auto": True}]
        return {"_id": key, "name": "Place", "dice": "1d100", "_source": SOURCE, "rows": rows}

    oracles = {t: {"name": f"Reach {t}", "contents": {"place": oracle(t)}} for t in range(tables)}
    return json.dumps({"datasworn_version": "0.1.0", "oracles": oracles} | SOURCE, indent="\t")


def lines(head: str, row: str) -> Callable[[int], str]:
    return lambda tables: "".join(
        head.format(table) + "".join(row.format(*result) for result in results(table))
        for table in range(tables)
    )


FORMATS = {
    "Datasworn": datasworn,
    "List": lines("\nd100 Reach {}\n", "{}. {}\n"),
    "CSV": lines("\nd100,Reach {}\n", "{},{}\n"),
    "Markdown": lines("\n## Reach {}\n\n| d100 | Result |\n|---|---|\n", "| {} | {} |\n"),
}


def sized(write: Callable[[int], str], megabytes: int) -> bytes:
    return write(int(megabytes * 1e6 / (len(write(200).encode()) / 200))).encode()


def readers() -> None:
    print(f"{'Format':10} {'MB':>5} {'Rows':>8} {'Seconds':>8} {'Per MB':>7}")
    for name, write in FORMATS.items():
        for megabytes in MEGABYTES:
            data = sized(write, megabytes)
            start = time.perf_counter()
            reading = read_file(data, name)
            choose(reading)
            seconds, size = time.perf_counter() - start, len(data) / 1e6
            rows = sum(len(found.table.rows) for found in reading.tables)
            print(f"{name:10} {size:5.1f} {rows:8,} {seconds:8.2f} {seconds / size:7.2f}")


def page() -> None:
    chromium = os.environ.get("SOLORPG_CHROMIUM") or shutil.which("chromium")
    print(
        f"{'MB':>5} {'Tables':>7} {'Preview s':>10} {'Per MB':>7} {'Import s':>9} {'Search s':>9}"
    )
    for megabytes in MEGABYTES:
        with Installation() as home, home.serving() as server, sync_playwright() as playwright:
            (file := home.folder / "river.json").write_bytes(sized(datasworn, megabytes))
            tab = playwright.chromium.launch(executable_path=chromium).new_page()
            tab.set_default_timeout(180_000)
            tab.goto(f"http://127.0.0.1:{server.port}/campaigns/{home.demo()}/tables/import/")
            print(through_the_page(tab, file))


def through_the_page(tab: Page, file: Path) -> str:
    def until(selector: str, act: Callable[[], None]) -> float:
        start = time.perf_counter()
        act()
        tab.wait_for_function(f"() => document.querySelector('{selector}')?.offsetHeight")
        return time.perf_counter() - start

    preview = until(".import-bar", lambda: tab.set_input_files("#files", file))
    tables, size = tab.locator("[data-table]").count(), file.stat().st_size / 1e6
    saving = until(".pack", lambda: tab.click(".import-bar button"))
    search = until(".hits", lambda: tab.fill("#table-search", "cafe ferry"))
    return (
        f"{size:5.1f} {tables:7,} {preview:10.2f} {preview / size:7.2f} {saving:9.2f} {search:9.2f}"
    )


if __name__ == "__main__":
    for part in (readers, page):
        if sys.argv[1:] in ([], [part.__name__]):
            part()
