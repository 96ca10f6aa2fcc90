import pytest

from tests.support import controlling, game, named, options, story

LABELS = ["Learn", "Wear", "Faith", "Look", "Roll"]
SCORES = ["strength", "dexterity", "constitution", "intelligence", "perception", "willpower"]
ADA = 'class = "vicar"\nitems = ["coat"]\n' + "".join(f"{score} = 2\n" for score in SCORES)
STORY = (
    '[items.coat]\nname = "Coat"\narmour = "leather"\n[scenes.start]\nchoices = ['
    + ", ".join(f'{{ label = "{label}", text = "{label}!" }}' for label in LABELS)
    + "]"
)


def controller(person):
    played = game(STORY, rules="resolve", ada=ADA)
    seated = controlling(played)
    seated.by_words = person
    return seated


def test_no_two_answers_share_an_id():
    played = controller(person=False).game
    assert options(played)[:5] == [label.lower() for label in LABELS]
    assert {command["id"] for command in played.question["commands"]} == {"/learn", "/wear"}


@pytest.mark.parametrize(("word", "asks"), [("learn", "skill"), ("wear", "armour")])
def test_a_rules_command_is_reached_beside_a_choice_of_its_name(word, asks):
    for person, line in ((True, word), (True, f"/{word}"), (False, f"/{word}")):
        assert controller(person).respond(line)[-1]["kind"] == asks
    assert story(controller(person=False).respond(word)) == [f"{word.title()}!"]
    assert story(controller(person=True).respond(str(LABELS.index(word.title()) + 1)))


def test_a_person_who_types_a_command_does_not_take_the_choice():
    seated = controller(person=True)
    assert seated.option_for("look") is None
    assert not named(seated.respond("look"), "answer")
    assert story(seated.respond("roll")) == ["Roll!"]
    assert story(controller(person=False).respond("look")) == ["Look!"]
