import tempfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.building import new_event
from tests.support.registering import entered
from tests.support.replies import undo_address
from tests.support.storage import everything_stored

IMPORT = "/o/selbu-open/players/import/"
LIST = "Navn;Klubb;Mobil\nÅse Vik;Selbu;99887766\nOla Li;Tydal;\nåse vik;Selbu;\n"


@pytest.fixture
def event(organiser):
    return new_event(organiser, 0)


def send(pages, text=LIST, **more):
    sent = {"file": SimpleUploadedFile("list.csv", text.encode()), **more}
    return pages.post(IMPORT, sent, follow=True)


def test_a_preview_stores_nothing_anywhere(pages, event, monkeypatch, tmp_path):
    before = everything_stored()
    # Large enough for Django to spool it, were there a folder to spool it to.
    large = LIST + " " * 100 + ("\n" + " " * 100_000) * 40
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    reply = send(pages, large)
    assert [one.name for one in reply.context["found"].new] == ["Åse Vik", "Ola Li"]
    assert "Åse Vik is already in row 2." in reply.text
    assert everything_stored() == before


def test_a_double_click_imports_once_and_leads_on_to_the_draw(pages, event):
    digest = send(pages).context["found"].digest
    first, second = send(pages, agree=digest), send(pages, agree=digest)
    assert first.redirect_chain == second.redirect_chain == [("/o/selbu-open/", 302)]
    assert entered(event, "name", "club") == [("Åse Vik", "Selbu"), ("Ola Li", "Tydal")]
    assert "99887766" not in everything_stored()
    pages.post(undo_address(first))
    assert entered(event) == []


def test_pasted_names_need_no_file(pages, event):
    sent = {"text": "Åse Vik\r\nOla Li"}
    digest = pages.post(IMPORT, sent).context["found"].digest
    pages.post(IMPORT, sent | {"agree": digest})
    assert entered(event) == ["Åse Vik", "Ola Li"]


def test_unclear_columns_can_be_put_right(pages, event):
    text = "Startnr;Navn\n1;Åse Vik\n1;Ola Li\n"
    unclear = send(pages, text)
    assert "Start number 1 stands in rows 2 and 3." in unclear.text
    assert 'value="0:number" selected' in unclear.text
    found = send(pages, text, column=["0:ignored", "²:name", "1:nonsense"]).context["found"]
    assert [(one.name, one.number) for one in found.new] == [("Åse Vik", None), ("Ola Li", None)]


@pytest.mark.parametrize(
    ("text", "cause"), [("%PDF-1.7", "is not text, CSV"), ("", "The file is empty")]
)
def test_a_bad_file_gets_its_cause(pages, event, text, cause):
    assert cause in send(pages, text, agree="yes").text
    assert entered(event) == []


def test_pasted_text_is_not_guessed_at(pages, event):
    # These first letters are also those of a bitmap file.
    reply = pages.post(IMPORT, {"text": "BM Hansen\r\nOla Li"})
    assert [one.name for one in reply.context["found"].new] == ["BM Hansen", "Ola Li"]
    assert 'name="encoding"' not in reply.text


def test_an_encoding_that_does_not_fit_can_be_changed(pages, event):
    reply = send(pages, encoding="utf-16")
    assert "The file cannot be read as utf-16." in reply.text
    assert 'value="utf-16" selected' in reply.text
