"""What counts as the user's words and as the bot's reply, in chats that use tools or reason."""

import json

import pytest

from evalsuite.formats.cases.case_rows import Layout, read_sheets
from evalsuite.model.errors import BadInput
from evalsuite.text.chat import user_text


def said(role, content, **more):
    return {"role": role, "content": content, **more}


def text(words):
    return {"type": "text", "text": words}


def langchain(kind, content):
    return {"lc": 1, "type": "constructor", "id": ["langchain"], "kwargs": {"type": kind, "content": content}}


ASKED = said("user", "Where is order 7?")
CALL = said("assistant", None, tool_calls=[{"function": {"name": "look", "arguments": "{}"}}])
USE = said("assistant", [text("Let me look."), {"type": "tool_use", "input": {"order": "seven"}}])
RESULT = said("user", [{"type": "tool_result", "content": "A database row"}])
REPLIES = {
    "openai": [CALL, said("tool", "A row"), said("assistant", "Sent.")],
    "refusal": [said("assistant", None, refusal="Sent.")],
    "responses": [
        {"type": "reasoning", "summary": []},
        {"type": "function_call", "name": "look"},
        {"type": "function_call_output", "output": "A row"},
        said("assistant", [{"type": "output_text", "text": "Sent."}]),
    ],
    "anthropic": [USE, RESULT, said("assistant", [{"type": "thinking", "thinking": "Hmm"}, text("Sent.")])],
    "gemini": [
        {"role": "model", "parts": [{"functionCall": {"name": "look"}}]},
        {"role": "user", "parts": [{"functionResponse": {"response": "A row"}}]},
        {"role": "model", "parts": [{"text": "Hmm", "thought": True}, {"text": "Sent."}]},
    ],
    "langchain": [langchain("ai", "Sent.")],
    "langchain's history": [{"type": "ai", "data": {"content": "Sent."}}],
}


@pytest.fixture
def sheet(tmp_path):
    def read(*rows, **layout):
        (tmp_path / "chats.json").write_text(json.dumps(rows))
        return read_sheets([tmp_path / "chats.json"], Layout(**layout))[0]

    return read


@pytest.mark.parametrize("steps", REPLIES.values(), ids=REPLIES)
def test_the_reply_is_only_what_the_user_saw(sheet, steps):
    assert sheet({"messages": [ASKED, *steps]}).rows == [{"input": [ASKED], "expected": "Sent."}]
    run = {"run_type": "llm", "start_time": "2026-03-01", "inputs": {"messages": [[langchain("human", "Where?")]]}}
    (row,) = sheet(run | {"outputs": {"messages": [ASKED, *steps]}}, traffic=True).rows
    assert (row["input"], row["expected"]) == ("Where?", "Sent.")


def test_a_reply_in_several_messages_is_kept_whole(sheet):
    (row,) = sheet({"messages": [ASKED, said("assistant", "Sent."), said("assistant", "Anything else?")]}).rows
    assert row["expected"] == "Sent.\n\nAnything else?"


def test_a_tool_call_is_never_taken_for_words(sheet):
    assert sheet({"messages": [ASKED, USE, RESULT]}, {"messages": [ASKED, CALL]}).rows == [
        {"input": [ASKED, USE, RESULT], "expected": None},
        {"input": [ASKED], "expected": CALL},
    ]


def test_a_tools_result_is_not_what_the_user_asked():
    assert user_text([ASKED, USE, RESULT, said("assistant", "Sent."), said("user", "When?")]) == (
        "Where is order 7?\nWhen?"
    )


def test_a_logged_response_gives_its_words(sheet):
    call = {"messages": [ASKED], "response": {"id": "r", "choices": [{"message": said("assistant", "Sent.")}]}}
    assert sheet(call, traffic=True).rows[0]["expected"] == "Sent."


def test_traffic_leaves_out_chats_in_which_the_user_never_spoke(sheet):
    chats = [[said("assistant", "How can I help?")], [], [ASKED]]
    found = sheet(*({"session_id": n, "messages": chat} for n, chat in enumerate(chats)), traffic=True)
    assert (found.rows, found.left_out) == ([{"id": "2", "cluster": "2", "input": [ASKED]}], [])
    assert "left out 2 chats with no user turn" in found.table.notes[0]


def test_chats_without_ids_that_open_alike_stay_apart(sheet):
    rows = sheet(*({"turns": [{"query": "Hi"}, {"query": asked}]} for asked in ("Refund?", "Invoice?"))).rows
    assert (len({row["id"] for row in rows}), len({row["cluster"] for row in rows})) == (4, 2)


@pytest.mark.parametrize("traffic", [False, True])
def test_a_later_turn_follows_what_the_bot_said(sheet, traffic):
    listed = [{"query": "Cancel it", "response": "Which one?", "expected": "Done."}, {"query": "The kettle"}]
    assert sheet({"turns": listed}, traffic=traffic).rows[1]["input"][1] == said("assistant", "Which one?")


@pytest.mark.parametrize("listed", [["Hi", "Refund?"], [{"client": "Hi", "shop": "Hello"}]])
def test_turns_that_cannot_be_read_make_no_empty_case(sheet, listed):
    with pytest.raises(BadInput, match="--map input=turns"):
        sheet({"id": "a", "turns": listed})
