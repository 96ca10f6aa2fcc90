"""Rewrites shorthand as the few core forms, once the whole book is read, and names the choices.

A `draw` learns the scenes that it may call, an `offer` becomes choices that call, and a `then`
becomes a last route of each choice. So nothing that plays or reads a story has to know them.
"""

from collections import Counter
from typing import Any

from engine.adventure.moves import Move
from engine.adventure.schema.reader import Reader
from engine.adventure.steps import Choice, Scene, Step
from engine.core import limits
from engine.core.faults import KeyPath
from engine.core.text import slug
from engine.script.expressions import compile_expression

Pools = dict[str, list[Scene]]
# About what the same choice would count for if it were written out.
_PARTS_IN_A_CHOICE = 3


def link(scenes: dict[str, Scene], reader: Reader) -> None:
    pools: Pools = {}
    for name, scene in scenes.items():
        scene.id = name
        if scene.storylet and scene.storylet.pool:
            pools.setdefault(scene.storylet.pool, []).append(scene)
            _fold_in_once(scene, reader)
    for step in list(reader.every(Step)):
        if step.draw:
            step.pool = tuple(_pool(pools, step.draw, (*step.path, "draw"), reader))
    for scene in scenes.values():
        if scene.offer:
            _add_offers(scene, pools, reader)
    by_owner = _by_owner(reader)
    for scene in scenes.values():
        for choice in by_owner.get(scene.path, ()) if scene.then else ():
            if not choice.always_leads_on():
                reader.spend(len(scene.then), (*scene.path, "then"))
                choice.goto += scene.then
    named: list[Choice] = []
    outermost = [scene.path for scene in scenes.values()] + [x for x in by_owner if len(x) == 2]
    for path in filter(by_owner.__contains__, dict.fromkeys(outermost)):
        _name(path, ".".join(map(str, path[path[0] == "scenes" :])), by_owner, named, reader)
    for move in (move for move in reader.every(Move) if move.path in by_owner):
        _name(move.path, f"monsters.{move.path[1]}.{move.id}", by_owner, named, reader)
    # From now on they are listed as they are written, each before its inner ones.
    reader.made[Choice] = named


def _fold_in_once(scene: Scene, reader: Reader) -> None:
    storylet = scene.storylet
    if storylet and storylet.once and not (storylet.when and storylet.when.errors):
        also = f" and ({storylet.when.source})" if storylet.when else ""
        storylet.when = compile_expression(f"not visited({scene.id!r}){also}", reader.scope)
        storylet.when.sites.append((*storylet.path, "if" if also else "once"))
        for error in storylet.when.errors:
            message = f"with the test that 'once' adds, {error}"
            reader.fault(storylet.when.sites[-1], message, error.code)


def _pool(pools: Pools, name: str, path: KeyPath, reader: Reader) -> list[Scene]:
    if name not in pools:
        cure = f'; give one storylet = {{ pool = "{name}" }}'
        hint = reader.scope.did_you_mean(name, pools) or cure
        reader.fault(path, f"the pool '{name}' has no scenes{hint}", "unknown-pool")
    reader.spend(len(pools.get(name, ())), path)
    return pools.get(name, [])


def _add_offers(scene: Scene, pools: Pools, reader: Reader) -> None:
    path, offers = (*scene.path, "offer"), []
    for each in (pool := _pool(pools, scene.offer, path, reader)):
        if (storylet := each.storylet) and storylet.label:
            keys: dict[str, Any] = {"label": storylet.label, "when": storylet.when, "call": each.id}
            offers.append(Choice(id=each.id, path=(*path, each.id), **keys))
    if pool and not offers:
        message = f"no storylet in the pool '{scene.offer}' has a 'label', so none can be offered"
        reader.fault(path, message, "unknown-pool")
    if offers and len(scene.choices) + len(offers) > limits.CHOICES:
        message = f"with what it offers, the scene is over the limit of {limits.CHOICES:,} choices"
        reader.fault(path, message, "limit")
    reader.spend(_PARTS_IN_A_CHOICE * len(offers), path)
    scene.choices += tuple(offers)
    reader.made.setdefault(Choice, []).extend(offers)


def _by_owner(reader: Reader) -> dict[KeyPath, list[Choice]]:
    """The choices under each choice or move, and the rest under their scene, trigger or item."""
    paths, by_owner = (
        {step.path for kind in (Choice, Move) for step in reader.every(kind)},
        dict[KeyPath, list[Choice]](),
    )
    for choice in reader.every(Choice):
        path = choice.path
        outer = (path[:length] for length in range(len(path) - 2, 3, -1) if path[:length] in paths)
        by_owner.setdefault(next(outer, path[:2]), []).append(choice)
    return by_owner


def _name(
    owner: KeyPath,
    prefix: str,
    by_owner: dict[KeyPath, list[Choice]],
    named: list[Choice],
    reader: Reader,
) -> None:
    taken, repeats = dict[str, Choice](), Counter[str]()
    for choice in by_owner[owner]:
        if choice.id and taken.setdefault(choice.id, choice) is not choice:
            reader.twice((*choice.path, "id"), (*taken[choice.id].path, "id"), choice.id)
    for choice in by_owner[owner]:
        if not choice.id:
            stem = slug(choice.label.source if choice.label else "") or "choice"
            choice.id = stem = f"choice-{stem}" if stem.isdigit() else stem
            while taken.setdefault(choice.id, choice) is not choice:
                repeats[stem] += 1
                choice.id = f"{stem}-{repeats[stem] + 1}"
            choice.named = False
        choice.full_id = f"{prefix}.{choice.id}"
        named.append(choice)
        if choice.path in by_owner:
            _name(choice.path, choice.full_id, by_owner, named, reader)
