"""Scripts and styles keep to what Safari on iOS 14 has. The versions are from MDN's tables."""

import re

import pytest

from tests.support.folders import ROOT

STATIC = ROOT / "tournaments" / "static"
_METHODS = (
    "at|findLast|findLastIndex|toSorted|toReversed|toSpliced|with|hasOwn|groupBy|fromAsync|"
    "withResolvers|union|intersection|difference|isSubsetOf|isWellFormed|randomUUID|canParse|"
    "requestSubmit|showModal|showPicker|showPopover|hidePopover|togglePopover|checkVisibility|"
    "throwIfAborted|startViewTransition"
)
IN_SCRIPTS = {
    rf"\.({_METHODS})(\?\.)?\(": "a.at(-1)",
    r"\b(structuredClone|requestIdleCallback|reportError|BroadcastChannel|WeakRef)\b": "WeakRef",
    r"AbortSignal\.|navigator\.locks|Intl\.(Segmenter|ListFormat|DurationFormat)": "AbortSignal.",
    r"\bsubmitter\b": "event.submitter",
    r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|toArray)\(": "a.keys().map(f)",
    r"\(\?<[=!]": "/(?<!a)b/",
    r"this\.#|^\s+static [\w{]": "this.#own",
    r"^(export )?class .*\{\n(( .*)?\n)*?  \w+( = .*)?;$": "class A {\n  field = 1;\n}",
    r"^(?!.*\basync\b)(\S.*)?\bawait\b": "const a = await b();",
    r"^\s*import .* (with|assert) \{": 'import a from "a" with { type: "json" };',
    r"""(Selector(All)?|closest|matches)\(["`'].*:(has\(|focus-visible)""": 'a.closest(":has(b)")',
}
# What stands in such a rule is lost without a trace, so nothing may use these.
IN_STYLES = {
    r"@(layer|scope|property)\b": "@layer base;",
    r"@media[^{]*[<>]": "@media (width < 30rem) {}",
    r"[{;]\s*&": "a { &:hover {} }",
    r"(?<!-)aspect-ratio\s*:": "a { aspect-ratio: 1 }",
}
_NEW_VALUE = re.compile(
    r"\d[dsl]v[hw]\b|\d(r?lh)\b|\b(color-mix|light-dark|oklch)\(|\b(subgrid|clip)$"
)
_NEW_SELECTOR = re.compile(r":(has|focus-visible|popover-open|user-invalid|modal)\b")


def sources(pattern):
    """Without comments. Prints are laid out on the laptop."""
    for path in sorted(STATIC.rglob(pattern)):
        if "documents" not in path.parts:
            text = re.sub(r"(?s:/\*.*?\*/)|(^|\s)//.*", "", path.read_text("utf-8"), flags=re.M)
            yield path.relative_to(STATIC).as_posix(), text


def style_faults(text):
    for selectors, block in re.findall(r"([^{}]+)\{([^{}]*)\}", text):
        # One selector that a browser does not know takes its whole list with it. `:is` forgives.
        bare = selectors
        while (inner := re.sub(r"\([^()]*\)", "", bare)) != bare:
            bare = inner
        if len({bool(_NEW_SELECTOR.search(one)) for one in bare.split(",")}) > 1:
            yield f"{selectors.strip()} mixes old and new selectors"
        seen = set()
        for name, value in re.findall(r"([\w-]+)\s*:\s*([^;]*[^;\s])", block):
            if _NEW_VALUE.search(value) and name not in seen:
                yield f"{name}: {value} has no older value before it"
            seen.add(name)


@pytest.mark.parametrize(("files", "lacking"), [("*.js", IN_SCRIPTS), ("*.css", IN_STYLES)])
def test_nothing_is_used_that_ios_14_lacks(files, lacking):
    assert [one for one, example in lacking.items() if not re.search(one, example, re.M)] == []
    assert [
        f"{name}: {found[0]}"
        for name, text in sources(files)
        for pattern in lacking
        for found in re.finditer(pattern, text, re.MULTILINE)
    ] == []


def test_newer_styles_only_add_to_what_ios_14_shows():
    assert len(list(style_faults("a:has(b), c { height: 1dvh } d { top: 1vh; top: 1dvh }"))) == 2
    assert [f"{name}: {one}" for name, text in sources("*.css") for one in style_faults(text)] == []
