import pytest

from benchmarks.server import Player

PUBLIC = "https://rpg.example.org"
PROXIED = {"Host": "rpg.example.org", "X-Forwarded-Proto": "https", "Origin": PUBLIC}


@pytest.fixture
def hosted(installation):
    installation.env["SOLORPG_PUBLIC_URL"] = "https://RPG.example.org:443/"
    return installation


def test_deployment_check_is_clean(hosted):
    assert "no issues (0 silenced)" in hosted.run("check", "--deploy", "--fail-level", "WARNING")


def test_public_address_gives_the_hosts_origins_and_secure_cookies(hosted):
    hosted.add_player("ada")
    with hosted.serving() as server:
        player = Player(server, **PROXIED)
        player.sign_in("ada")
        assert player.cookies["sessionid"]["secure"]
        assert player.cookies["csrftoken"]["secure"]
        assert "max-age" in player.open(1).headers["Strict-Transport-Security"]
        assert player.say("Through the proxy.").status == 200
        assert player.get("/", Host="other.example.org").status == 400
        player.headers["Origin"] = "https://other.example.org"
        assert player.say("From another site.").status == 403

        direct = Player(server)
        assert direct.get("/settings/").headers["Location"] == f"{PUBLIC}/settings/"
        assert direct.get("/health/").text == "ok\n"


def test_gunicorn_keeps_the_database_from_being_restored(installation):
    pytest.importorskip("gunicorn.arbiter", exc_type=ImportError)
    installation.run("backup", "-o", "backup")
    with installation.serving(workers=2) as server:
        assert Player(server).open(1).status == 200
        assert "Stop it first" in installation.attempt("restore", "backup").stderr
