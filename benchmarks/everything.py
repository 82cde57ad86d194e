"""Every action and every page, on small campaigns and on very large ones.

    uv run python benchmarks/everything.py [--data FOLDER] [--rounds 9] [--worst 15]

Making the campaigns takes some minutes and 1 GB; with `--data` they are kept for the next run.
It exits with 1 if a command, form or address is neither timed nor left out for a given reason.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING
from uuid import uuid4

from play import HERE, open_page
from playwright.sync_api import Browser, Page, sync_playwright
from server import Installation, Player, Server
from unwatched import UnwatchedTab

from rolls.refusal import Refusal

if TYPE_CHECKING:  # The functions import these, once Django is set up for the installation.
    from every_page import Visit

Campaigns = dict[str, dict[str, int]]  # Their ids, by game and then by size.
Figures = dict[str, dict[str, float]]  # By what was timed, and then by column.

CHROMIUM = os.environ.get("SOLORPG_CHROMIUM") or shutil.which("chromium")
SIZES = ("small", "large")
MOST_RATIO, MOST_MILLISECONDS = 2, 200
# A line is typed in the composer. Any other form is sent by the page's own code for forms.
# The pause before Enter is then short, so the last roll's dice are made to land.
MAKE_READY = """(values) => {
  for (const moving of document.getAnimations()) moving.cancel();
  document.querySelector("dialog[open]")?.close();
  document.getElementById("timed")?.remove();
  if (values.form === "write") {
    document.querySelector("#tab-write:not([aria-selected=true])")?.click();
    const text = document.getElementById("text");
    text.focus();
    text.value = values.text;
    return;
  }
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const form = make("form", { id: "timed" });
  form.dataset.act = "";
  form.dataset.draft = "timed";
  form.style = "position: fixed; top: 0; opacity: 0";
  for (const [name, value] of Object.entries(values))
    form.append(make("input", { type: "hidden", name, value }));
  form.append(make("button"));
  document.getElementById("play").append(form);
  form.lastChild.focus();
}"""
ANSWERED = """Promise.race([
  answered,
  new Promise((_, fail) => setTimeout(fail, 60000, "The action got no answer.")),
])"""


def make_campaigns(installation: Installation) -> Campaigns:
    index = installation.data / "everything.json"
    if not index.exists():
        installation.run("migrate")
        maker = [sys.executable, HERE / "long_campaigns.py"]
        index.write_bytes(subprocess.check_output(maker, env=installation.env))
    return json.loads(index.read_text())


def send(page: Page, values: dict[str, str]) -> float:
    page.evaluate(MAKE_READY, values)
    page.evaluate("shown()")  # Nobody presses Enter before they can see what they typed.
    time.sleep(random.uniform(0, 1 / 60))  # At a random point in the frame, as a hand would.
    page.keyboard.press("Enter")
    outcome = page.evaluate(ANSWERED)
    if "help" in outcome:
        page.wait_for_selector("dialog[open]")  # Or it would open over the next action.
    if outcome["refusal"]:
        raise Refusal(outcome["refusal"])
    return outcome["elapsed"]


def time_actions(
    browser: Browser, root: str, campaigns: Campaigns, rounds: int
) -> tuple[Figures, set[str]]:
    """Each one's ratio to a plain roll, and those that were not timed."""
    from every_action import Evening

    ratios: Figures = defaultdict(dict)
    untimed = set()
    for ids in campaigns.values():
        for size in SIZES:
            page = open_page(browser, f"{root}/campaigns/{ids[size]}/")
            evening = Evening(ids[size], partial(send, page))
            for count in range(rounds):
                evening.play(count)
            page.close()
            column, timings = f"{evening.rules}, {size}", evening.timings()
            for label, timing in timings.items():
                ratios[label][column] = timing.ratio
            untimed |= {f"{name} ({column})" for name in evening.untimed()}
            roll = median(timing.roll for timing in timings.values())
            print(f"{column}: {len(timings)} actions, beside a plain roll of {roll:.0f} ms")
            for refusal in evening.refusals:
                print(f"  Refused, and not counted: {refusal}")
            sys.stdout.flush()
    return ratios, untimed


