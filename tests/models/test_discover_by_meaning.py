from importlib.util import find_spec

import pytest

from tests.helpers import add, ask

pytestmark = [
    pytest.mark.models,
    pytest.mark.skipif(not find_spec("sentence_transformers"), reason="needs the models extra"),
    pytest.mark.usefixtures("suite"),
]

# Hardly two share a word that names the topic.
PETS = (
    *("can I bring my dog", "are cats allowed", "is a puppy welcome", "may our kitten stay", "do you accept pets"),
    *("travelling with a labrador", "what about my poodle", "we have a pet rabbit", "is there a kennel for dogs"),
    *("our cat comes too", "any rule on animals", "my terrier needs a bed"),
)
COVERED = {
    "parking": ("where can I park {}", "how much is parking for {}", "is the garage open for {}"),
    "invoice": ("send the invoice for {}", "I need a receipt for {}", "the bill is wrong for {}"),
}
TIMES = ("today", "Monday", "Friday", "March", "last week", "two nights", "the weekend", "tomorrow", "June", "Sunday")


def test_a_topic_without_a_common_word_is_found_by_meaning():
    asked = [(name, form.format(time)) for name, forms in COVERED.items() for form in forms for time in TIMES]
    real = {"origin": "sampled", "adjudicated": False, "class": "unsorted"}
    add(*({"id": f"g{n}", "class": name, "input": text} for n, (name, text) in enumerate(asked[::2])))
    add(*({"id": f"r{n}", "input": text} | real for n, (_, text) in enumerate(asked[1::2])))
    add(*({"id": f"pet{n}", "input": text} | real for n, text in enumerate(PETS)))
    assert ask("discover")["candidates"] == []
    (candidate,) = ask("discover", "--models")["candidates"]
    assert all(one.startswith("pet") for one in candidate["ids"])
