import re

import pytest

from tests.support.folders import ROOT

README = ROOT / "README.md"
PAGES = [README, *sorted(ROOT.glob("docs/*.md"))]


def listed_in(text):
    return re.findall(r"^\| \[.+?\]\(docs/(.+?)\)", text, re.MULTILINE)


def organisers_pages():
    table = README.read_text("utf-8").partition("| For organisers")[2].partition("\n\n")[0]
    return listed_in(table)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each link's target and anchor."""
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        yield page.parent / name if name else page, anchor


def without_numbers(text):
    return re.sub(r" ?(%\(\w+\)[sd]|\d+)", "", text)


@pytest.fixture(scope="module")
def site_texts():
    """Every English text of the pages, as the Norwegian catalogues have them."""
    texts = set()
    for path in ROOT.glob("tournaments/locale/nb/LC_MESSAGES/*.po"):
        texts.update(re.findall(r'^msgid(?:_plural)? "(.+)"', path.read_text("utf-8"), re.M))
    return {without_numbers(text) for text in texts}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_page_and_heading_that_exist(page):
    for target, anchor in links(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors(target), f"{target.name}#{anchor}"


def test_the_readme_lists_every_page():
    assert sorted(listed_in(README.read_text("utf-8"))) == [page.name for page in PAGES[1:]]


def test_every_picture_is_shown():
    shown = {target for page in PAGES for target, _ in links(page)}
    assert set(ROOT.glob("docs/images/*")) <= shown


def test_every_page_that_the_source_names_exists():
    sources = [*ROOT.glob("templates/**/*.html")]
    for folder in ("tournaments", "scoring", "scripts", "benchmarks"):
        sources += [*ROOT.glob(f"{folder}/**/*.py"), *ROOT.glob(f"{folder}/**/*.js")]
    named = {name for s in sources for name in re.findall(r"docs/[\w-]+\.md", s.read_text("utf-8"))}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


@pytest.mark.parametrize("name", organisers_pages())
def test_what_an_organisers_page_has_in_bold_is_a_text_of_the_site(name, site_texts):
    bold = re.findall(r"\*\*(.+?)\*\*", (ROOT / "docs" / name).read_text("utf-8"))
    names = [step for path in bold for step in path.split(" → ")]
    assert names
    assert [name for name in names if without_numbers(name) not in site_texts] == []
