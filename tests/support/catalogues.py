import polib

from tests.support.folders import ROOT

CATALOGUES = "tournaments/locale/nb/LC_MESSAGES"


def catalogue(domain, root=ROOT):
    entries = polib.pofile(root / CATALOGUES / f"{domain}.po")
    return [entry for entry in entries if not entry.obsolete]
