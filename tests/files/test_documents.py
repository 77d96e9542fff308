import json
import os
import warnings

import pytest

from cardlab import BadFile, CardlabWarning
from cardlab.basics.errors import warn
from cardlab.files import reading as files
from cardlab.files.reading import read_document, read_text
from cardlab.files.writing import replacing, write_text


@pytest.fixture
def saved(tmp_path):
    def save(content, name="study.yaml"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.mark.filterwarnings("ignore:.*Windows-1252")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-32", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_give_the_same_text(saved, encoding, end):
    assert read_text(saved(f"café{end}“5 €”{end}".encode(encoding))) == "café\n“5 €”\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04abc", "not a text file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        ("a: é".encode("utf-16-le"), "UTF-16 without its byte-order mark"),
        ("a: é".encode("utf-16-be"), "UTF-16 without its byte-order mark"),
        ("name\ncrème\n".encode("mac-roman"), "neither UTF-8 nor Windows-1252"),
        (b"x" * (files.MAX_BYTES + 1), "20 MB"),
    ],
    ids=["workbook", "picture", "UTF-16 LE", "UTF-16 BE", "no such letter", "large"],
)
def test_what_is_not_text_is_refused(saved, content, cause):
    with pytest.raises(BadFile, match=cause):
        read_text(saved(content))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("text", ["", "a", "é", "{}", "ÄÖÜ;ß\n", "a\u200b,b\n", "# coding: cp1252\né", "👨‍👩‍👧 ±×÷ 猫"])
def test_utf_8_is_read_exactly_however_little_it_looks_like_prose(saved, text):
    for content in (text, json.dumps([text] * 99, ensure_ascii=False)):
        assert read_text(saved(content)) == read_text(saved(content.encode("utf-8-sig"))) == content


@pytest.mark.parametrize(
    ("content", "letter"), [("name\ncafé\n".encode("mac-roman"), "Ž"), ("é é é".encode()[:-1], "Ã")], ids=["Mac", "cut"]
)
def test_what_is_not_utf_is_read_with_a_warning_that_shows_a_letter(saved, content, letter):
    with pytest.warns(CardlabWarning, match=f"study.yaml .* Windows-1252.* '{letter}'"):
        assert letter in read_text(saved(content))


@pytest.mark.parametrize(("encoding", "name"), [("mac-roman", "Zoë Müller"), ("cp1250", "Łukasz Dvořák")])
@pytest.mark.parametrize("padding", ["", "\n"], ids=["one length", "the other"])
def test_a_sheet_in_another_code_page_is_never_taken_for_utf_16(saved, encoding, name, padding):
    content = f"winner,turns\n{name},12\n{padding}".encode(encoding)
    with pytest.warns(CardlabWarning, match="Windows-1252"):
        assert read_text(saved(content, f"{len(content)}.csv")) == content.decode("cp1252")


def test_a_warning_comes_once_and_shows_no_code():
    with warnings.catch_warnings(record=True, action="default") as caught:
        warn("Mind this.")
        warn("Mind this.")
    [only] = caught
    shown = warnings.formatwarning(only.message, only.category, only.filename, only.lineno)
    assert shown == "cardlab:0: CardlabWarning: Mind this.\n"


def test_what_is_not_a_file_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    cases = {
        tmp_path: "folder",
        tmp_path / "no": "no file",
        tmp_path / "pipe": "ordinary",
        7: "name of a file",
    }
    for path, cause in cases.items():
        with pytest.raises(BadFile, match=cause):
            read_text(path)


def test_yaml_values_stay_strings_and_keys_stay_as_typed(saved):
    text = "Top Color: +2\nmax-moves: [no, 010, ~, 'null']\nColorado:\nbase: &b {x: 1}\nmore: {<<: *b, y: 2}"
    assert read_document(saved(text)) == {
        "Top Color": "+2",
        "max-moves": ["no", "010", None, "null"],
        "Colorado": None,
        "base": {"x": "1"},
        "more": {"x": "1", "y": "2"},
    }


def test_labels_that_only_look_alike_are_not_the_same_key(saved):
    assert list(read_document(saved("{1-2: a, 12: a, -12: a, A: a, A-: a}"))) == ["1-2", "12", "-12", "A", "A-"]


def test_odd_spaces_and_a_closing_rule_are_forgiven(saved):
    text = "# note\n---\na:\n\xa0\xa0- b:\t1 \n    c:\xa02\n---\n"
    assert read_document(saved(text)) == {"a": [{"b": "1", "c": "2"}]}


def test_spaces_that_cannot_be_seen_count_only_inside_quotes(saved):
    assert read_document(saved("a: Pass\xa0it  on\nb: 'Pass  it'")) == {"a": "Pass it on", "b": "Pass  it"}


