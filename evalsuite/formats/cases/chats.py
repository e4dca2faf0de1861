"""Tables whose rows are conversations: lists of messages, or lists of turns that each have their own question."""

from collections.abc import Mapping, Sequence
from typing import Any

from evalsuite.formats.platforms.records import reply_in
from evalsuite.formats.tables import cells
from evalsuite.formats.tables.columns import Columns, require_column
from evalsuite.formats.tables.table import ABSENT, Table, column_key, is_blank
from evalsuite.model.case import digest
from evalsuite.model.errors import BadInput
from evalsuite.model.wording import counted
from evalsuite.text.chat import CHAT_KEYS, is_unasked, parsed, plain_messages, split_reply, turns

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
    if (is_traffic or not is_named) and any(_chat_in(parsed(cell)) for cell in (first, *table.columns[holder])):
        target = holder if is_named else "input"
        _split_replies(table, holder, target, finder)
        if is_traffic:
            _leave_out_unasked(table, target)
    elif isinstance(first, list) and first and not turns(first):
        keys = first[0] if isinstance(first[0], dict) else {}
        is_mapped = mapping.get("input", "").removeprefix(f"{holder}.") in keys
        if is_mapped or (not is_named and finder.usual(keys, "input")):
            return _one_row_a_turn(table, holder, finder, mapping)
        if "input" not in mapping and not finder.usual(table.columns, "input"):
            choice = f"{holder}.KEY, where KEY holds each turn's question" if keys else f"{holder} to keep each list"
            raise BadInput([f'{table.name}: nothing in "{holder}" says who speaks. Pass --map input={choice}.'])
    return table


def _conversation_ids(table: Table) -> str | None:
    return next((column for key in _CONVERSATION_IDS for column in table.columns if column_key(column) == key), None)


def _chat_in(value: Any) -> Any:
    return chat if turns(chat := plain_messages(value)) else None


def _leave_out_unasked(table: Table, column: str) -> None:
    """A chat in which only the bot's greeting stands can be no case."""
    kept = [row for row, chat in enumerate(table.columns[column]) if not is_unasked(chat)]
    if len(kept) < len(table):
        table.notes.append(f"{table.name}: left out {counted(len(table) - len(kept), 'chat')} with no user turn.")
        table.keep(kept)


def _split_replies(table: Table, holder: str, target: str, finder: Columns) -> None:
    chats = [_chat_in(cells.structured(cell)) or cell for cell in table.columns.pop(holder)]
    if target != holder:
        unread = (row for row, chat in enumerate(chats) if isinstance(chat, list) and chat and not turns(chat))
        table.problems += [f"{table.place(row, holder)}: a message lacks its role or its content." for row in unread]
    if "system" in table.columns and target != holder:  # Anthropic's system prompt stands beside the messages
        pairs = zip(table.columns.pop("system"), chats, strict=True)
        chats = [chat if is_blank(system) else {"system": system, "messages": chat} for system, chat in pairs]
    table.columns[target], replies = zip(*map(split_reply, chats), strict=True)
    if any(replies):
        table.columns.setdefault(_REPLY, replies)
    if "response" in table.columns:  # a log of API calls holds the whole response
        table.columns["response"] = list(map(_words_of_a_response, table.columns["response"]))
    if (column := _conversation_ids(table)) and not finder.usual(table.columns, "cluster"):
        ids = table.columns["cluster"] = table.columns[column]
        if not finder.usual(table.columns, "id") and len(set(map(str, ids))) == len(ids):
            table.columns["id"] = ids


def _words_of_a_response(cell: Any) -> Any:
    response = parsed(cell)
    return reply_in(response) if isinstance(response, dict) and response.keys() & {"choices", "role"} else cell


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
        if is_blank(name):  # many chats open alike, and an answer may be repaired
            asked = finder.usual(listed[0], "input") or mapping.get("input", "").removeprefix(f"{holder}.")
            name = f"chat-{digest([turn.get(asked) for turn in listed])}"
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
    # The user's next turn followed what the bot said, even where that was not the right answer.
    said = Columns(("expected",), {}, traffic=True).usual(by_turn.columns, "expected") or columns.get("expected")
    answers = by_turn.columns[said] if said else [ABSENT] * len(rows)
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
