import shutil
import struct
import zlib
from base64 import b64decode

import html5lib
import pytest

from engine import FileFault, load_adventure, resume_game, start_game
from engine.adventure.pictures import BadPicture, read_picture
from engine.core import limits
from engine.session.journals import journal
from engine.session.origins import find_pictures
from engine.session.profile.settings import Settings
from tests.browser import in_browser
from tests.support import horrorcraft, source, story


def chunk(body):
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))


def svg(inside="", before=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink"'
    return f'{before}<svg {spaces} width="2" height="1">{inside}</svg>'.encode()


# Each is two pixels wide. The JPEG is only the marks of one.
PNG = b"\x89PNG\r\n\x1a\n" + b"".join(
    map(chunk, [b"IHDR\0\0\0\2\0\0\0\1\x08\0\0\0\0", b"IDAT" + zlib.compress(bytes(3)), b"IEND"])
)
WEBP = b64decode("UklGRjAAAABXRUJQVlA4ICQAAABwAQCdASoCAAEAAUAmJYwCdAFAAAD+9j/d0n6n+i4NkimuwAA=")
JPEG = b"\xff\xd8\xff\xe0JFIF\xff\xda scan \xff\xd9"
PLAN = """
[scenes.start]
text = [{ image = 'NAME', text = 'A "plan" <b>', tags = ["gore"] }]
choices = [{ label = "Again", goto = "start" }]
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "story").mkdir()
    return tmp_path / "story"


def written(folder, data=PNG, name="plan.png"):
    (folder / "plan.png").write_bytes(data)
    (folder / "adventure.toml").write_text(source(PLAN.replace("NAME", name)), "utf-8")
    return folder


def refusal(folder):
    with pytest.raises(FileFault) as caught:
        load_adventure(folder)
    (fault,) = caught.value.faults
    assert "image" in (folder / "adventure.toml").read_text("utf-8").split("\n")[fault.line - 1]
    return fault.message


def images(html):
    return html5lib.parse(html, namespaceHTMLElements=False).findall(".//img")


def illustrated(history):
    return journal(history, "html", lambda: find_pictures(history))


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (PNG, "png"),
        (JPEG + b"a phone's film", "jpeg"),
        (WEBP, "webp"),
        (svg(), "svg+xml"),
        (svg().decode().encode("utf-16"), "svg+xml"),
        (svg(before='<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">'), "svg+xml"),
        (svg('<use x:href="#a" style="fill: url( \'#b\')"/><text>url(a)</text>'), "svg+xml"),
        (svg('<image href="data:image/png;base64,AAAA"/>'), "svg+xml"),
    ],
)
def test_a_picture_is_known_by_what_it_holds(folder, data, kind):
    assert read_picture(written(folder, data), "plan.png") == (f"image/{kind}", data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "an empty file"),
        (b"GIF89a", "not a PNG, JPEG, WebP or SVG"),
        *((whole[:-3], "cut short") for whole in (PNG, JPEG, WEBP)),
        pytest.param(PNG + bytes(limits.PICTURE_BYTES), "size limit of 4 MB", id="large"),
        (b"<html></html>", "must start with <svg xmlns"),
        (svg("<g>"), "mismatched tag: line 1"),
        (svg(before='<?xml version="1.0" encoding="odd"?>'), "not a sound SVG"),
        (svg("\n<script>a()</script>"), "a <script> element at its line 2"),
        (svg("<foreignObject/>"), "<foreignObject>"),
        (svg('<iframe xmlns="http://www.w3.org/1999/xhtml"/>'), "<iframe>"),
        (svg('<g onload="a()"/>'), "the handler 'onload'"),
        (svg('<a x:href="javascript:a()"/>'), "outside it"),
        (svg('<image href="other.png"/>'), "outside it ('other.png')"),
        (svg('<use href="data:image/svg+xml,a"/>'), "outside it"),
        (svg('<set attributeName="x:href" to="a"/>'), "an animation of 'href'"),
        (svg('<g fill="URL(a.svg#b)"/>'), "outside it"),
        (svg('<g style="fill: u\\72 l(a)"/>'), "outside it"),
        (svg('<style>@im<!-- -->port "a.css";</style>'), "outside it"),
        (svg('<style>@im<g>x</g>port "a.css";</style>'), "a <g> element"),
        (svg(before='<?xml-stylesheet href="a.css"?>'), "style sheet"),
        (svg("&a;", '<!DOCTYPE svg [<!ENTITY a "b">]>'), "entities"),
        (svg("&a;", '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "a.dtd">'), "entities"),
        (svg(before='<!DOCTYPE svg SYSTEM "a.dtd">'), "a DTD of its own"),
    ],
)
def test_a_wrong_file_is_an_error_at_its_line(folder, data, cause):
    assert cause in refusal(written(folder, data))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Plan.pgn", "is not in the adventure's folder; did you mean 'plan.png'?"),
        ("../mine.png", "outside the adventure's folder"),
        ("..\\mine.png", "outside the adventure's folder"),
        ("/mine.png", "outside the adventure's folder"),
        ("C:mine.png", "outside the adventure's folder"),
        ("link.png", "a link to somewhere outside"),
        (".", "a folder"),
        # Newer Pythons say only that it is not there.
        ("a" * 300, "aaa' is not "),
    ],
)
def test_a_picture_lies_in_the_folder(folder, name, cause):
    (folder.parent / "mine.png").write_bytes(PNG)
    (folder / "link.png").symlink_to(folder.parent / "mine.png")
    assert cause in refusal(written(folder, name=name))


def test_a_name_may_be_spelt_as_another_system_does(folder):
    (folder / "art").mkdir()
    (folder / "art" / "cafe\u0301.png").write_bytes(PNG)
    assert read_picture(folder, ".\\art\\café.png").data == PNG
    with pytest.raises(BadPicture, match="usable"):
        read_picture(folder, "a\0")


def test_all_the_pictures_together_are_limited(folder, monkeypatch):
    monkeypatch.setattr(limits, "ALL_PICTURES_BYTES", len(PNG) - 1)
    assert "together" in refusal(written(folder))


@pytest.mark.parametrize("data", [PNG, WEBP, svg()], ids=["png", "webp", "svg"])
def test_a_browser_shows_the_picture_in_a_replayed_journal(folder, tmp_path, data):
    save, page = tmp_path / "s.toml", tmp_path / "game.html"
    assert 'A "plan" <b>' in horrorcraft("play", written(folder, data), "--save", save).stdout
    horrorcraft("replay", save, "-o", page)
    shutil.rmtree(folder)
    script = "return [...document.images].map(one => [one.naturalWidth, one.alt])"
    assert in_browser(page, script) == [[2, 'A "plan" <b>']]


def test_export_has_the_picture_whether_or_not_the_game_was_saved(folder, tmp_path):
    first, second = tmp_path / "first.html", tmp_path / "second.html"
    lines = [f"export html {first}", "save later"]
    horrorcraft("play", written(folder), "--no-save", answers=lines)
    horrorcraft("resume", "later", answers=[f"export html {second}"])
    for page in (first, second):
        assert (
            images(page.read_text("utf-8"))[0].get("src")
            == read_picture(folder, "plan.png").address
        )


@pytest.fixture
def played(folder, tmp_path):
    game = start_game(load_adventure(written(folder)), seed=1)
    game.save(tmp_path / "s.toml")
    assert len(images(illustrated(game.history))) == 1
    return game


@pytest.mark.parametrize("data", [None, svg("<script/>")])
def test_a_save_opens_without_its_picture_and_shows_the_text(played, folder, tmp_path, data):
    (folder / "plan.png").write_bytes(data) if data else shutil.rmtree(folder)
    resumed = resume_game(tmp_path / "s.toml")
    assert story(resumed.answer("again")) == ['A "plan" <b>']
    assert not images(html := illustrated(resumed.history))
    assert "<p>A &#34;plan&#34; &lt;b&gt;</p>" in html


def test_a_veiled_passage_shows_no_picture(played):
    assert not images(illustrated(Settings(veil=("gore",)).watched(played.history)))


@pytest.mark.parametrize("name", ["mine.png", "../mine.png", "FOLDER/mine.png"])
def test_a_save_can_ask_only_for_the_pictures_that_the_adventure_names(played, folder, name):
    for place in (folder, folder.parent):
        (place / "mine.png").write_bytes(PNG)
    for event in played.history.events():
        event |= {"image": name.replace("FOLDER", str(folder)), "picture": "mine.png"}
    assert not images(illustrated(played.history))


def test_a_save_cannot_name_a_folder_of_its_own(played, folder, home):
    (home / "mine.toml").write_text(f"folder = '{folder}'\npictures = ['plan.png']")
    played.history.origin = "../mine"
    assert not images(illustrated(played.history))


def test_a_bundled_adventures_pictures_are_found_on_any_machine(played, folder, monkeypatch):
    played.history.origin = "0" * 16
    monkeypatch.setattr("engine.session.origins.bundled", lambda: {"test": folder})
    assert len(images(illustrated(played.history))) == 1


def test_a_picture_that_keeps_coming_is_in_the_end_only_told(played, monkeypatch):
    monkeypatch.setattr(limits, "REPEATED_PICTURES_BYTES", 2 * len(PNG))
    for _ in range(5):
        played.answer("again")
    assert len(images(illustrated(played.history))) == 3
