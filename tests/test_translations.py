"""Every sentence in the source has its Norwegian, and users get what the catalogues say."""

import re
import shutil
from contextlib import chdir

import polib
import pytest
from django.core.management import call_command

from tests.support.catalogues import CATALOGUES, catalogue
from tests.support.folders import ROOT

PLACEHOLDER = re.compile(r"%\(\w+\)[sd]")

pytestmark = pytest.mark.parametrize("domain", ["django", "djangojs"])


def translations(entries):
    return {
        (entry.msgctxt, entry.msgid, entry.msgid_plural): [
            *(entry.msgstr_plural.values() or [entry.msgstr])
        ]
        for entry in entries
    }


def test_everything_is_translated(domain):
    assert [entry.msgid for entry in catalogue(domain) if not entry.translated()] == []


def test_no_translation_asks_for_a_value_that_it_is_not_given(domain):
    wrong = [
        text
        for (_, one, many), texts in translations(catalogue(domain)).items()
        for text in texts
        if not set(PLACEHOLDER.findall(text)) <= set(PLACEHOLDER.findall(one + many))
    ]
    assert wrong == []


def test_the_compiled_catalogue_says_the_same(domain):
    compiled = polib.mofile(str(ROOT / CATALOGUES / f"{domain}.mo"))
    translated = [entry for entry in catalogue(domain) if entry.translated()]
    assert translations(compiled) == translations(translated)


@pytest.mark.skipif(not shutil.which("xgettext"), reason="gettext is not installed.")
def test_the_catalogue_holds_the_sentences_of_the_source(domain, tmp_path, settings):
    for folder in ("tournaments", "templates"):
        ignored = shutil.ignore_patterns("locale", "__pycache__")
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=ignored)
    settings.LOCALE_PATHS = [tmp_path / "tournaments/locale"]
    with chdir(tmp_path):
        call_command("makemessages", locale=["nb"], domain=domain, verbosity=0)
    assert set(translations(catalogue(domain, tmp_path))) == set(translations(catalogue(domain)))
