from random import Random

import pytest

from tests.helpers import add, ask, cases, files_here, refused, said, write_csv

pytestmark = pytest.mark.usefixtures("suite")

TOPICS = {
    "billing": "invoice charged payment receipt card",
    "printing": "printer label paper barcode toner",
    "login": "password locked account reset email",
    "customs": "customs tariff border duty declaration",
}
COVERED = ("billing", "printing", "login")
UNSORTED = {"origin": "sampled", "adjudicated": False, "class": "unsorted"}


def questions(topic, count, openings):
    random = Random(f"{topic}{openings}")
    return [f"{random.choice(openings)} {' '.join(random.sample(TOPICS[topic].split(), 4))}" for _ in range(count)]


def generate():
    polite = ("Could you kindly explain", "I would appreciate guidance on", "Please advise regarding")
    add(
        *(
            {"id": f"g-{t}{n}", "class": t, "input": text}
            for t in COVERED
            for n, text in enumerate(questions(t, 40, polite))
        )
    )


def asked(topics):
    return [(f"{t}{n}", text) for t in topics for n, text in enumerate(questions(t, 30, ("hey", "pls help", "ugh my")))]


def test_an_uncovered_topic_is_found_and_another_style_is_not_one():
    generate()
    add(*({"id": one, "input": text} | UNSORTED for one, text in asked(TOPICS)))
    before = files_here()
    found = ask("discover")
    (candidate,) = found["candidates"]
    assert set(candidate["ids"]) == {f"customs{n}" for n in range(30)}
    assert set(candidate["words"]) == set(TOPICS["customs"].split())
    assert found["auc"] > 0.9 and (ask("discover"), files_here()) == (found, before)
    assert {one["id"]: one["class"] for one in found["suggestions"]} == {
        f"{t}{n}": t for t in COVERED for n in range(30)
    }
    shared = said("discover", "--format", "markdown")
    assert candidate["ids"][0] in shared
    assert not any(word in shared for word in ("tariff", "ugh ", "toner"))


def test_suggestions_are_applied_on_request_and_a_persons_class_overrules_them():
    generate()
    add(*({"id": one, "input": text} | UNSORTED for one, text in [*asked(COVERED), ("odd", "zzz qqq")]))
    assert ask("discover", "--apply", "--dry-run")["applied"] == 90
    assert cases()["login0"]["class"] == "unsorted"
    ask("discover", "--apply")
    assert (cases()["login0"]["class"], cases()["odd"]["class"]) == ("login", "unsorted")
    assert ask("discover")["held_out"] is None  # its own guesses are no test of it
    ask("import", write_csv("../sorted.csv", "id,class", [("login0", "billing")]), "--update")
    assert cases()["login0"]["class"] == "billing"


def test_traffic_is_read_and_not_stored():
    generate()
    before = files_here()
    (candidate,) = ask("discover", write_csv("../traffic.csv", "id,question", asked(TOPICS)))["candidates"]
    assert (candidate["size"], files_here()) == (30, before)


def test_with_nothing_generated_all_real_inputs_are_grouped():
    add(*({"id": one, "input": text} | UNSORTED for one, text in asked(TOPICS)))
    groups = [{one.rstrip("0123456789") for one in group["ids"]} for group in ask("discover")["candidates"]]
    assert sorted(map(sorted, groups)) == [[topic] for topic in sorted(TOPICS)]


@pytest.mark.parametrize(
    "texts", [["hi"], ["?"] * 20, [chr(0x1F600 + n) for n in range(20)], [f"w{n}" for n in range(20)]]
)
def test_too_little_gives_no_candidates(texts):
    assert "no real input" in refused("discover")
    add({"id": "g", "input": "One?"}, {"id": "h", "input": "Two?", "class": "other"})
    add(*({"id": f"r{n}", "input": text} | UNSORTED for n, text in enumerate(texts)))
    found = ask("discover")
    assert (found["candidates"], found["suggestions"]) == ([], [])


def test_a_stock_phrase_makes_no_candidate():
    generate()
    plain = [text for topic in TOPICS for text in questions(topic, 60, ("",))]
    phrase = "already looked through your useless manual pages twice today"
    texts = [*plain, *(f"{phrase} {text}" for text in plain[:180:6])]
    add(*({"id": f"r{n}", "input": text} | UNSORTED for n, text in enumerate(texts)))
    found = ask("discover")
    assert [set(one["words"]) for one in found["candidates"]] == [set(TOPICS["customs"].split())]
    assert any("stock phrase" in note for note in found["notes"])


@pytest.mark.parametrize("written", [10, 40])
def test_twelve_questions_on_one_topic_stand_out_in_a_small_suite(written):
    for topic in COVERED:
        add(*({"id": f"g-{topic}{n}", "class": topic, "input": text} for n, text in enumerate(chatter(topic, written))))
    counts = dict.fromkeys(COVERED, 46) | {"customs": 12}
    for topic, count in counts.items():
        add(*({"id": f"{topic}{n}", "input": text} | UNSORTED for n, text in enumerate(chatter(topic, count))))
    (candidate,) = ask("discover")["candidates"]
    assert set(candidate["ids"]) == {f"customs{n}" for n in range(12)}


def chatter(topic, count):
    random = Random(f"{topic}{count}")
    filler = ("how", "do", "I", "my", "the", "a", "is", "it", "why", "can", "you", "what", "with", "for", "not")
    return [" ".join(random.sample(filler, 4) + random.sample(TOPICS[topic].split(), 3)) for _ in range(count)]


def test_a_chat_is_grouped_by_what_the_user_asked():
    generate()
    system = {"role": "system", "content": "You are a customs officer. Mention tariff and border duty."}
    reply = {"role": "assistant", "content": "Sorry about the printer paper and toner."}
    chats = [(one, [system, {"role": "user", "content": text}, reply]) for one, text in asked(TOPICS)]
    add(*({"id": one, "input": chat} | UNSORTED for one, chat in chats))
    (candidate,) = ask("discover")["candidates"]
    assert set(candidate["ids"]) == {f"customs{n}" for n in range(30)}


def test_inputs_beyond_the_clustered_sample_join_their_group(monkeypatch):
    monkeypatch.setattr("evalsuite.curation.discover.uncovered.MOST_CLUSTERED", 50)
    generate()
    add(*({"id": one, "input": text} | UNSORTED for one, text in asked(TOPICS)))
    (candidate,) = ask("discover")["candidates"]
    assert set(candidate["ids"]) == {f"customs{n}" for n in range(30)}


def test_each_of_very_many_classes_is_suggested_rightly():
    random = Random(0)
    words = [["".join(random.choices("abcdefghiklmnoprstu", k=7)) for _ in range(4)] for _ in range(250)]
    texts = [(k, n, " ".join(own[:n] + own[n + 1 :])) for k, own in enumerate(words) for n in range(4)]
    add(*({"id": f"g{k}-{n}", "class": f"c{k}", "input": text} for k, n, text in texts if n))
    add(*({"id": f"c{k}", "input": text} | UNSORTED for k, n, text in texts if not n and k % 5 == 0))
    assert [one["id"] == one["class"] for one in ask("discover")["suggestions"]] == [True] * 50
