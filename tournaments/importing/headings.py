"""What a column's heading says that it holds, in Norwegian or English."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from tournaments.common.names import search_key

Role = Literal[
    "name", "first_name", "last_name", "club", "category", "number", "status", "paid", "ignored"
]
NAME_ROLES: tuple[Role, ...] = ("name", "first_name", "last_name")

# How sure a heading makes its role. Of two columns with one role, the surer is read.
KEYWORD, WEAK, STRONG, EXPLICIT = 1, 2, 3, 4

_MAX_LENGTH = 200


class HeadingMatch(NamedTuple):
    role: Role
    confidence: int


@lru_cache(maxsize=4096)
def normalize(text: str) -> str:
    """Lower-case words without accents or punctuation: "Påmeldt_dato:" is "pameldt dato"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\.", " ", text[:_MAX_LENGTH])
    return " ".join(re.findall(r"[^\W_]+|#", search_key(spaced)))


# The patterns are matched against normalized text, so they are spelled without æ, ø and å.
_PLAYER = r"(?:spiller|deltaker|deltager|utover|medlem|player|participant|attendee|member|entrant)"
_PLAYERS_OWN = re.compile(rf"\b(?:{_PLAYER}(?:ens|en|s)?|barnets?|childs?)(?:\b|(?=navn|name))")
_FIRST = r"fore? ?na[vm]n|first ?names?|given ?names?|forenames?"
_MIDDLE = r"mellom ?navn|middle ?names?"
_LAST = r"e[tf]ter ?na[vm]n|slektsnavn|familienavn|last ?name|surname|family ?name"
_NAME = r"navn|namn|navnet|name|names|fulltnavn|fullname|heter du"
_CLUB = r"(?:bridge|kort|hjemme)?klubb(?:en|navn|tilhorighet)?|klub|club(?:name)?|forening"
_CLASS = r"klasse|klassenavn|class|kategori|category"

_EXACT_HEADINGS: list[tuple[str, Role, int]] = [
    (rf"(?:(?:eget|ditt|your|fullt|fulle|hele|full) )*(?:{_NAME})|hva heter du", "name", STRONG),
    (rf"(?:{_FIRST}|for|first)(?: og| and)? (?:{_LAST})|(?:{_LAST}) (?:{_FIRST})", "name", STRONG),
    (rf"{_PLAYER}[es]?|person|hvem|who|pameldte|competitor", "name", WEAK),
    (rf"{_FIRST}|first|(?:(?:{_FIRST}|for|first)(?: og| and)? )?(?:{_MIDDLE})",
     "first_name", STRONG),
    (rf"{_LAST}|last", "last_name", STRONG),
    (rf"(?:{_CLUB})(?: navn| name| lag| team)?|lag klubb", "club", STRONG),
    (r"(?:org )?tilhorighet|organisasjon|organi[sz]ation|org|affiliation|representerer"
     r"|(?:idretts)?lag(?: ?navn)?|team(?: ?name)?", "club", WEAK),
    (_CLASS, "category", STRONG),
    (r"aldersklasse|aldersgruppe|divisjon|division|age group", "category", WEAK),
    (r"(?:start|st) ?(?:nr|no|num|nummer|number|#)|bib(?: no| number)?", "number", EXPLICIT),
    (rf"(?:{_PLAYER} ?)?(?:nr|no|num|nummer|number|#)", "number", WEAK),
    (r"(?:pameldings|deltaker|svar|registration |attendance |rsvp )?status|svar|rsvp|response"
     r"|answer|(?:kommer|deltar)(?: du)?|deltakelse|pameldt|pamelding|attending|attendance|coming"
     r"|going|bekreftet|confirmed", "status", STRONG),
]  # fmt: skip
_ABSENCE = re.compile(
    r"avmeldte?|avbud|trukket(?: seg)?|forfall|kommer ikke|deltar ikke|ikke svart|venteliste"
    r"|ubesvart|reserver|withdrawn|cancell?ed|not (?:coming|going|attending)"
    r"|declined|unanswered|wait(?:ing)? ?list(?:ed)?"
)
_KEYWORDS: list[tuple[str, Role]] = [
    (rf"(?:{_NAME}) (?:og|and) (?:{_CLUB})", "name"),
    (rf"{_CLUB}|tilhorighet", "club"),
    (rf"(?:{_FIRST}|for|first)\b.*\b(?:{_LAST})|(?:{_LAST})\b.*\b(?:{_FIRST})", "name"),
    (_FIRST, "first_name"),
    (_LAST, "last_name"),
    (_CLASS, "category"),
    (_NAME, "name"),
    (r"start ?(?:nr|nummer|number)", "number"),
    (r"kommer du|deltar|delta|blir du med|attend|attending|coming|status", "status"),
]
# Somebody or something other than the player, and details that an event has no use for.
_IGNORED = re.compile(
    r"\b(?:foresatt|forelder|foreldre|verge|kontakt|nodkontakt|parorende|pamelder|bestill|kjoper"
    r"|betal|makker|partner|ledsager|arrangor|trener|lagleder|leder|bruker"
    r"|kallenavn|filnavn|guardian|parent|contact|emergency|organi[sz]er|organi[sz]ing|buyer"
    r"|purchaser|coach|captain|pay(?:er|ment)|user|nick ?name|ticket|billett|company|firma|faktura"
    r"|e ?post|e ?mail|telefon|mobil|phone|adresse|address|fodsel|birth|tidsmerke|tidsstempel"
    r"|timestamp|kommentar|comment|merknad|middag|lunsj|bankett|dinner|lunch|referanse|belop"
    r"|medlems ?(?:nr|nummer|status|kap)|membership|poststed|postnr|produkt|product)"
    r"|\b(?:mors?|fars?|mother|father|host|id|dato|date|tlf|fodt|alder|age|kjonn|gender|sted|pris"
    r"|price|amount|vare|item|file|next of kin|(?:pameldt|registrert|meldt pa) av|registered by)\b"
)
_REMARK = re.compile(r"\b(?:kommentar|comment|merknad|betal|payment)")
_EVENT = re.compile(r"\b(?:arrangement|turnering|event|tournament)")


