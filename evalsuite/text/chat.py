"""The turns of a chat, in the shapes that OpenAI, Anthropic, Gemini, ShareGPT and LangChain write."""

import re
from contextlib import suppress
from typing import Any, NamedTuple
from unicodedata import normalize

from pydantic_core import from_json

from evalsuite.text.terms import flattened

_SPEAKER = ("role", "from", "speaker", "sender", "author", "type")
_SAID = ("content", "value", "text", "parts", "message", "tool_calls", "function_call")
CHAT_KEYS = ("messages", "conversations", "conversation", "contents", "turns")
_IN_A_BLOCK = ("text", "content", "thinking", "input", "function")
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
        key = next((key for key in CHAT_KEYS if key in value), None)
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
    if asked := [turn.text for turn in turns(value) or () if turn.role == "user"]:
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


def split_reply(value: Any) -> tuple[Any, str | None]:
    """A chat up to its last user turn, and the bot's last words after that. Any other value, and None."""
    if isinstance(value, dict) and turns(value):
        key = next(key for key in CHAT_KEYS if key in value)
        before, reply = split_reply(value[key])
        return value | {key: before}, reply
    if not isinstance(value, list) or not (found := turns(value)):
        return value, None
    spoken = [n for n, turn in enumerate(found) if turn.role == "user" and not _is_a_tools_result(value[n])]
    # Under a name that we do not know, such as Kunde, the user is whoever else speaks.
    spoken = spoken or [n for n, turn in enumerate(found) if turn.role not in ("system", "assistant", "tool")]
    if not spoken:
        return value, None
    replies = [turn.text for turn in found[spoken[-1] :] if turn.role == "assistant" and turn.text]
    return (value[: spoken[-1] + 1], replies[-1]) if replies else (value, None)


def parsed(value: Any) -> Any:
    """The list or object that a text spells in JSON, as a chat does in a CSV cell. Else the value itself."""
    if isinstance(value, str) and value.startswith(("[", "{")):
        with suppress(ValueError):
            return from_json(value)
    return value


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


def _is_a_tools_result(message: dict[str, Any]) -> bool:
    blocks = message.get("content")
    return isinstance(blocks, list) and all(isinstance(b, dict) and b.get("type") == "tool_result" for b in blocks)


def _plain(key: object) -> str:
    return re.sub(r"[\W_]+", "", str(key)).casefold()


def _is_message(value: Any) -> bool:
    return isinstance(value, dict) and bool(_role(value)) and any(key in value for key in _SAID)


def _role(message: dict[str, Any]) -> str:
    name = next((message[key] for key in _SPEAKER if isinstance(message.get(key), str)), "")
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
