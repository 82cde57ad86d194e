"""Time the preview of table files up to the size limit: `python benchmarks/import_tables.py`."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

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


def main() -> None:
    print(f"{'Format':10} {'MB':>5} {'Rows':>8} {'Seconds':>8} {'Per MB':>7}")
    for name, write in FORMATS.items():
        table_size = len(write(200).encode()) / 200
        for megabytes in MEGABYTES:
            data = write(int(megabytes * 1e6 / table_size)).encode()
            start = time.perf_counter()
            reading = read_file(data, name)
            choose(reading)
            seconds, size = time.perf_counter() - start, len(data) / 1e6
            rows = sum(len(found.table.rows) for found in reading.tables)
            print(f"{name:10} {size:5.1f} {rows:8,} {seconds:8.2f} {seconds / size:7.2f}")


if __name__ == "__main__":
    main()
