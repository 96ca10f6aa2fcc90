"""A party of two or more, and one encounter with the monsters that a test writes."""

from textwrap import dedent

from tests.support import game, named

GOBLIN = """
[monsters.goblin]
name = "Goblin"
consequences = [
  { id = "light", text = "The light fails", cost = 1, tags = ["light"], do = ["log = log * 10 + 1"] },
  { id = "hurt", text = "Someone is hurt", cost = 2, tags = ["hurt"], do = ["log = log * 10 + 2"] },
]
"""
OUTCOMES = 'talk.goto = "talked"\navoided.goto = "slipped"\nspared.goto = "spared"\n'
HOSTILE, WARY, CURIOUS = "1 1 ", "3 3 ", "4 4 "


def body(encounter=OUTCOMES, more="", monsters='["goblin"]', start="", goblin=GOBLIN):
    endings = ("won", "talked", "slipped", "spared", "lost")
    return "\n".join(
        [
            '[characters.bo]\nname = "Bo"\n[characters.cy]\nname = "Cy"',
            "[vars]\nlog = 0\nready = false",
            goblin,
            dedent(more),
            f"[scenes.start]\n{start}",
            f'[scenes.start.encounter]\nmonsters = {monsters}\nvictory.goto = "won"',
            dedent(encounter),
            *(f'[scenes.{name}]\nending = "survival"' for name in endings),
        ]
    )


def meeting(dice="", party='["ada", "bo"]', ada="", about="", seed=1, **parts):
    keys = {"rules": "fathach", "party": party, "ada": ada, "about": about}
    return game(body(**parts), dice, seed, **keys)


def spending(successes, **keys):
    """At the spending screen, after Ada and Bo have rolled their four dice."""
    played = meeting(HOSTILE + "5 " * successes + "1 " * (4 - successes), **keys)
    answer(played, "body", "body")
    return played


def answer(played, *answers):
    return [event for each in answers for event in played.answer(each)]


def came_true(played):
    return [event["consequence"] for event in named(played.events, "consequence_came_true")]


def detail(played, option):
    return next(each["detail"] for each in played.question["options"] if each["id"] == option)


def priced(played):
    return named(played.events, "fight_priced")[-1]
