from tests.support.serving import wait_until

START = """
from tournaments.accounts import users
from tournaments.demo import championship
event = championship.start_demo(users.get_or_create_organiser("kari"))
print(event.slug)
"""


def test_the_server_plays_a_demo_and_carries_on_after_being_killed(installation):
    api = installation.api()
    slug = installation.run("shell", "--verbosity", "0", "--command", START).stdout.strip()

    def revision():
        return api.get(f"events/{slug}/standings/").json()["revision"]

    for workers in ("1", "2"):
        installation.start("--workers", workers)
        before = revision()
        wait_until(lambda before=before: revision() > before)
        installation.kill()
    assert "Traceback" not in installation.log.read_text()
