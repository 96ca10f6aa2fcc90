"""Links, shown as their text."""

import re

_LINK = re.compile(
    r"!?\[\[(?P<note>[^\[\]]++)\]\]|!?\[(?P<text>[^\[\]]*+)\]\((?:[^()\[]|\([^()\[]*+\))*+\)"
)
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


def unlinked(text: str) -> str:
    def shown(link: re.Match[str]) -> str:
        return link["note"].rpartition("|")[2] if link["note"] else link["text"]

    return _LINK.sub(shown, _BREAK.sub(" ", text))
