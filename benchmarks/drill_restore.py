"""Back up during play, wipe the data folder, restore: is everything back?"""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor

from drill_checks import archives, conclude, disagreements, lost_and_doubled
from server import Installation, Player

ENTRIES = 2000


def main() -> None:
    with Installation() as installation, ThreadPoolExecutor() as terminal:
        backup = installation.folder / "solorpg.backup"
        installation.demo("--entries", ENTRIES)
        installation.demo("--rules", "skills")
        campaign = installation.demo()
        installation.add_player("ada")
        with installation.serving() as server:
            player, sent, errors = Player(server), [], 0
            player.sign_in("ada")
            player.open(campaign)

            def play() -> int:
                sent.append(f"Line {len(sent)}.")
                return sum(player.say(line).status != 200 for line in (sent[-1], "/count coins +1"))

            errors += sum(play() for _ in range(10))
            confirmed, started = list(sent), time.perf_counter()
            backing_up = terminal.submit(installation.run, "backup", "-o", backup)
            while not backing_up.done():
                errors += play()
            backing_up.result()
            seconds = time.perf_counter() - started
            *others, played = archives(player)

        shutil.rmtree(installation.data)
        installation.run("restore", backup)
        with installation.serving() as server:
            player = Player(server)
            player.sign_in("ada")
            *others_back, played_back = archives(player)
        size = backup.stat().st_size

    entries = played_back["entries"]
    is_prefix = entries == played["entries"][: len(entries)]
    lost, faults = lost_and_doubled(confirmed, played_back)[0], disagreements(played_back)
    during = 2 * (len(sent) - len(confirmed))
    print(f"Backup: {size / 2**20:.1f} MB in {seconds:.1f} s; {during} actions meanwhile")
    print(f"Errors in play: {errors}; campaigns at rest identical: {others == others_back}")
    print(
        f"Campaign in play: {len(entries)} of {len(played['entries'])} entries, same: {is_prefix}"
    )
    print(f"Lost from before the backup: {lost}; sheet against journal: {faults} disagreements")
    conclude(others == others_back and is_prefix and not (errors or lost or faults))


if __name__ == "__main__":
    main()
