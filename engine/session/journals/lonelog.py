"""A journal in Lonelog, the solo players' notation: play in code fences, prose between them."""

import json
import re

from engine.core.events import Record
from engine.session.journals.entries import entries, facts, flat
from engine.session.journals.markdown import escaped, paragraph
from engine.session.saves.history import History

_KEYS = {"Rules": "ruleset", "Party": "pcs", "Content warnings": "content_warnings"}
# The tag for each of free play's lists, and how it ends for what goes on and what comes off.
_TAGS = {
    "thread": ("Thread", "|Open", "|Closed"),
    "person": ("N", "", "|gone"),
    "clock": ("Clock", "", "|stopped"),
}
_NOT_IN_YAML = re.compile("[\ufeff\ufffe\uffff]")


def write(history: History) -> str:
    blocks = [_front_matter(history), f"# {escaped(history.title)}"]
    fenced: list[str] = []
    for entry in entries(history):
        if entry["event"] == "scene_entered":
            untitled = "" if entry["scene"] == history.state.get("ending") else entry["scene"]
            title = escaped(entry["text"]) or escaped(untitled)
            prose = f"### S{entry['number']}" + (f" *{title}*" if title else "")
        elif entry["event"] == "narration":
            prose = paragraph(entry)
        else:
            fenced += map(flat, _notation(entry))
            continue
        blocks += [_fence(fenced), prose]
        fenced = []
    return "\n\n".join(filter(None, [*blocks, _fence(fenced)])) + "\n"


def _front_matter(history: History) -> str:
    lines = [f"title: {_quoted(history.title)}"]
    for name, fact in facts(history).items():
        value = fact if name == "Seed" else _quoted(fact)
        lines.append(f"{_KEYS.get(name, name.lower())}: {value}")
    return "\n".join(["---", *lines, "---"])


def _quoted(text: str) -> str:
    """A JSON string is a YAML string too."""
    quoted = json.dumps(flat(text), ensure_ascii=False)
    return _NOT_IN_YAML.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)


def _fence(lines: list[str]) -> str:
    if not lines:
        return ""
    # Longer than any run inside, so that not even a careless reader ends it early.
    longest = max((len(run) for line in lines for run in re.findall("`+", line)), default=0)
    fence = "`" * max(3, longest + 1)
    return "\n".join([fence, *lines, fence])


def _notation(entry: Record) -> list[str]:
    text = entry["text"]
    match entry["event"]:
        case "answer":
            stakes = [f"(stakes: {entry['stakes']})"] if entry["stakes"] else []
            return [f"@ {entry['asked']} {text}", *stakes]
        case "dice_rolled":
            faces = entry["faces"]
            result = f" -> {entry['result']}" if entry.get("result") else ""
            return [f"d: {entry['purpose']} {len(faces)}d{entry['sides']}={faces}{result}"]
        case "check_made":
            return [f"-> {text}"]
        case "note":
            return [f"(note: {text})"]
        case "oracle" if "question" in entry and "answer" in entry:
            odds = f" ({entry['likelihood']})" if entry.get("likelihood") else ""
            return [f"? {entry['question']}{odds}", f"-> {entry['answer']}"]
        case "tried":
            return [f"@ {text}"]
        case "clock_moved" if {"name", "filled", "size"} <= entry.keys():
            return [f"[Clock:{_in_tag(entry['name'])} {entry['filled']}/{entry['size']}]"]
        case "listed" if "name" in entry and entry.get("kind") in _TAGS:
            tag, opened, closed = _TAGS[entry["kind"]]
            return [f"[{tag}:{_in_tag(entry['name'])}{opened if entry.get('open') else closed}]"]
        case "person_noted":
            news = entry.get("note") or entry.get("disposition", "")
            return [f"[N:{_in_tag(entry['name'])}|{_in_tag(news)}]"]
        case "side_roll" if {"notation", "faces", "total"} <= entry.keys():
            return [f"d: {entry['notation']}={entry['faces']} -> {entry['total']}"]
        case "side_table" | "table_rolled" if "table" in entry:
            return [f"tbl: {entry['table']} -> {entry.get('result', '')}"]
    return [f"=> {text}"] if text else []


def _in_tag(name: str) -> str:
    return name.translate(str.maketrans("[]|", "()/"))
