"""Conversations, lists of sources, and tables in other layouts and encodings."""

import json

import pyarrow
import pyarrow.parquet
import pytest

from evalsuite.formats.cases.case_rows import Layout, read_sheets
from evalsuite.formats.tables.files import table_encoding
from evalsuite.model.errors import BadInput, EvalsuiteError
from tests import helpers


def said(role, content):
    return {"role": role, "content": content}


CHAT = [said("user", "Cancel my order"), said("assistant", "Which one?"), said("user", "The kettle")]


@pytest.fixture
def rows(tmp_path):
    def read(content, **layout):
        path = tmp_path / "cases"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        (sheet,) = read_sheets([path], Layout(**layout))
        assert not sheet.table.problems
        return sheet.rows

    return read


def test_the_last_reply_is_the_answer_and_the_conversation_is_the_cluster(rows):
    chat = {"session_id": "s1", "messages": [*CHAT, said("assistant", "Done.")]}
    assert rows([chat], traffic=True) == [{"id": "s1", "cluster": "s1", "input": CHAT, "expected": "Done."}]
    assert rows([chat | {"expected": "It is cancelled."}])[0]["expected"] == "It is cancelled."


def test_sharegpt_and_anthropic(rows):
    asked = {"from": "human", "value": "Hi"}
    assert rows([{"conversations": [asked, {"from": "gpt", "value": "Hello"}]}]) == [
        {"input": [asked], "expected": "Hello"}
    ]
    steps = [said("assistant", [{"type": "tool_use", "input": {"n": 7}}]), said("user", [{"type": "tool_result"}])]
    chat = {"system": "Be brief.", "messages": [*CHAT, *steps, said("assistant", [{"type": "text", "text": "Done."}])]}
    assert rows(chat) == [{"input": {"system": "Be brief.", "messages": CHAT}, "expected": "Done."}]


def test_an_input_that_ends_in_a_reply_is_cut_only_in_traffic(rows):
    file = [{"input": CHAT[:2]}]
    assert rows(file) == file
    assert rows(file, unadjudicated=True) == [{"input": CHAT[:1], "expected": "Which one?"}]


@pytest.mark.parametrize(("key", "mapping"), [("query", {}), ("said", {"input": "turns.said"})])
def test_each_turn_is_a_case_that_carries_the_turns_before_it(rows, key, mapping):
    listed = [{key: "Cancel my order", "expected": "Which one?"}, {key: "The kettle", "expected": "Done."}]
    found = rows([{"id": "a", "turns": listed}, {"id": "b", "turns": listed[1:]}], mapping=mapping)
    assert found == [
        {"id": "a/1", "cluster": "a", "input": "Cancel my order", "expected": "Which one?"},
        {"id": "a/2", "cluster": "a", "input": CHAT, "expected": "Done."},
        {"id": "b/1", "cluster": "b", "input": "The kettle", "expected": "Done."},
    ]


@pytest.mark.parametrize("mapping", [{"sources": "docs"}, {"quote": "docs.text", "path": "docs.file"}])
def test_every_source_in_a_list_of_objects_is_read(rows, mapping):
    docs = [{"file": "a.md", "text": "One."}, {"text": "Two."}]
    (row,) = rows([{"input": "Q", "docs": docs}], mapping=mapping)
    assert row["sources"] == [{"path": "a.md", "quote": "One."}, {"quote": "Two."}]


def test_columns_and_data(rows):
    assert rows({"columns": ["id", "input"], "index": [0], "data": [["a", "Q"]]}) == [{"id": "a", "input": "Q"}]
    with pytest.raises(BadInput, match="item 2: it does not have one value for each column"):
        rows({"columns": ["id", "input"], "data": [["a", "Q"], ["b"]]})


def test_parquet_with_class_labels_and_images(rows):
    about = {"info": {"features": {"category": {"names": ["billing", "returns"], "_type": "ClassLabel"}}}}
    columns = {"input": ["A", "B"], "category": [1, -1], "image": [{"bytes": b"\x89PNG"}] * 2}
    sink = pyarrow.BufferOutputStream()
    pyarrow.parquet.write_table(pyarrow.table(columns, metadata={"huggingface": json.dumps(about)}), sink)
    assert rows(sink.getvalue().to_pybytes()) == [{"input": "A", "class": "returns"}, {"input": "B", "class": None}]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_refused_until_it_is_named(rows, encoding):
    content = "id,input\na,Café €5\n".encode(encoding)
    with pytest.raises(BadInput, match="--encoding"):
        rows(content)
    with table_encoding(encoding):
        assert rows(content) == [{"id": "a", "input": "Café €5"}]


@pytest.mark.parametrize("name", ["ansi-ish", "base64"])
def test_an_unknown_encoding(name):
    with pytest.raises(EvalsuiteError, match="no encoding"), table_encoding(name):
        pass


def test_rows_under_the_key_messages_are_no_chat(rows):
    listed = [{"id": "a", "input": "One"}, {"id": "b", "input": "Two"}]
    assert rows({"messages": listed}) == listed


def test_traffic_may_mix_questions_and_chats(rows):
    found = rows([{"input": "[1]"}, {"input": CHAT[:2]}], traffic=True)
    assert found == [{"input": "[1]", "expected": None}, {"input": CHAT[:1], "expected": "Which one?"}]


def test_the_encoding_option_holds_for_one_command(tmp_path):
    (tmp_path / "r.csv").write_bytes("id,passed\ncafé,1\nthé,0\n".encode("cp1252"))
    assert "50.0%" in helpers.said("score", tmp_path / "r.csv", "--encoding", "cp1252")
    assert "--encoding" in helpers.said("score", tmp_path / "r.csv", code=2)


@pytest.mark.parametrize("role", [" User ", "user:", "Kunde"])
def test_the_reply_is_taken_off_however_the_user_is_named(rows, role):
    asked = said(role, "Hi")
    assert rows([{"messages": [asked, said("assistant", "Hello")]}]) == [{"input": [asked], "expected": "Hello"}]


def test_a_message_without_a_role_is_refused(tmp_path):
    (tmp_path / "chats.json").write_text(json.dumps([{"messages": CHAT}, {"messages": [{"content": "Hi"}, CHAT[1]]}]))
    (problem,) = read_sheets([tmp_path / "chats.json"], Layout())[0].table.problems
    assert 'item 2, field "messages": a message lacks its role' in problem
