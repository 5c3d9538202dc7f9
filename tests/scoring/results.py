"""Final results for the tests of clubs and prizes."""

from hypothesis import strategies as st

from scoring.ranking import Figures, Standing


def ranked(*ranks):
    """Players 1, 2, 3 and so on, with these ranks."""
    return [Standing(number, rank, Figures(), 1) for number, rank in enumerate(ranks, 1)]


def _ranks(scores, unranked):
    return [sorted(scores).index(score) + 1 for score in sorted(scores)] + [None] * unranked


# The ranks of up to twelve players, with many ties.
results = st.builds(_ranks, st.lists(st.integers(0, 6), max_size=10), st.integers(0, 2))
