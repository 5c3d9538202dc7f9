"""Any valid rules, and any table that may play by them."""

from typing import get_args

from hypothesis import strategies as st

from scoring.house_rules import from_data
from scoring.rules import Changer, Growth, TrumpRule

seeds = st.integers(0, 2**32)


@st.composite
def any_rules(draw):
    most = draw(st.integers(2, 7))
    points = st.integers(-1000, 1000)
    made = dict.fromkeys(["base", "per_trick", "per_trick_squared"], points)
    missed = dict.fromkeys(["per_trick_taken", "per_trick_off"], points)
    required = {
        "max_players": st.just(most),
        "cards": st.none() | st.lists(st.integers(1, 52 // most), min_size=1, max_size=12),
    }
    optional = {
        "preset": st.sampled_from(["v1", "v2"]),
        "trump": st.sampled_from(get_args(TrumpRule)),
        "changer": st.sampled_from(get_args(Changer)),
        "made": st.fixed_dictionaries({}, optional=made | {"zero_bid": st.none() | points}),
        "missed": st.fixed_dictionaries(
            {}, optional=missed | {"growth": st.sampled_from(get_args(Growth))}
        ),
        "trump_markers": st.booleans(),
        "forehead": st.booleans(),
    }
    return from_data(draw(st.fixed_dictionaries(required, optional=optional)))


@st.composite
def any_table(draw):
    """Rules, players and first dealer."""
    rules = draw(any_rules())
    players = draw(st.integers(2, rules.max_players))
    return rules, players, draw(st.integers(1, players))
