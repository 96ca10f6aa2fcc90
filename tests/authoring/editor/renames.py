"""python -m tests.authoring.editor.renames [MOST]: renames the bundled adventures' names in turn."""

import random
import sys
from functools import lru_cache

from engine import start_game
from engine.adventure.source.files import MAIN_FILE, Sources
from engine.authoring.editor.names import TAGS
from engine.authoring.editor.renaming import renamable
from engine.authoring.verdict import check_sources
from engine.core.faults import Refused
from engine.session.shelf import bundled, find_adventure, load_texts
from tests.authoring.editor.desks import opened, renamed
from tests.support import random_answer


def every_name(index):
    sites = (x for x in index.sites() if x.mention.defines and x.file in index.draft.files)
    names = dict.fromkeys(index.meaning(site.mention) for site in sites)
    return [name for name in names if name[:-1] != TAGS]


@lru_cache(maxsize=8)
def played(adventure, seed, answers):
    """All that does not depend on an id. A seed deals secrets and shuffles text by their names."""
    case = {name: [*x.values][seed % len(x.values)] for name, x in adventure.book.secrets.items()}
    game, chance, seen = start_game(adventure, seed=seed, secrets=case), random.Random(seed), []
    while game.question and len(seen) < answers:
        options = [(x["text"], x.get("odds")) for x in game.question["options"]]
        answer = random_answer(game, chance)
        try:
            events = game.answer(answer)
        except Refused:
            events = game.answer(adventure.book.vars[game.asked.source.into].values[0])
        seen.append((options, [(x["event"], x.get("faces")) for x in events]))
    return seen


def vet_rename(index, name, word, games=2, answers=60):
    texts = renamed(index, name, word)
    assert any(word in text for text in texts.values())
    assert not check_sources(Sources(dict(texts), index.draft.main.parent)).findings, name
    after = load_texts(texts)
    for seed in range(games):
        assert played(after, seed, answers) == played(index.draft.model, seed, answers), name


def main(most):
    for adventure in bundled():
        path = find_adventure(adventure)
        index, _ = opened(path / MAIN_FILE if path.is_dir() else path)
        names, done = every_name(index), 0
        random.Random(0).shuffle(names)
        for name in names[:most]:
            try:
                vet_rename(index, renamable(index, index.definition(name).mention), "zoë")
                done += 1
            except Refused as refusal:
                print(f"  {name}: {refusal}")
        print(f"{adventure}: {done} renamed, of {len(names[:most])} tried and {len(names)} in all")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else None)
