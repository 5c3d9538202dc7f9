import httpx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tournaments.common.limits import MB


def test_a_body_may_be_one_megabyte_and_no_more(api):
    def post(size):
        body = '{"name": "Cup"}'.ljust(size)
        return api.post("/api/v1/events/", body, content_type="application/json")

    (error,) = post(MB + 1).json()["errors"]
    assert (post(MB).status_code, post(MB + 1).status_code, error["code"]) == (
        201,
        413,
        "too_large",
    )
    assert "1 MB" in error["detail"]


def test_a_raised_limit_takes_a_file_of_that_size_and_names_itself(faulty, organiser):
    def post(size):
        return faulty.post("/upload/", {"file": SimpleUploadedFile("logo", bytes(size))})

    assert post(2 * MB).url.startswith("/sign-in/")
    faulty.force_login(organiser)
    assert post(2 * MB).text == "2097152"
    refused = post(3 * MB)
    assert (refused.status_code, "larger than 2 MB" in refused.text) == (413, True)


@pytest.mark.parametrize("chunked", [False, True])
def test_the_real_server_answers_413_before_it_has_read_it_all(server, chunked):
    body = iter([bytes(MB)] * 8) if chunked else bytes(8 * MB)
    assert httpx.post(f"{server}/sign-in/", content=body, timeout=60).status_code == 413


def test_a_chunked_file_within_a_raised_limit_arrives_whole(server, faulty, organiser):
    faulty.force_login(organiser)
    secret = "a" * 32
    form = httpx.Request("POST", server, files={"file": bytes(2 * MB)})
    headers = {
        "Content-Type": form.headers["Content-Type"],
        "Cookie": f"csrftoken={secret}; sessionid={faulty.session.session_key}",
        "X-CSRFToken": secret,
    }
    reply = httpx.post(
        f"{server}/upload/", content=iter([form.read()]), headers=headers, timeout=60
    )
    assert reply.text == "2097152"
