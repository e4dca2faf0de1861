"""The turns of a chat, in the shapes that OpenAI, Anthropic, Gemini, ShareGPT and LangChain write."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple
from unicodedata import normalize

from pydantic_core import from_json

from evalsuite.text.terms import flattened

_SPEAKER = ("role", "from", "speaker", "sender", "author", "type")
_SAID = ("content", "value", "text", "parts", "message", "refusal", "tool_calls", "function_call")
CHAT_KEYS = ("messages", "conversations", "conversation", "contents", "turns")
_IN_A_BLOCK = ("text", "content", "thinking", "refusal", "input", "function")
_CALLS = ("tool_calls", "function_call")
_TOOL_ROLES = ("tool", "function", "function_call", "observation")
# The types of content blocks that nobody says to the user, and the keys that mark Gemini's.
_TOOL_BLOCK = re.compile(
    r"\w*(tool_(use|result)|(tool|function|search|computer|mcp|interpreter)_call(_output|_response)?)"
)
_TOOL_PARTS = ("functionCall", "functionResponse", "function_call", "function_response")
_THOUGHTS = ("thinking", "redacted_thinking", "reasoning")
_ROLES = {
    "human": "user",
    "customer": "user",
    "gpt": "assistant",
    "ai": "assistant",
    "model": "assistant",
    "bot": "assistant",
    "agent": "assistant",
    "developer": "system",
}
# Keys of an object, in lower case and without punctuation.
_QUESTION = ("input", "question", "query", "userinput", "message", "prompt", "text", "content", *CHAT_KEYS, "inputs")
_SYSTEM_PROMPT = ("system", "systemprompt", "systemmessage", "systeminstruction", "systeminstructions")


class Turn(NamedTuple):
    role: str  # system, user or assistant, else as the chat names it
    text: str


def turns(value: Any) -> list[Turn] | None:
    """The turns of a list of messages, or of an object that holds one. None for anything else."""
    if isinstance(value, dict):
        key = _chat_key(value)
        if key is None or (found := turns(value[key])) is None:
            return None
        # What stands beside the messages, such as Anthropic's "system", sets the scene as a system prompt does.
        beside = (_text(item) or flattened(item) for name, item in value.items() if name != key)
        return [*(Turn("system", text) for text in beside if text), *found]
    if not isinstance(value, list) or not value or not all(map(_is_message, value)):
        return None
    return [Turn(_role(message), _joined(message, _SAID)) for message in value]


def user_text(value: Any) -> str:
    """What the user asked: all of a chat's user turns, without the system prompt and the replies. Else all its text."""
    value = parsed(value)
    if asked := [_words(message) for message in _messages(value) if _role(message) == "user" and not _is_step(message)]:
        beside = [value[key] for key in value if _plain(key) in _QUESTION[:4]] if isinstance(value, dict) else []
        return "\n".join([*asked, *map(user_text, beside)])
    if isinstance(value, dict):
        asked = [user_text(item) for key, item in value.items() if _plain(key) not in _SYSTEM_PROMPT]
        return "\n".join(filter(None, asked)) or flattened(value)
    return flattened(value)


def shown_input(value: Any) -> str:
    """An input as a table shows it: a chat's last user turn, an object's question, else whatever text it holds."""
    return question_in(parsed(value)) or user_text(value)


def question_in(value: Any) -> str | None:
    """The text itself, a chat's last user turn, or an object's question or only text."""
    if isinstance(value, str):
        return value if value.strip() else None
    place = _place(value)
    return None if place is None else question_in(value[place])


def with_question(value: Any, question: str) -> Any:
    """A copy in which `question` stands where `question_in` finds one."""
    if isinstance(value, str):
        return question
    copy, place = value.copy(), _place(value)
    copy[place] = with_question(value[place], question)
    return copy


def split_reply(value: Any) -> tuple[Any, Any]:
    """A chat up to its last user turn, and the bot's reply to that. Any other value, and None."""
    messages = _messages(value)
    end = _asked_until(messages)
    if not end or (reply := _reply_in(messages[end:])) is None:
        return value, None
    return value | {_chat_key(value): messages[:end]} if isinstance(value, dict) else messages[:end], reply


def last_reply(value: Any) -> Any:
    """What the bot said after the user's last turn, in a chat or in a list of its own messages."""
    messages = _messages(value)
    return _reply_in(messages[_asked_until(messages) :])


def is_unasked(value: Any) -> bool:
    """Whether it is a chat in which the user never speaks."""
    messages = _messages(value)
    return not _asked_until(messages) if messages else value == []


def without_asides(message: dict[str, Any]) -> tuple[dict[str, Any], list[Any]]:
    """The message as the user saw it, and its tool calls, tool results and reasoning."""
    said = {name: value for name, value in message.items() if name not in _CALLS}
    asides = [message[name] for name in _CALLS if message.get(name)]
    for name, blocks in said.items():
        if isinstance(blocks, list):
            asides += filter(_is_aside, blocks)
            said[name] = [block for block in blocks if not _is_aside(block)]
    return said, asides


def plain_messages(value: Any) -> Any:
    """LangChain's stored messages and (role, text) pairs as plain ones. Any other value as it is."""
    if isinstance(value, dict) and (key := _chat_key(value)):
        return value | {key: plain_messages(value[key])}
    if not isinstance(value, list) or _messages(value):
        return value
    messages = list(map(_plain_message, value))
    if all(map(_is_message, messages)):
        return messages
    is_batch = len(value) == 1 and isinstance(value[0], list)  # a model takes a list of chats
    return inner if is_batch and turns(inner := plain_messages(value[0])) else value


