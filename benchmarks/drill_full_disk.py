"""The disk fills while a player writes in Chromium. What do they see, and what is lost?

Linux only. It fills a small tmpfs, or where it may not mount one, caps the server's file sizes.
"""

import os
import resource
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from drill_checks import archives, conclude, is_sound, lost_and_doubled
from playwright.sync_api import expect, sync_playwright
from server import Installation, Player, Server

ROOM = 300_000


@contextmanager
def small_disk(installation: Installation) -> Iterator[bool]:
    installation.data.mkdir()
    line = ["mount", "-t", "tmpfs", "-o", "size=8m", "solorpg-drill", installation.data]
    mounted = not subprocess.run(line, capture_output=True).returncode
    try:
        yield mounted
    finally:
        if mounted:
            subprocess.run(["umount", installation.data], check=True)


@contextmanager
def nearly_full(installation: Installation, server: Server, mounted: bool) -> Iterator[None]:
    if mounted:
        filler = installation.data / "filler"
        filler.write_bytes(bytes(shutil.disk_usage(installation.data).free - ROOM))
        yield
        filler.unlink()
    else:
        usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (ROOM, usual[1]))
        yield
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


def main() -> None:
    chromium = os.environ.get("SOLORPG_CHROMIUM") or shutil.which("chromium")
    with Installation() as installation, small_disk(installation) as mounted:
        print(
            "Disk:", "a tmpfs of 8 MB" if mounted else "a limit on file sizes (mount was refused)"
        )
        campaign = installation.demo("--entries", 0)
        with installation.serving() as server, sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=chromium).new_page()
            page.goto(f"http://127.0.0.1:{server.port}/campaigns/{campaign}/")
            composer, sent = page.get_by_role("textbox", name="Write or roll"), []

            def send() -> int:
                with page.expect_response("**/act/") as answer:
                    composer.press("Enter")
                return answer.value.status

            with nearly_full(installation, server, mounted):
                for number in range(100):
                    sent.append(f"Paragraph {number}." + " The rain goes on." * 100)
                    composer.fill(sent[-1])
                    if (status := send()) != 200:
                        break
                    expect(composer).to_have_value("")
                message = page.get_by_role("alert").inner_text()
                page.reload()
                is_kept = False
                with suppress(AssertionError):
                    expect(composer).to_have_value(sent[-1])
                    is_kept = True
            retried = send()
            (archive,) = archives(Player(server))
        sound = is_sound(installation.database)

    lost, doubled = lost_and_doubled(sent, archive)
    print(f"Paragraph {len(sent)} was answered with {status}: “{message}”")
    print(f"Draft after a reload on the full disk: {'kept' if is_kept else 'LOST'}")
    print(f"Sent again with room: {retried}; lost: {lost}; doubled: {doubled}")
    print(f"Database: {'sound' if sound else 'damaged'}")
    is_clear = status == 507 and "disk is full" in message
    conclude(is_clear and is_kept and retried == 200 and sound and not (lost or doubled))


if __name__ == "__main__":
    main()
