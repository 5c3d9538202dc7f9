import pytest


def test_help_lists_the_products_commands_with_serve_first(installation):
    done = installation.run("--help")
    listed = [line.split()[0] for line in done.stdout.splitlines() if line.startswith("  ")]
    assert (done.returncode, listed[0]) == (0, "serve")
    assert {"token", "score", "seat", "doctor"} <= set(listed)
    assert "migrate" not in listed


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [(["sevre"], "Did you mean serve?"), (["token"], "arguments are required: name")],
)
def test_wrong_usage_is_status_2(installation, arguments, reason):
    done = installation.run(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert reason in done.stderr


def test_a_data_folder_that_cannot_be_made_is_named(installation):
    installation.folder.write_text("a file")
    done = installation.run("token", "kari")
    assert done.returncode == 1
    assert done.stderr.startswith(f"Cannot use the data folder {installation.folder}")


@pytest.mark.sqlite
def test_a_damaged_database_is_named_and_left_alone(installation):
    installation.folder.mkdir()
    database = installation.folder / "bondebridge.sqlite3"
    database.write_bytes(b"not a database" * 100)
    done = installation.run("doctor")
    assert done.returncode == 1
    assert done.stderr == f"Cannot use the database {database}: file is not a database\n"
    assert database.read_bytes() == b"not a database" * 100


@pytest.mark.parametrize("address", ["ftp://example.org", "http://example.org/cup", "http://[x"])
def test_an_address_that_no_link_could_carry_is_refused(installation, address):
    installation.env["BONDEBRIDGE_URL"] = address
    done = installation.run("token", "kari")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "BONDEBRIDGE_URL" in done.stderr


def test_without_libpq_only_postgresql_is_refused(spare, tmp_path):
    (tmp_path / "psycopg.py").write_text("raise ImportError('no pq wrapper available')")
    spare.env["PYTHONPATH"] = str(tmp_path)
    assert spare.run("check").returncode == 0
    spare.env["DATABASE_URL"] = "postgres://kari@127.0.0.1/cup"
    assert spare.run("--version").stderr.endswith("needs PostgreSQL's library libpq.\n")
