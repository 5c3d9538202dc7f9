import logging

import pytest


@pytest.fixture
def log(caplog):
    (console,) = (one for one in logging.getLogger().handlers if one.name == "console")
    return lambda: "\n".join(map(console.format, caplog.records))


def test_a_failure_is_logged_without_the_routes_secret(faulty, log):
    faulty.get("/private/500/s3cr3t-KEY/")
    assert "Internal Server Error: /private/500/[hidden]/" in log()
    assert "RuntimeError: while reading [hidden]" in log()
    assert "s3cr3t" not in log()


@pytest.mark.parametrize("address", ["/t/{}/", "/api/v1/sheets/{}/rounds/1/", "?next=%2Fjoin%2F{}"])
def test_a_private_address_in_any_line_is_hidden(log, address):
    logging.getLogger("uvicorn.error").error("Lost %s", address.format("s3cr3t"))
    assert log().endswith("Lost " + address.format("[hidden]"))