def test_a_hash_in_text_gets_a_warning_but_a_comment_does_not(saved):
    with pytest.warns(CardlabWarning, match="line 2: .*# .*quotes") as caught:
        document = read_document(saved("a: 1 # one\nb: Étude #2\nc: 'Study #3'\nd: C#"))
    assert document == {"a": "1", "b": "Étude", "c": "Study #3", "d": "C#"} and len(caught) == 1


def test_json_keeps_its_types_and_keys(saved):
    text = '{"A b": [1, 2.5, true, null, "[\\"{"], "c": {"A b": 1}}'
    assert read_document(saved(text, "game.JSON")) == {"A b": [1, 2.5, True, None, '["{'], "c": {"A b": 1}}


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
MERGES = f"a: &a {{{', '.join(f'k{n}: 1' for n in range(2000))}}}\nb: [{'{<<: *a}, ' * 2000}]"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.yaml", "# nothing\n", "is empty"),
        ("a.yaml", "color: 1\nColour: 2", "line 2: .*twice"),
        ("a.yaml", "a: 1\nb: [1, 2", "line 2: .*cut off"),
        ("a.yaml", "a: 1\nb: c: d\ne: 1", "line 2: .*quotes"),
        ("a.yaml", "games 100\nseed: 1", "line 1: a colon is missing"),
        ("a.yaml", "a: 1\ngames 100\nseed: 1", "line 2: a colon is missing"),
        ("a.yaml", "a:\n  b:\n\tc: 1", "line 3: .*indented with a tab"),
        ("a.yaml", "a:\n\t- b: 1\n\t  c: 2\n", "line 2: .*indented with a tab"),
        ("a.yaml", "a:\n  b: 1\n\tc: 2\n", "line 3: .*indented with a tab"),
        ("a.yaml", "```yaml\na: 1\n```", "line 1: .*Markdown"),
        ("a.yaml", "handsize: 1\nHand Size: 2", "line 2: .*twice"),
        ("a.yaml", "My study\na: 1", "line 1: .*a title, start it with #"),
        ("a.yaml", "# note\n\nmy study\n\n# more\na: 1", "line 3: .*a title, start it with #"),
        ("a.yaml", "a: !!python/name:len", "tags"),
        ("a.yaml", "a: *a", "refers to nothing"),
        ("a.yaml", "a: &a [*a]", "nested"),
        ("a.yaml", "[" * 100_000, "nested"),
        ("a.yaml", "a: 1\n---\nb: 2", "line 2: a second document"),
        ("a.yaml", "a: 1\nb: \x7f", "line 2: .*control"),
        ("a.yaml", "[" * 21 + "]" * 21, "nested"),
        ("a.yaml", BOMB, "more than 1,000,000 values"),
        ("a.yaml", MERGES, "more than 1,000,000 values"),
        ("a.json", " \n", "is empty"),
        ("a.json", '{"a": 1,\n"a": 2}', "the key 'a' appears twice"),
        ("a.json", '{"a": [1,\n"b', "line 2: .*cut off"),
        ("a.json", '{"a": [1, tr', "cut off"),
        ("a.json", '{"a": 1\n"b": 2}', "line 2: this is not JSON"),
        ("a.json", "[NaN]", "not a number"),
        ("a.json", "9" * 5000, "too large"),
        ("a.json", "[" * 21 + "]" * 21, "nested"),
        ("a.json", "[" + "0," * 2_000_000 + "0]", "more than 2,000,000 values"),
        ("a.json", "[" * 100_000, "nested"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_document_is_refused_with_file_line_and_cause(saved, name, text, cause):
    with pytest.raises(BadFile, match=f"^{name}.*{cause}"):
        read_document(saved(text, name))


@pytest.mark.parametrize(("failure", "raised"), [(KeyboardInterrupt, KeyboardInterrupt), (OSError, BadFile)])
def test_a_failed_write_leaves_the_old_file(saved, failure, raised):
    path = saved("old")
    with pytest.raises(raised), replacing(path) as temporary:
        assert (temporary.parent, temporary.suffix) == (path.parent, ".yaml")
        temporary.write_text("new")
        raise failure
    assert list(path.parent.iterdir()) == [path]
    assert path.read_text() == "old"


def test_writing_expands_home_and_gives_normal_permissions(saved, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    write_text("~/new.txt", "é\n")
    assert read_text("~/new.txt") == "é\n"
    assert (tmp_path / "new.txt").stat().st_mode == saved("").stat().st_mode
    for path, cause in {"~": "a folder", "~/no/new.txt": "no folder"}.items():
        with pytest.raises(BadFile, match=cause):
            write_text(path, "")