def parsed(value: Any) -> Any:
    """The list or object that a text spells in JSON, as a chat does in a CSV cell. Else the value itself."""
    if isinstance(value, str) and value.startswith(("[", "{")):
        with suppress(ValueError):
            return from_json(value)
    return value


def _asked_until(messages: list[dict[str, Any]]) -> int:
    """How many messages there are up to the user's last."""
    roles = ["tool" if _is_step(message) else _role(message) for message in messages]
    spoken = [n for n, role in enumerate(roles, 1) if role == "user"]
    # Under a name that we do not know, such as Kunde, the user is whoever else speaks.
    spoken = spoken or [n for n, role in enumerate(roles, 1) if role not in ("system", "assistant", "tool")]
    return max(spoken, default=0)


def _reply_in(after: list[dict[str, Any]]) -> Any:
    """All that the bot said after its last tool. If it only called one, that message."""
    said: list[str] = []
    for message in after:
        if _is_step(message):
            said = []
        elif _role(message) == "assistant":
            said.append(_words(message))
    if len(after) == 1 and _is_step(after[0]):
        return after[0]
    return "\n\n".join(filter(None, said)) or None


def _plain_message(item: Any) -> Any:
    match item:
        case ["user" | "human" | "assistant" | "ai" | "system" as role, content]:
            return {"role": _ROLES.get(role, role), "content": content}
        case {"lc": _, "kwargs": {"content": _} as inner} | {"type": _, "data": {"content": _} as inner}:
            kept = {key: inner[key] for key in ("tool_calls", "tool_call_id") if inner.get(key)}
            return {"role": _role(item | inner), "content": inner["content"], **kept}
    return item


def _place(value: Any) -> Any:
    """The key or position under which the question stands."""
    if isinstance(value, list):
        # The items are a chat's messages, or the content blocks of one message.
        spoken = (n for n in reversed(range(len(value))) if _is_from_the_user(value[n]) and question_in(value[n]))
        return next(spoken, None)
    if not isinstance(value, dict):
        return None
    if _is_message(value) and _role(value) == "user":
        return next(key for key in _SAID if key in value)
    spelt, texts = {_plain(key): key for key in value}, [key for key in value if isinstance(value[key], str)]
    return next((spelt[key] for key in _QUESTION if key in spelt), texts[0] if len(texts) == 1 else None)


def _is_from_the_user(item: Any) -> bool:
    return isinstance(item, dict) and (_role(item) in ("user", "text", "input_text") or item.keys() == {"text"})


def _chat_key(value: dict[str, Any]) -> str | None:
    return next((key for key in CHAT_KEYS if key in value), None)


def _messages(value: Any) -> list[dict[str, Any]]:
    """Those of a chat. Anything else has none."""
    value = value.get(_chat_key(value)) if isinstance(value, dict) else value
    return value if isinstance(value, list) and all(map(_is_message, value)) else []


def _words(message: dict[str, Any]) -> str:
    return message["content"] if _is_only_text(message) else _joined(without_asides(message)[0], _SAID)


def _is_only_text(message: dict[str, Any]) -> bool:
    """As nearly all messages are, which saves looking through them."""
    return len(message) == 2 and "role" in message and isinstance(message.get("content"), str)


def _is_step(message: dict[str, Any]) -> bool:
    """Whether it calls a tool or holds a tool's result, and is no turn of the user's."""
    if _is_only_text(message):
        return _role(message) in _TOOL_ROLES
    if _role(message) in _TOOL_ROLES or _is_aside(message):
        return True
    uses_a_tool = not all(map(_is_thought, without_asides(message)[1]))
    return uses_a_tool and not (_role(message) == "user" and _words(message))


def _is_thought(block: Any) -> bool:
    return isinstance(block, dict) and (block.get("type") in _THOUGHTS or block.get("thought") is True)


def _is_aside(block: Any) -> bool:
    if not isinstance(block, dict):
        return False
    return _is_thought(block) or bool(_TOOL_BLOCK.fullmatch(str(block.get("type")))) or any(map(block.get, _TOOL_PARTS))


def _plain(key: object) -> str:
    return re.sub(r"[\W_]+", "", str(key)).casefold()


def _is_message(value: Any) -> bool:
    # OpenAI's Responses API lists tool calls and reasoning among the messages.
    return isinstance(value, dict) and bool(_role(value)) and (not value.keys().isdisjoint(_SAID) or _is_aside(value))


def _role(message: dict[str, Any]) -> str:
    for key in _SPEAKER:
        if isinstance(name := message.get(key), str):
            return _role_named(name)
    return ""


@lru_cache(maxsize=256)
def _role_named(name: str) -> str:
    name = normalize("NFKC", name).strip(" .:").lower()
    return _ROLES.get(name, name)


def _joined(holder: dict[str, Any], keys: tuple[str, ...]) -> str:
    # A tool's input has the tool's own keys.
    parts = (flattened(holder.get(key)) if key == "input" else _text(holder.get(key)) for key in keys)
    return "\n".join(filter(None, parts))


def _text(content: Any) -> str:
    """Of a string or of content blocks, without their types, ids and images."""
    if isinstance(content, list):
        return "\n".join(filter(None, map(_text, content)))
    if isinstance(content, dict):
        return _joined(content, _IN_A_BLOCK) if "type" in content or "text" in content else flattened(content)
    return flattened(content)
