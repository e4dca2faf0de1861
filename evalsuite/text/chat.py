"""The turns of a chat, in the shapes that OpenAI, Anthropic, Gemini, ShareGPT and LangChain write."""

from typing import Any, NamedTuple

from evalsuite.text.terms import flattened

_SPEAKER = ("role", "from", "speaker", "sender", "author", "type")
_SAID = ("content", "value", "text", "parts", "message", "tool_calls", "function_call")
_CHAT = ("messages", "conversations", "conversation", "contents", "turns")
_IN_A_BLOCK = ("text", "content", "thinking", "input", "function")
_ROLES = {
    "human": "user",
    "gpt": "assistant",
    "ai": "assistant",
    "model": "assistant",
    "bot": "assistant",
    "developer": "system",
}


class Turn(NamedTuple):
    role: str  # system, user or assistant, else as the chat names it
    text: str


def turns(value: Any) -> list[Turn] | None:
    """The turns of a list of messages, or of an object that holds one. None for anything else."""
    if isinstance(value, dict):
        key = next((key for key in _CHAT if key in value), None)
        if key is None or (found := turns(value[key])) is None:
            return None
        # What stands beside the messages, such as Anthropic's "system", sets the scene as a system prompt does.
        beside = (_text(item) or flattened(item) for name, item in value.items() if name != key)
        return [*(Turn("system", text) for text in beside if text), *found]
    if not isinstance(value, list) or not value or not all(map(_is_message, value)):
        return None
    return [Turn(_role(message), _joined(message, _SAID)) for message in value]


def _is_message(value: Any) -> bool:
    return isinstance(value, dict) and bool(_role(value)) and any(key in value for key in _SAID)


def _role(message: dict[str, Any]) -> str:
    name = next((message[key].lower() for key in _SPEAKER if isinstance(message.get(key), str)), "")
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
