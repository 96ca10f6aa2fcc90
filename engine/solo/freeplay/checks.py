"""The `try` and `investigate` moves: any skill, against a target or an opponent, odds first.

The typed line becomes the table that an author would write for a check, and the adventure's own
reader reads it. So the rules see an ordinary check, and their faults become refusals.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import dropwhile

from attrs import Factory, define, evolve

from engine.adventure.schema.reading import read_table
from engine.adventure.skills import meant_skill
from engine.core.text import capital, percent, slug
from engine.kit import AboutMember, Check, Member, Odds, Option, Play, Refused, event
from engine.solo.freeplay import moves, secret
from engine.solo.freeplay.board import TryEnded, sentence
from engine.solo.freeplay.scenes import time_passes
from engine.story.contract.requests import CheckOdds, MakeCheck

_USAGE = "Type it like 'try stealth 2', or 'try athletics vs 4 +1 to outrun the dog'."
_SKILL_WORDS = 3
_OPPOSED = "against"
# Given the chance of a try, says what hangs on it.
Stakes = Callable[[float], str]


# Words that follow "tries" in a sentence, and start no skill.
DEED_OPENINGS = ("to", "the", "a", "an", "my")


@event
class Tried(AboutMember):
    """What is attempted, and its chance. The roll comes next."""

    # Such as "to force the door", or nothing.
    deed: str
    roll: str
    odds: float

    def sentence(self, name: str) -> str:
        terms = f"{self.roll} ({percent(self.odds)})."
        if not self.deed:
            return f"{name} tries {terms}"
        joint = " " if self.deed.partition(" ")[0] in DEED_OPENINGS else ": "
        return f"{name} tries{joint}{sentence(self.deed)} {terms}"


@define
class Try:
    skill: str = ""
    target: int | None = None
    # The opponent's strength, in the system's own measure.
    against: int | None = None
    bonus: int = 0
    tags: list[str] = Factory(list)
    deed: str = ""

    def at(self, target: int) -> "Try":
        return evolve(self, target=target, against=None)


def read_terms(line: str, targets: Mapping[str, int]) -> Try:
    """SKILL, then N or `vs N`, `+N` and `#TAG` in any order, then what is being done."""
    terms, skill, words = Try(), list[str](), line.split()
    while words and words[0] not in DEED_OPENINGS:
        word, settled = words[0].lower().rstrip(":,"), terms != Try()
        aimed = terms.target is not None or terms.against is not None
        following = words[1].lower().rstrip(":,") if words[1:] else ""
        if word in ("vs", "vs.", _OPPOSED) and not aimed:
            terms.against = moves.number(following or "?", 0)
            del words[0]
        elif f"{word}-{following}" in targets and not aimed:
            terms.target = targets[f"{word}-{following}"]
            del words[0]
        elif (word.isdecimal() or word in targets) and not aimed:
            terms.target = targets.get(word) or moves.number(word)
        elif re.fullmatch(r"[+-]\d+", word):
            terms.bonus += moves.number(word, -moves.MOST)
        elif word.startswith("#") and slug(word):
            terms.tags.append(slug(word))
        elif settled:
            break
        else:
            skill.append(word)
        if words.pop(0).endswith(":"):
            break
    if len(skill) > _SKILL_WORDS:
        raise Refused(f"{_USAGE} Story starts with a capital letter.")
    return evolve(terms, skill="-".join(skill), deed=moves.short(" ".join(words)))


def _check(play: Play, terms: Try) -> Check:
    """The check as an author would write it, read as an author's is."""
    # A tag is typed as one word, but a flaw or a wound may have it as several.
    tags = dict.fromkeys(tag.replace("-", joint) for tag in terms.tags for joint in "-_ ")
    aim = {"target": terms.target or 0} if terms.against is None else {_OPPOSED: terms.against}
    bonus = {"bonus": terms.bonus} if terms.bonus else {}
    table = moves.system_of(play).check(terms.skill, list(tags)) | aim | bonus
    reader = play.adventure.reader.another()
    check = read_table(reader, Check, table, ("try",))
    if reader.problems:
        raise Refused(f"{capital(reader.problems[0].message).rstrip('.')}.".replace("?.", "?"))
    return check


def _odds(play: Play, terms: Try, member: Member) -> Odds:
    rival = moves.system_of(play).rival
    if terms.against is None or rival is None:
        return play.request(CheckOdds(_check(play, terms), member, False))
    targets = rival.targets(terms.against).items()
    each = [(_odds(play, terms.at(target), member), share) for target, share in targets]
    ours = re.sub(r", needs .*", "", each[0][0].roll)
    chance = min(sum(odds.chance * share for odds, share in each), 1.0)
    return Odds(chance, f"{ours}, against {rival.dice(terms.against)}")


def _party_skills(play: Play) -> list[str]:
    skills = moves.system_of(play).skills
    return list(dict.fromkeys(s for member in play.state.able for s in skills(member)))


