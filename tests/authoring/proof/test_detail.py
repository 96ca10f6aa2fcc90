"""What a search is not sent to look for."""

from engine.authoring.proof.budget import Budget
from engine.authoring.proof.findings import Proof
from engine.authoring.proof.prove import _Prover
from engine.authoring.proof.story import Story
from engine.session.shelf import load_texts
from tests.authoring.proof.searching import END
from tests.support import source


def test_a_value_that_only_the_bits_can_spell_is_no_trap_to_search_for():
    body = f"""
[vars]
lost = {{ start = 1, min = 1, max = 6, name = "Lost" }}
[triggers.all-lost]
on = "stat_changed"
if = "lost == 6"
text = "That is all of them."
[scenes.start]
choices = [{{ label = "Wait", do = "lost += 1", goto = "hall" }}]
[scenes.hall]
choices = [{{ label = "Back", goto = "start" }}, {{ label = "Out", goto = "end" }}]
{END}"""
    story, budget = load_texts({"adventure.toml": source(body)}), Budget(600)
    detail = _Prover(Story(story, budget), budget, Proof(story)).detail
    assert any(slot.name == "lost" and levels for slot, levels in detail.code.levels.items())
    assert detail.outside() == {}
