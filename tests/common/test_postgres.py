import pytest
from django.core.exceptions import ImproperlyConfigured

from tournaments.common import postgres


def test_the_database_url_carries_options_and_the_pools_size():
    found = postgres.database_settings(
        "postgresql://kari:p%40ss@db/cup?sslmode=require&pool_size=8"
    )
    assert (found["PASSWORD"], found["HOST"], found["NAME"]) == ("p@ss", "db", "cup")
    assert (found["OPTIONS"]["sslmode"], found["OPTIONS"]["pool"]["max_size"]) == ("require", 8)


@pytest.mark.parametrize(
    "url",
    [
        "mysql://kari:s3cr3t@db/cup",
        "postgres://kari:s3cr3t@db",
        "postgres://kari:s3cr3t@db:port/cup",
        "postgres://kari:s3cr3t@db/cup?pool_size=1",
    ],
)
def test_a_wrong_database_url_is_refused_without_its_password(url):
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL") as refusal:
        postgres.database_settings(url)
    assert "s3cr3t" not in str(refusal.value)
