"""What a published page holds: its adventures, and whether it has free play.

`horrorcraft publish` turns an Edition into files, which the page unpacks in FOLDER.
"""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path

from attrs import asdict, frozen

from engine.adventure.pictures import Picture

FOLDER = "/edition"
_CONTENTS = "contents.json"


@frozen
class Story:
    # As the command line knows it, such as "night-ferry". No two in an edition share one.
    name: str
    # The adventure's own id, or else made from its title. It lasts from edition to edition.
    id: str
    title: str
    # The text of each file, without comments, as `load_texts` takes them.
    files: dict[str, str]
    pictures: dict[str, Picture]
    # Changes whenever the files do.
    digest: str


@frozen
class Edition:
    title: str
    stories: tuple[Story, ...]
    freeplay: bool
    # Changes whenever a story does.
    digest: str


def edition_files(edition: Edition) -> dict[str, bytes]:
    files = {}

    def filed(picture: Picture) -> tuple[str, str]:
        name = sha256(picture.data).hexdigest()
        files[name] = picture.data
        return picture.media_type, name

    stories = [
        asdict(story, recurse=False)
        | {"pictures": {k: filed(p) for k, p in story.pictures.items()}}
        for story in edition.stories
    ]
    contents = asdict(edition, recurse=False) | {"stories": stories}
    return {_CONTENTS: json.dumps(contents).encode(), **files}


@cache
def read_edition(folder: Path = Path(FOLDER)) -> Edition:
    contents = json.loads((folder / _CONTENTS).read_bytes())
    for story in contents["stories"]:
        story["pictures"] = {
            name: Picture(media_type, (folder / file).read_bytes())
            for name, (media_type, file) in story["pictures"].items()
        }
    return Edition(**contents | {"stories": tuple(Story(**each) for each in contents["stories"])})
