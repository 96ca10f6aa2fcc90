import pytest

from engine.rules.catalogue import CATALOGUE
from tests.support import PAIRINGS, faults


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (["fathach", "injury-deck"], "Fathach has no wounds"),
        (["horrorcraft", "resolve"], "both rule systems"),
        (["resolve", "injury-deck", "blood-loss"], "both wound modules"),
        ("blood-loss", "only a wound module"),
        (["resolve", "resolve"], "named twice"),
        ([], "no rule system"),
        ("os", "no rules called 'os'"),
        ("injury_deck", "did you mean 'injury-deck'"),
    ],
)
def test_rules_that_make_no_sense_are_refused(rules, message):
    [fault] = faults("", rules=rules)
    assert (message in fault.message, fault.line) == (True, 4)


def test_every_bundled_module_is_in_the_conformance_suite():
    modules = {module.name: module for module in CATALOGUE.modules()}
    assert {name for name, module in modules.items() if module.role != "extra"} == {
        name for rules in PAIRINGS for name in rules
    }
