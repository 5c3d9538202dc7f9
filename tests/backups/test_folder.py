from collections import Counter
from datetime import UTC, datetime, timedelta

from tournaments.backups.folder import BackupFolder, Trigger

START = datetime(2027, 3, 1, tzinfo=UTC)


def put(folder, at, trigger):
    path = folder.path / f"bondebridge-{at:%Y%m%d-%H%M%S-%f}Z-{trigger}.sqlite3"
    path.touch()
    return path


def test_a_bounded_number_is_kept_and_they_reach_days_back(tmp_path):
    folder = BackupFolder(tmp_path)
    for day in range(8):
        put(folder, START + timedelta(days=day), "reset")
    put(folder, START, "upgrade")
    for step in range(10 * 72):
        latest = put(folder, START + step * timedelta(minutes=20), "play")

    folder.prune(latest)

    # The last 10 span 4 hours. Then come 8 more hours, and 6 more days.
    assert Counter(b.trigger for b in folder.backups()) == {"play": 24, "reset": 5, "upgrade": 1}
    oldest = [backup.at for backup in folder.backups() if backup.trigger == Trigger.PLAY][-1]
    assert oldest == datetime(2027, 3, 4, 23, 40, tzinfo=UTC)


def test_the_latest_survives_a_clock_that_was_set_back(tmp_path):
    folder = BackupFolder(tmp_path)
    for day in range(1, 7):
        put(folder, START + timedelta(days=day), "asked")

    folder.prune(latest := put(folder, START, "asked"))

    assert latest.exists()


def test_only_backups_and_their_leftovers_are_deleted(stick):
    put(folder := BackupFolder(stick), START, "play")
    for name in ("bondebridge-mine.sqlite3", "holiday.jpg", "tmp1.bondebridge-unfinished"):
        (stick / name).touch()

    folder.keep_only(set())

    assert {path.name for path in stick.iterdir()} == {"bondebridge-mine.sqlite3", "holiday.jpg"}
