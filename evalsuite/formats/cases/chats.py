"""Tables whose rows are conversations: lists of messages, or lists of turns that each have their own question."""

from collections.abc import Mapping, Sequence
from typing import Any

from evalsuite.formats.tables import cells
from evalsuite.formats.tables.columns import Columns, require_column
from evalsuite.formats.tables.table import ABSENT, Table, column_key, is_blank
from evalsuite.model.case import digest
from evalsuite.model.errors import BadInput
from evalsuite.text.chat import CHAT_KEYS, parsed, split_reply, turns

_CONVERSATION_IDS = ("conversationid", "conversationgroupid", "sessionid", "threadid", "chatid", "dialogueid")
_REPLY = "answer"  # so that it is taken for the right answer only where nothing else could be


def with_conversations(table: Table, finder: Columns, mapping: Mapping[str, str], is_traffic: bool) -> Table:
    """The table with a conversation's input, last reply and cluster in columns of their own."""
    if "fingerprint" in table.columns or table.original:  # our own export, or a tool's
        return table
    holder = mapping.get("input", "").partition(".")[0] or finder.usual(table.columns, "input")
    is_named = holder is not None and ("input" in mapping or column_key(holder) != "text")
    if not is_named:
        holder = next((column for column in table.columns if column_key(column) in CHAT_KEYS), None)
    if holder not in table.columns:
        return table
    first = cells.structured(next((cell for cell in table.columns[holder] if not is_blank(cell)), None))
    if (is_traffic or not is_named) and any(turns(parsed(cell)) for cell in (first, *table.columns[holder])):
        _split_replies(table, holder, holder if is_named else "input", finder)
    elif isinstance(first, list) and first and isinstance(first[0], dict) and not turns(first):
        is_mapped = mapping.get("input", "").removeprefix(f"{holder}.") in first[0]
        if is_mapped or (not is_named and finder.usual(first[0], "input")):
            return _one_row_a_turn(table, holder, finder, mapping)
    return table


def _conversation_ids(table: Table) -> str | None:
    return next((column for key in _CONVERSATION_IDS for column in table.columns if column_key(column) == key), None)


def _split_replies(table: Table, holder: str, target: str, finder: Columns) -> None:
    chats = [chat if turns(chat := cells.structured(cell)) else cell for cell in table.columns.pop(holder)]
    if target != holder:
        unread = (row for row, chat in enumerate(chats) if isinstance(chat, list) and chat and not turns(chat))
        table.problems += [f"{table.place(row, holder)}: a message lacks its role or its content." for row in unread]
    if "system" in table.columns and target != holder:  # Anthropic's system prompt stands beside the messages
        pairs = zip(table.columns.pop("system"), chats, strict=True)
        chats = [chat if is_blank(system) else {"system": system, "messages": chat} for system, chat in pairs]
    table.columns[target], replies = zip(*map(split_reply, chats), strict=True)
    if any(replies):
        table.columns.setdefault(_REPLY, replies)
    if (column := _conversation_ids(table)) and not finder.usual(table.columns, "cluster"):
        ids = table.columns["cluster"] = table.columns[column]
        if not finder.usual(table.columns, "id") and len(set(map(str, ids))) == len(ids):
            table.columns["id"] = ids


def _one_row_a_turn(table: Table, holder: str, finder: Columns, mapping: Mapping[str, str]) -> Table:
    """Each turn is a case, whose input is the conversation so far."""
    own_id = finder.usual(table.columns, "id") or _conversation_ids(table)
    own_id = require_column(table, mapping["id"]) if mapping.get("id") in table.columns else own_id
    rows, numbers, positions = [], [], []
    for row, record in enumerate(table.records()):
        listed = cells.structured(record.pop(holder, None))
        if not isinstance(listed, list) or not listed or not all(isinstance(turn, dict) for turn in listed):
            raise BadInput([f"{table.place(row, holder)}: this is not a list of turns."])
        name = record.pop(own_id, None) if own_id else None
        name = f"chat-{digest(listed[0])}" if is_blank(name) else name
        for position, turn in enumerate(listed, 1):
            own = {f"{holder}.{key}" if f"{holder}.{key}" in mapping.values() else key: turn[key] for key in turn}
            # A turn's own id is often unique only within its conversation.
            own = {key: value for key, value in own.items() if not finder.usual([key], "id")}
            ids = dict.fromkeys([mapping.get("id") or "id"], f"{name}/{position}")
            rows.append({"cluster": name} | record | ids | own)
            numbers.append(table.numbers[row])
            positions.append(position)
    by_turn = Table.of_records(table.name, rows, numbers, table.unit)
    by_turn.notes, by_turn.page = table.notes, table.page
    columns = finder.find(by_turn)
    answers = by_turn.columns[columns["expected"]] if "expected" in columns else [ABSENT] * len(rows)
    by_turn.columns[columns["input"]] = _with_history(by_turn.columns[columns["input"]], answers, positions)
    return by_turn


def _with_history(questions: Sequence[Any], answers: Sequence[Any], positions: Sequence[int]) -> list[Any]:
    inputs: list[Any] = []
    history: list[dict[str, Any]] = []
    for question, answer, position in zip(questions, answers, positions, strict=True):
        history = [] if position == 1 else history
        asked = [] if is_blank(question) else [{"role": "user", "content": question}]
        inputs.append([*history, *asked] if history and asked else question)
        history += asked if is_blank(answer) else [*asked, {"role": "assistant", "content": answer}]
    return inputs