def _ask_skill(play: Play) -> str:
    options = [Option(skill, capital(skill.replace("-", " "))) for skill in _party_skills(play)]
    if moves.system_of(play).any_skill:
        typed = moves.choose_or_type(play, "With which skill? Pick, or type any.", options)
        return slug(moves.short(typed))
    return moves.choose(play, "With what?", options).id


def _option(id: str, text: str, odds: Odds, stakes: Stakes) -> Option:
    return Option(id, text, odds=odds, stakes=stakes(odds.chance))


def _ask_aim(play: Play, terms: Try, member: Member, stakes: Stakes) -> Try:
    system = moves.system_of(play)

    def pick(text: str, aims: Mapping[str, Try], *more: Option) -> Try | None:
        options = [
            _option(name, capital(name.replace("-", " ")), _odds(play, aim, member), stakes)
            for name, aim in aims.items()
        ]
        return aims.get(moves.choose(play, text, [*options, *more]).id)

    targets = {name: terms.at(n) for name, n in system.targets.items()}
    rivals = {name: evolve(terms, against=n) for name, n in system.opponents.items()}
    opposed = [Option(_OPPOSED, "Against an opponent")] if rivals else []
    return pick("How hard is it?", targets, *opposed) or pick("How good are they?", rivals) or terms


def _commit(play: Play, terms: Try, able: Sequence[Member], stakes: Stakes) -> Member:
    """Who rolls. The player sees the odds, and may still back out."""
    options = [_option(one.id, one.name, _odds(play, terms, one), stakes) for one in able]
    if len(able) == 1:
        options[0].id, options[0].text = "roll", "Roll"
    picked = moves.choose(play, "Will you risk it?" if len(able) == 1 else "Who tries it?", options)
    return able[options.index(picked)]


def _by_name(play: Play, line: str, able: Sequence[Member]) -> tuple[str, Sequence[Member]]:
    """In "nora stealth 2" the name says who tries. Gives the rest of the line, and who may."""
    # A word of a name that could start a skill or a deed is read as that.
    taken = {*DEED_OPENINGS, *(slug(skill).partition("-")[0] for skill in _party_skills(play))}
    names = {m.id: {m.id, *map(slug, m.name.split())} - taken for m in play.state.members}
    words = line.split()
    named = [id for id in names if words and words[0][0].isalpha() and slug(words[0]) in names[id]]
    if not named:
        return line, able
    if not (among := [member for member in able if member.id in named]):
        raise Refused(f"{play.state.cast[named[0]].name} cannot try anything now.")
    rest = dropwhile(lambda word: any(slug(word) in names[id] for id in named), words)
    return " ".join(rest), among


def roll_try(
    play: Play, line: str, able: Sequence[Member], stakes: Stakes = lambda chance: ""
) -> tuple[Member, bool, float]:
    """Who tried, whether they succeeded, and what their chance was."""
    system = moves.system_of(play)
    line, able = _by_name(play, line, able)
    terms = read_terms(line, system.targets)
    if terms.against is not None and not system.opponents:
        raise Refused("These rules have no opposed rolls. Name a target instead.")
    if not line:
        deed = moves.short(moves.write(play, "What do you try? Finish the sentence: I try to…"))
        terms.deed = f"to {deed.removeprefix('to ')}"
    typed = terms.skill or _ask_skill(play)
    terms.skill = meant_skill(typed, _party_skills(play), play.adventure.rules.skills)
    _check(play, terms.at(1))
    # Either way, the last thing that the player picks has the odds beside it.
    if terms.target is None and terms.against is None:
        member = moves.one_of(play, "Who tries it?", able)
        terms = _ask_aim(play, terms, member, stakes)
    else:
        member = _commit(play, terms, able, stakes)
    play.state.actor = member.id
    odds = _odds(play, terms, member)
    # The roll itself will give the reasons for its dice.
    roll = re.sub(r" \(.*\)", "", odds.roll).partition("; ")[0]
    play.emit(Tried(member.id, terms.deed, roll, odds.chance))
    if terms.against is not None and system.rival:
        terms = terms.at(system.rival.roll(play, terms.against))
    outcome = play.request(MakeCheck(_check(play, terms), member, False))
    return member, outcome in ("success", "critical"), odds.chance


def attempt(play: Play, line: str) -> None:
    member, succeeded, _ = roll_try(play, line, play.state.able)
    play.emit(TryEnded(member, succeeded, for_clue=False))
    time_passes(play)


def investigate(play: Play, line: str) -> None:
    """A try for the scene's clue."""
    if secret.secret_of(play) and (reason := secret.why_no_clue(play)):
        raise Refused(reason)
    # "investigate the well" names a place, where "try the well" would name a deed.
    if line.partition(" ")[0] in DEED_OPENINGS[1:]:
        line = f"to investigate {line}"
    stakes = "a clue, which has a price if you fail"
    member, succeeded, _ = roll_try(play, line, play.state.able, lambda chance: stakes)
    secret.deal(play)
    if succeeded:
        secret.earn_clue(play)
    play.emit(TryEnded(member, succeeded, for_clue=True))
    time_passes(play)