class Visitor:
    """Someone with a browser, for whole pages, and a bare connection for the rest."""

    def __init__(self, browser: Browser, server: Server, account: str = "") -> None:
        self.root, self.player = f"http://127.0.0.1:{server.port}", Player(server)
        self.tab = UnwatchedTab(browser)
        if account:
            self.player.sign_in(account)
            cookies = self.player.cookies.items()
            self.tab.set_cookies(self.root, {name: each.value for name, each in cookies})
        self._whole_pages: set[str] = set()

    def time(self, visit: "Visit") -> float:
        if visit.path not in self._whole_pages:
            if visit.posted is None:
                answer = self.player.get(visit.path)
            else:
                answer = self.player.post(visit.path, visit.posted | {"key": uuid4().hex})
            if answer.status not in ((200,) if visit.posted is None else (200, 302)):
                raise RuntimeError(f"{visit.path} answered {answer.status}.")
            if visit.posted is not None or not answer.body.lstrip().lower().startswith(b"<!doc"):
                return answer.seconds * 1000
            self._whole_pages.add(visit.path)
        return self.tab.load(self.root + visit.path)


def time_pages(
    browser: Browser, server: Server, account: str, campaigns: Campaigns, rounds: int
) -> tuple[Figures, set[str]]:
    """Each one's milliseconds, and the addresses that were not timed."""
    import every_page

    milliseconds: Figures = defaultdict(dict)
    untimed = set(every_page.route_names()) - every_page.LEFT_OUT.keys()
    for size in SIZES:
        visits = every_page.visits(campaigns["skills"][size], campaigns["saltsworn"][size])
        # New ones each time, since the server closes a connection that has long been idle.
        owner, guest = Visitor(browser, server, account), Visitor(browser, server)
        times = [
            [(guest if visit.is_for_guests else owner).time(visit) for visit in visits]
            for _ in range(rounds)
        ]
        for visit, its_times in zip(visits, zip(*times, strict=True), strict=True):
            milliseconds[visit.label][size] = median(its_times)
            untimed.discard(visit.route)
        owner.tab.close()
        guest.tab.close()
    return milliseconds, untimed


def print_table(title: str, figures: Figures, style: str, target: float, worst: int) -> None:
    def row(cells: Iterable[str]) -> None:
        print("|", " | ".join(cells), "|")

    columns = list(dict.fromkeys(column for each in figures.values() for column in each))
    ranked = sorted(figures, key=lambda label: -max(figures[label].values()))
    print()
    row([title, *columns])
    row(["---"] * (len(columns) + 1))
    for label in ranked[:worst]:
        found = figures[label]
        row([label, *(style.format(found[c]) if c in found else "" for c in columns)])
    by_column = [[each[c] for each in figures.values() if c in each] for c in columns]
    row(["The median of all", *(style.format(median(found)) for found in by_column)])
    over = (f"{sum(figure > target for figure in found)} of {len(found)}" for found in by_column)
    row([f"Over {style.format(target)}", *over])


def run(app: Installation, campaigns: Campaigns, rounds: int, worst: int) -> set[str]:
    """Returns what was not timed."""
    app.run("migrate")
    os.environ.clear()
    os.environ.update(app.env, DJANGO_ALLOW_ASYNC_UNSAFE="1")  # Playwright runs an event loop.
    import solorpg.wsgi  # noqa: F401 (It sets Django up.)

    # isort: split
    import every_action
    import every_page

    from solorpg.backups import snapshots

    snapshots.take("daily")  # Or the server would take it while the first actions are timed.
    with app.serving() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        root = f"http://127.0.0.1:{server.port}"
        ratios, untimed = time_actions(browser, root, campaigns, rounds)
        print_table("Enter to painted, in plain rolls", ratios, "{:.1f}×", MOST_RATIO, worst)
        app.add_player("Ada")  # Sharing and an account's own pages need one.
        milliseconds, addresses = time_pages(browser, server, "Ada", campaigns, rounds)
        print_table("Page", milliseconds, "{:.0f} ms", MOST_MILLISECONDS, worst)
    left_out = defaultdict(list)
    for name, reason in (every_action.LEFT_OUT | every_page.LEFT_OUT).items():
        left_out[reason].append(name)
    print("\nLeft out:")
    for reason, names in left_out.items():
        print(f"- {', '.join(names)}: {reason}")
    return untimed | addresses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="a folder in which to keep the campaigns")
    parser.add_argument("--rounds", type=int, choices=range(1, 10), default=9)
    parser.add_argument("--worst", type=int, default=15, help="how many rows a table shows")
    options = parser.parse_args()
    kept = {"DATA_DIR": str(options.data.absolute())} if options.data else {}
    with Installation(**kept) as source, Installation() as app:
        campaigns = make_campaigns(source)
        shutil.copytree(source.data, app.data, ignore=shutil.ignore_patterns("backups"))
        untimed = run(app, campaigns, options.rounds, options.worst)
    if untimed:
        sys.exit(f"Not timed: {', '.join(sorted(untimed))}")


if __name__ == "__main__":
    main()
