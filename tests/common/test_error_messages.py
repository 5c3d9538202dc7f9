from typing import get_args, get_type_hints

import pytest
from django.utils import translation

from scoring import errors
from tournaments.common.error_messages import explain
from tournaments.common.exceptions import Conflict

NAMES = ["Åse", "100% Ola", "Per"]
SENTENCES = [
    (
        errors.NoSuchRound(21, rounds=20),
        "Round 21: this game ends with round 20.",
        "Runde 21: dette spillet slutter med runde 20.",
    ),
    (
        errors.RoundOutOfOrder(5, incomplete=3),
        "Round 5: round 3 must be complete first.",
        "Runde 5: runde 3 må føres ferdig først.",
    ),
    (
        errors.RoundOutOfOrder(3, incomplete=3),
        "Round 3: the tricks are missing, and a later round has been entered.",
        "Runde 3: stikkene mangler, og en senere runde er ført.",
    ),
    (
        errors.WrongPlayerCount(1, "bids", given=2, players=3),
        "Round 1: the table has 3 players, but the bids are for 2.",
        "Runde 1: bordet har 3 spillere, men det er ført meldinger for 2.",
    ),
    (
        errors.WrongPlayerCount(1, "tricks", given=4, players=3),
        "Round 1: the table has 3 players, but the tricks are for 4.",
        "Runde 1: bordet har 3 spillere, men det er ført stikk for 4.",
    ),
    (
        errors.OutOfRange(1, "bids", seat=1, value=2, cards=1),
        "Round 1: Åse bid 2 with 1 card in hand.",
        "Runde 1: Åse meldte 2 med 1 kort på hånden.",
    ),
    (
        errors.OutOfRange(4, "tricks", seat=3, value=5, cards=4),
        "Round 4: Per took 5 tricks with 4 cards in hand.",
        "Runde 4: Per tok 5 stikk med 4 kort på hånden.",
    ),
    (
        errors.TrumpRequired(2),
        "Round 2: the trump is drawn, so it must be entered.",
        "Runde 2: trumfen trekkes, så den må føres.",
    ),
    (
        errors.TrumpIsFixed(4, "clubs"),
        "Round 4: the rules fix this round's trump: clubs.",
        "Runde 4: reglene bestemmer trumfen i denne runden: kløver.",
    ),
    (
        errors.BidsEqualCards(12, cards=9, must_change=2),
        "Round 12: the bids add up to the cards (9), so 100% Ola must change.",
        "Runde 12: meldingene går opp i antall kort (9), så 100% Ola må melde om.",
    ),
    (
        errors.TricksDoNotAddUp(12, cards=9, total=8),
        "Round 12: the tricks add up to 8, but must add up to 9.",
        "Runde 12: det er ført 8 stikk til sammen, men det skal være 9.",
    ),
    (
        errors.TableSizeNotAllowed(6, most=5),
        "These rules are for 2 to 5 players at a table, not 6.",
        "Disse reglene er for 2 til 5 spillere ved bordet, ikke 6.",
    ),
    (
        errors.CannotSeat(1, most=5),
        "A draw needs at least two players.",
        "En bordtrekning krever minst to spillere.",
    ),
    (
        errors.CannotSeat(23, most=5, tables=2),
        "23 players cannot be seated at that many tables (2).",
        "23 spillere kan ikke fordeles på det antallet bord (2).",
    ),
    (
        errors.InvalidRules("jokers", "unknown", ("preset", "cards")),
        "The rules have no field “jokers”. The fields are: preset, cards.",
        "Reglene har ikke noe felt som heter «jokers». Feltene er: preset, cards.",
    ),
    (
        errors.InvalidRules("made", "object"),
        "“made” must be an object with named fields.",
        "«made» må være et objekt med navngitte felt.",
    ),
    (
        errors.InvalidRules("preset", "choice", ("v1", "v2")),
        "“preset” must be one of: v1, v2.",
        "«preset» må være en av disse: v1, v2.",
    ),
    (
        errors.InvalidRules("max_players", "number", (2, 7)),
        "“max_players” must be a whole number from 2 to 7.",
        "«max_players» må være et helt tall fra 2 til 7.",
    ),
    (
        errors.InvalidRules("forehead", "flag"),
        "“forehead” must be true or false.",
        "«forehead» må være true eller false.",
    ),
    (
        errors.InvalidRules("cards", "ladder", (60, 26)),
        "“cards” must list 1 to 60 rounds, each of 1 to 26 cards.",
        "«cards» må være en liste med 1 til 60 runder, hver med 1 til 26 kort.",
    ),
    (
        errors.InvalidRules("cards", "deck", (10, 6)),
        "A hand of 10 (“cards”) for 6 players (“max_players”) takes more than the deck's 52 cards.",
        "10 kort («cards») til hver av 6 spillere («max_players») er mer enn de 52 kortene i "
        "stokken.",
    ),
]


def in_both_languages(refusal, names=()):
    sentences = []
    for language in ("en", "nb"):
        with translation.override(language):
            sentences.append(explain(refusal, names))
    return sentences


@pytest.mark.parametrize(("refusal", "english", "norwegian"), SENTENCES)
def test_a_refusal_reads_as_a_sentence(refusal, english, norwegian):
    assert in_both_languages(refusal, NAMES) == [english, norwegian]


def test_no_refusal_of_the_rules_engine_is_left_out():
    refusals = [refusal for refusal, *_ in SENTENCES]
    kinds = {
        kind for kind in vars(errors).values() if isinstance(kind, type) and hasattr(kind, "code")
    }
    assert {type(refusal) for refusal in refusals} == kinds
    problems = {refusal.problem for refusal in refusals if isinstance(refusal, errors.InvalidRules)}
    assert problems == set(get_args(get_type_hints(errors.InvalidRules)["problem"]))


def test_an_odd_field_cannot_be_seated_in_pairs():
    english, norwegian = in_both_languages(errors.CannotSeat(7, most=2))
    assert english.startswith("7 players cannot be seated")
    assert norwegian.startswith("7 spillere kan ikke")


def test_without_names_a_seat_goes_by_its_number():
    english, norwegian = in_both_languages(errors.BidsEqualCards(1, cards=1, must_change=2))
    assert english.endswith("so seat 2 must change.")
    assert norwegian.endswith("så sete 2 må melde om.")


def test_a_refusal_that_brings_its_own_sentence_keeps_it():
    assert explain(Conflict("Table 3 is 90% done.")) == "Table 3 is 90% done."
