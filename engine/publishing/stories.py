"""Makes an edition out of loaded adventures, leaving out what is for the author's eyes."""

import json
from collections.abc import Sequence
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from xml.parsers import expat

from engine.adventure.model import Adventure
from engine.adventure.pictures import BadPicture, Picture, picture_names, read_picture
from engine.adventure.source.files import MAIN_FILE
from engine.adventure.source.positions import without_comments
from engine.core.faults import Fault, FileFault, WrongCall
from engine.core.text import slug
from engine.ui.web.edition import Edition, Story


def edition_of(adventures: Sequence[Adventure], freeplay: bool = False, title: str = "") -> Edition:
    stories: dict[str, Story] = {}
    for adventure in adventures:
        id = adventure.about.id or slug(adventure.title) or digest_of(adventure.title)
        if id in stories:
            raise WrongCall(
                f"'{stories[id].title}' and '{adventure.title}' would share their saved games, as "
                f"both are known as '{id}'; leave one out, or give each its own id in [adventure]"
            )
        name = _name(adventure) or id
        while any(name == story.name for story in stories.values()):
            name += f"-{len(stories) + 1}"
        files = {file: without_comments(text) for file, text in adventure.sources.texts.items()}
        stories[id] = Story(
            name, id, adventure.title, files, _pictures(adventure), digest_of(files)
        )
    title = title or (adventures[0].title if len(adventures) == 1 else "Horrorcraft")
    digest = digest_of([freeplay, *(story.digest for story in stories.values())])
    return Edition(title, tuple(stories.values()), freeplay, digest)


def digest_of(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:16]


def _name(adventure: Adventure) -> str:
    main, folder = adventure.sources.main, adventure.sources.folder
    return slug(folder.resolve().name if folder and main == MAIN_FILE else Path(main).stem)


def _pictures(adventure: Adventure) -> dict[str, Picture]:
    pictures = {}
    if folder := adventure.sources.folder:
        for name in picture_names(adventure):
            try:
                pictures[name] = _uncommented(read_picture(folder, name))
            except BadPicture as error:
                raise FileFault(Fault(f"the picture '{name}' {error}", str(folder))) from None
    return pictures


def _uncommented(picture: Picture) -> Picture:
    """An SVG is cut where its parser says, so its encoding and its CDATA make no difference."""
    if picture.media_type != "image/svg+xml":
        return picture
    parser, data = expat.ParserCreate(), picture.data
    # Where each piece starts, and whether it is kept.
    pieces = [(0, True)]
    parser.DefaultHandler = lambda _: pieces.append((parser.CurrentByteIndex, True))
    parser.CommentHandler = lambda _: pieces.append((parser.CurrentByteIndex, False))
    parser.Parse(data, True)
    spans = pairwise([*pieces, (len(data), True)])
    return picture._replace(data=b"".join(data[a:b] for (a, kept), (b, _) in spans if kept))
