"""Every line that a test makes the history write must hold the facts that its action names."""

import msgspec
import pytest

from tournaments.core import history


@pytest.fixture(autouse=True, scope="session")
def _facts_of_the_right_type():
    line = history._line

    def checked(event, table, by, action, facts, reason):
        typed = msgspec.convert(msgspec.to_builtins(facts), action.facts_type)
        assert typed.keys() == facts.keys(), action
        return line(event, table, by, action, facts, reason)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(history, "_line", checked)
        yield
