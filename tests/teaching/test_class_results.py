import json

import pytest

import cardlab
from cardlab import CardlabWarning


def hand_in(file, learner, missed, browser="a", day=1, **more):
    work = {"format": 1, "learner": learner, "browser": browser, "at": f"2026-03-0{day}T09:00:00+00:00"}
    work |= {"solved": {"grimy": ["Skip"]}, "tried": {"grimy": {"skip": 3, "knock": 9}}, "missed": {"grimy": missed}}
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(work | more), encoding="utf-8")


def test_rules_are_ranked_by_learners_and_only_a_learners_latest_file_counts(tmp_path):
    hand_in(tmp_path / "a.json", "Sam", {"skip": 1, "knock": 9}, day=2)
    hand_in(tmp_path / "b.json", "sam", {"knock": 1})
    hand_in(tmp_path / "mail/a.json", "Sam", {"skip": 2}, browser="b")
    hand_in(tmp_path / "c.json", "<b>Kit", {}, solved={"grimy": []}, tried={})
    answer = cardlab.class_results(tmp_path)
    assert all(fact in answer.sentence for fact in ("3 learners", "skip", "2 of the 2"))
    assert answer.frame.select("learner", "lessons_solved", "rule", "missed").rows() == [
        ("Sam", 1, "knock", 9),
        ("Sam", 1, "skip", 1),
        ("<b>Kit", 0, None, 0),
        ("Sam", 1, "knock", 0),
        ("Sam", 1, "skip", 2),
    ]
    assert list(answer.chart.data[0].x) == [2, 1]
    # These files are as the last release wrote them, with no words of their own.
    skip = f"As printed: {cardlab.load('grimy').rules['skip']}"
    assert answer.rules["text", "lesson"].rows() == [(skip, "5. Skip"), (None, None)]
    assert answer.lessons.filter("solved")["file", "lesson"].rows() == [("a.json", "Skip"), ("mail/a.json", "Skip")]


def test_a_learners_work_on_two_courses_counts_in_both(tmp_path):
    hand_in(tmp_path / "a.json", "Sam", {"skip": 1})
    hand_in(tmp_path / "b.json", "Sam", {}, day=2, solved={"chess/week-two": ["Forks"]}, tried={})
    answer = cardlab.class_results(tmp_path)
    assert answer.lessons.filter("solved")["course", "lesson"].rows() == [
        ("grimy", "Skip"),
        ("chess/week-two", "Forks"),
    ]
    assert answer.sentence.startswith("1 learner ")


def test_a_bad_file_is_named_and_skipped(tmp_path):
    hand_in(tmp_path / "good.json", "Kit", {})
    hand_in(tmp_path / "newer.json", "A", {}, format=2)
    hand_in(tmp_path / "edited.json", "B", {"skip": 4})
    hand_in(tmp_path / "typed.json", "C", {"skip": "two"})
    bad = {"cut.json": b'{"format": 1, "lea', "list.json": b"[]", "photo.png": b"\x89PNG\x00\x01\x02", "empty": b""}
    for name, content in (bad | {".DS_Store": b"\0"}).items():
        (tmp_path / name).write_bytes(content)
    with pytest.warns(CardlabWarning) as said:
        answer = cardlab.class_results(tmp_path)
    names = sorted([*bad, "newer.json", "edited.json", "typed.json"])
    assert all(
        name in str(warning.message) and name in answer.sentence for name, warning in zip(names, said, strict=True)
    )
    assert set(answer.frame["learner"]) == {"Kit"} and "Nobody missed a rule" in answer.sentence


def test_a_folder_with_no_results_is_refused(tmp_path):
    with pytest.raises(cardlab.BadFile, match="no file"):
        cardlab.class_results(tmp_path)
    with pytest.raises(cardlab.BadFile, match=r"no folder.*none"):
        cardlab.class_results(tmp_path / "none")
