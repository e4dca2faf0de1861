import json

import pytest

from evalsuite.text.chat import question_in, shown_input, user_text, with_question

RULES, FIRST, REPLY, LAST = "Be polite.", "Cancel my order", "Which one?", "The blue kettle"


def chat(speaker, said, user="user", bot="assistant", wrap=lambda text: text):
    return [{speaker: who, said: wrap(text)} for who, text in ((user, FIRST), (bot, REPLY), (user, LAST))]


OPENAI = [{"role": "system", "content": RULES}, *chat("role", "content")]
CHATS = {
    "openai": OPENAI,
    "wrapped": {"model": "m-1", "messages": OPENAI},
    "anthropic": {"system": RULES, "messages": chat("role", "content", wrap=lambda t: [{"type": "text", "text": t}])},
    "sharegpt": {"conversations": chat("from", "value", "human", "gpt")},
    "gemini": {"contents": chat("role", "parts", bot="model", wrap=lambda text: [{"text": text}])},
    "opentelemetry": chat("role", "parts", wrap=lambda text: [{"type": "text", "content": text}]),
    "langchain": chat("type", "content", "human", "ai"),
}


@pytest.mark.parametrize("value", CHATS.values(), ids=CHATS)
def test_a_chat_goes_by_what_the_user_said(value):
    for form in (value, json.dumps(value)):
        assert user_text(form) == f"{FIRST}\n{LAST}"
        assert shown_input(form) == LAST
    assert with_question(value, "A pot") == json.loads(json.dumps(value).replace(LAST, "A pot"))


def test_a_tools_result_is_not_the_users_question():
    result = {"role": "user", "content": [{"type": "tool_result", "content": "order 7"}]}
    assert question_in([*OPENAI, result]) == LAST


def test_other_inputs_keep_their_text():
    assert user_text("[urgent] help") == shown_input("[urgent] help") == "[urgent] help"
    assert user_text({"system_prompt": RULES, "question": LAST, "plan": "team"}) == f"{LAST}\nteam"
    assert user_text({"history": OPENAI[:3], "question": LAST}) == f"{FIRST}\n{LAST}"
    assert shown_input({"question": LAST, "plan": "team"}) == LAST
    assert shown_input(None) == ""
