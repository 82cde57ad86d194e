"""Eight clients act on one character at once, on each database. Two send each action."""

from concurrent.futures import ThreadPoolExecutor

from drill_checks import (
    archives,
    coins,
    conclude,
    disagreements,
    lost_and_doubled,
    throwaway_postgresql,
)
from server import Installation, Player

CLIENTS, ROUNDS = 8, 40


def lines(pair: int) -> list[str]:
    return [line for n in range(ROUNDS) for line in (f"Pair {pair}, line {n}.", "/count coins +1")]


def drill(name: str, workers: int, **variables: str) -> bool:
    with Installation(**variables) as installation:
        campaign = installation.demo("--entries", 0)
        with installation.serving(workers=workers) as server:

            def play(client: int) -> int:
                """A pair of clients uses the same keys, like a retry that races its original."""
                player, pair = Player(server), client // 2
                player.open(campaign)
                answers = (
                    player.say(line, key=f"pair{pair}n{n}") for n, line in enumerate(lines(pair))
                )
                return sum(answer.status != 200 for answer in answers)

            with ThreadPoolExecutor(CLIENTS) as clients:
                errors = sum(clients.map(play, range(CLIENTS)))
            (archive,) = archives(Player(server))

    meant = [line for pair in range(CLIENTS // 2) for line in lines(pair)]
    lost, doubled = lost_and_doubled([line for line in meant if line[0] != "/"], archive)
    entries, faults = len(archive["entries"]), disagreements(archive)
    print(
        f"{name}: {2 * len(meant)} requests, {errors} errors; {entries} of {len(meant)} entries, "
        f"{lost} lost, {doubled} doubled; {coins(archive)} of {len(meant) // 2} coins; "
        f"{faults} disagreements"
    )
    is_whole = entries == len(meant) == 2 * coins(archive)
    return is_whole and not (errors or lost or doubled or faults)


if __name__ == "__main__":
    on_sqlite = drill("SQLite, solorpg serve", workers=0)
    with throwaway_postgresql() as url:
        on_postgresql = drill("PostgreSQL, 3 processes", workers=3, DATABASE_URL=url)
    conclude(on_sqlite and on_postgresql)
