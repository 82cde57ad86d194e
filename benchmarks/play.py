"""How quick play feels: the real server and Chromium, beside a bare Django + htmx page.

    uv run python benchmarks/play.py [--data FOLDER]

Making the campaigns takes a few minutes; with `--data` they are kept for the next run.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright
from server import Installation, Player, Server

HERE = Path(__file__).parent
VIEWPORT: ViewportSize = {"width": 1440, "height": 900}
ROLLS = 60
EXCHANGES = 180  # Some end in a K.O. and take longer, so the median needs more to settle.
CHECK = "/check hard +smuggler Cut the net"
CHECKS = {"traits": CHECK, "skills": "/check athletics 10 Cut the net"}
# Entries, and entries to a session.
CAMPAIGNS = {
    "10 entries": (10, 50),
    "10,000 entries": (10_000, 50),
    "100,000 entries": (100_000, 50),
    "one session of 10,000": (10_000, 10**6),
}
SEED = """
from django.contrib.auth.models import User
from journal.campaigns.seeded import seeded
print(seeded(User.objects.get(), "traits", {}, session_length={}).pk)
"""
SERVER_WAITS = """performance.getEntriesByType("resource")
    .filter(({ name }) => name === location.href || name.endsWith("/act/"))
    .map((request) => request.responseStart - request.requestStart)"""


def make_campaigns(installation: Installation) -> dict[str, int]:
    index = installation.data / "benchmark.json"
    if not index.exists():
        installation.run("migrate")
        made = {
            name: int(installation.run("shell", "-c", SEED.format(*size)).split()[-1])
            for name, size in CAMPAIGNS.items()
        }
        index.write_text(json.dumps(made))
    return json.loads(index.read_text())


def open_page(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport=VIEWPORT)
    page.add_init_script(path=HERE / "stopwatch.js")
    time.sleep(1)  # Starting the browser's own processes is no part of loading a page.
    page.goto(url)
    return page


def press(page: Page, key: str, pause: float = 0.02) -> float:
    """At a random point in the frame, as a hand would."""
    time.sleep(pause + random.uniform(0, 1 / 60))
    page.keyboard.press(key)
    return page.evaluate("elapsed")


def roll(page: Page, line: str = CHECK, pause: float = 0.25) -> float:
    """The pause lets the last roll's dice land, and this line's preview arrive."""
    page.focus("#text")
    page.keyboard.insert_text(line)
    return press(page, "Enter", pause)


def in_turns(pages: dict[str, Page], line: str = CHECK) -> dict[str, float]:
    """One roll on each page in turn, so that all meet the same noise. The first few warm up."""
    times = [{name: roll(page, line) for name, page in pages.items()} for _ in range(ROLLS + 5)]
    return {name: median(round_[name] for round_ in times[5:]) for name in pages}


def row(measure: str, figure: str) -> None:
    print(f"| {measure} | {figure} |", flush=True)


def measure_rolls(browser: Browser, urls: dict[str, str], floor: str) -> None:
    pages = {name: open_page(browser, url) for name, url in ({"floor": floor} | urls).items()}
    times = in_turns(pages)
    row("Enter to line painted, the floor", f"{times['floor']:.1f} ms")
    for name in urls:
        ratios = f"{times[name] / times['floor']:.2f}× the floor"
        ratios += f", {times[name] / times['10 entries']:.2f}× 10 entries"
        row(f"Enter to roll painted, {name}", f"{times[name]:.1f} ms; {ratios}")

    for name in ("floor", "10,000 entries"):
        waits = median(pages[name].evaluate(SERVER_WAITS))
        row(f"Of that, waiting for the server: {name}", f"{waits:.1f} ms")

    page = pages["10,000 entries"]
    keys = [press(page, key) for key in "The wheel has stopped and Odo never stops it" * 3]
    row("A keystroke, 10,000 entries", f"{median(keys):.1f} ms")
    page.fill("#text", "")
    measure_hits(page)

    worn = open_page(browser, urls["10,000 entries"])
    for _ in range(1000):
        roll(worn, pause=0)
    times = in_turns({"fresh": open_page(browser, urls["one session of 10,000"]), "worn": worn})
    ratio = f"{times['worn'] / times['fresh']:.2f}× a fresh page"
    row("Enter to roll painted, after 1,000 rolls", f"{times['worn']:.1f} ms; {ratio}")
    for context in browser.contexts:
        context.close()


def beside(measure: str, times: list[float], plain: list[float]) -> None:
    ratio = f"{median(times) / median(plain):.2f}× a plain roll of {median(plain):.1f} ms"
    slow = f"a quarter over {quantiles(times)[-1]:.1f} ms"
    row(f"{measure}, of {len(times)}", f"{median(times):.1f} ms; {ratio}; {slow}")


def measure_hits(page: Page) -> None:
    """Each is undone, so that every hit finds the hero standing. Then prose clears the redo."""
    roll(page, "/scene")
    roll(page, "/rest")
    rounds = [[roll(page, line) for line in (CHECK, "/hit", "/undo", "On.")] for _ in range(ROLLS)]
    plain, hits, undos, _ = map(list, zip(*rounds, strict=True))
    beside("A hit", hits, plain)
    beside("Undoing a hit", undos, plain)


def measure_slow_hits(page: Page) -> None:
    """As on a modest phone, some way from its server."""
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    tools.send("Network.enable")
    link = {"offline": False, "latency": 60, "downloadThroughput": -1, "uploadThroughput": -1}
    tools.send("Network.emulateNetworkConditions", link)
    responses, results = [], []
    for _ in range(ROLLS // 2):
        roll(page, "On.")
        results.append(roll(page, "/hit", pause=0.6))
        responses.append(page.evaluate("tumbling"))
        roll(page, "/undo")
    figure = f"dice tumble in {median(responses):.0f} ms; the result in {median(results):.0f} ms"
    row("A hit, with the CPU slowed 4× and 60 ms of latency", figure)
    page.close()


def measure_fights(page: Page) -> None:
    """Under Skills: the first exchange with a foe of each Level in turn, which is then undone."""
    plain, exchanges = [], []
    for count in range(EXCHANGES):
        plain.append(roll(page, CHECKS["skills"]))
        roll(page, f"/foe Wolf {count % 10 + 1}")
        exchanges.append(roll(page, "/attack"))
        for line in ("/undo", "/undo", "On."):
            roll(page, line)
    beside("A fight's exchange", exchanges, plain)


def measure_loading(browser: Browser, url: str) -> None:
    page = open_page(browser, url)
    page.wait_for_load_state("networkidle")
    sizes = "performance.getEntries().map((entry) => entry.transferSize ?? 0)"
    row("Cold load, fonts included", f"{sum(page.evaluate(sizes)) / 1000:.0f} KB")
    warm, cold = [], []
    for _ in range(9):
        page.goto(url)
        warm.append(page.evaluate("usable"))
        cold.append((fresh := open_page(browser, url)).evaluate("usable"))
        fresh.close()
    figure = f"{median(warm):.0f} ms; {median(cold):.0f} ms with nothing cached"
    row("Play page usable, 100,000 entries", figure)


def resident_mb(server: Server) -> float:
    command = ["ps", "-o", "rss=", "-p", str(server.process.pid)]
    return int(subprocess.check_output(command)) * 1024 / 10**6


def seconds_to_first_page(installation: Installation) -> float:
    started = time.perf_counter()
    with installation.serving() as server:
        assert Player(server).get("/").status == 200
        return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="a folder in which to keep the campaigns")
    kept = parser.parse_args().data
    with Installation(**({"DATA_DIR": str(kept.absolute())} if kept else {})) as source:
        campaigns = make_campaigns(source)
        with Installation() as app, Installation([sys.executable, str(HERE / "floor.py")]) as bare:
            shutil.copytree(source.data, app.data)
            run(app, bare, campaigns)


def run(app: Installation, bare: Installation, campaigns: dict[str, int]) -> None:
    fighter = app.demo("--rules", "skills", "--entries", 0)
    print("| Measure (median) | Result |\n|---|---|")
    with app.serving() as server, bare.serving() as floor, sync_playwright() as playwright:
        chromium = os.environ.get("SOLORPG_CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium)
        root = f"http://127.0.0.1:{server.port}"
        urls = {name: f"{root}/campaigns/{number}/" for name, number in campaigns.items()}
        measure_loading(browser, urls["100,000 entries"])
        measure_rolls(browser, urls, f"http://127.0.0.1:{floor.port}/")
        measure_slow_hits(open_page(browser, urls["10,000 entries"]))
        measure_fights(open_page(browser, f"{root}/campaigns/{fighter}/"))
        row("Server memory after all of that play", f"{resident_mb(server):.0f} MB")
    starts = median(seconds_to_first_page(app) for _ in range(5))
    row("Command to first page, on a later start", f"{starts:.2f} s")


if __name__ == "__main__":
    main()