@lru_cache(maxsize=4096)
def _match(text: str) -> HeadingMatch | None:
    plain = " ".join(re.sub(r"\b(?:pa|til|of|the)\b", " ", _PLAYERS_OWN.sub(" ", text)).split())
    for pattern, role, confidence in _EXACT_HEADINGS:
        if re.fullmatch(pattern, text):
            return HeadingMatch(role, confidence)
        if re.fullmatch(pattern, plain) and _PLAYERS_OWN.search(text):
            return HeadingMatch(role, EXPLICIT if confidence == STRONG else confidence)
    if _ABSENCE.fullmatch(text):
        return HeadingMatch("status", STRONG)
    if _IGNORED.search(text):
        return HeadingMatch("ignored", KEYWORD)
    for pattern, role in _KEYWORDS:
        if re.search(rf"\b(?:{pattern})\b", text):
            of_the_event = role == "name" and _EVENT.search(text) and not _PLAYERS_OWN.search(text)
            return HeadingMatch("ignored" if of_the_event else role, KEYWORD)
    return None


def match_heading(heading: str) -> HeadingMatch | None:
    """None for a heading that is not known; the role "ignored" for one known to be of no use."""
    # Forms explain in brackets: "Navn (slik det skal stå på turneringens resultatliste)".
    found = _match(normalize(heading))
    bare = _match(normalize(re.sub(r"\((?:.{25,}|ikke .*|not .*)\)", "", heading[:_MAX_LENGTH])))
    return bare or found


def is_heading(text: str) -> bool:
    return match_heading(text) is not None


def is_remark(heading: str) -> bool:
    """Whether a column with this heading may hold anything at all."""
    return not is_heading(heading) or bool(_REMARK.search(normalize(heading)))


def is_middle_name(heading: str) -> bool:
    return bool(re.fullmatch(_MIDDLE, _PLAYERS_OWN.sub("", normalize(heading)).strip()))


def means_absence(text: str) -> bool:
    """Whether a column or a part of the list with this title is for those who are not coming."""
    return bool(_ABSENCE.fullmatch(normalize(text).rstrip("0123456789 ")))
