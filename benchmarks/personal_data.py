"""How often ordinary questions are taken for personal data, and how much of what people type is found.

    python benchmarks/personal_data.py [FILE...] [--show]

Each FILE is a CSV file with a column `text`, such as Banking77's, or gzipped JSON whose `cases` have an `input` and an
`expected`. Read what --show prints: real data may hold real addresses. The invented examples are model-written.
"""

import argparse
import csv
import gzip
import json
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random

from evalsuite.text.stand_ins import masked

SENTENCES = ("{}", "hi, {} thanks", "It still fails. {}.", "({})", "see below\n{}\nregards")
# Each # is a digit, and each ? a letter or a digit.
TYPED = {
    "phone number": (
        *("+1 202 555 01##", "+1202555####", "(415) 555-####", "415-555-####", "415.555.####", "1-415-555-####"),
        *("+44 20 7946 0###", "+44 (0)20 7946 0###", "020 7946 0###", "07700 900###", "07700900###", "+4915123######"),
        *("0049 30 1234####", "030/1234####", "06 12 ## ## ##", "06.12.##.##.##", "+91 98765 #####", "0412 ### ###"),
        *("call me on 415555####", "my number is 98765#####", "phone: 555-####", "whatsapp 612 ### ###"),
        *("+55 (11) 91234-####", "tel 415555####", "415555####", "it's 98765 #####", "you can get me on 555 ####"),
    ),
    "email address": (
        *("jane.doe##@example.com", "J_Doe+shop##@Mail.Example.co.uk", "o'neil##@example.org", "<a##@example.net>"),
        *("mailto:jo##@example.com", "jo## @ example.com", "jo##[at]example.com", "jo## at gmail dot com"),
        *("https://example.com/?u=jo##%40example.com", "jörg##@example.de", "jo##@example"),
    ),
    "secret key": (
        *("sk-proj-" + "?" * 48, "sk-ant-api03-" + "?" * 60, "ghp_" + "?" * 36, "sk_live_" + "?" * 24),
        *("AKIA################", "AIza" + "?" * 35, "xoxb-###########-" + "?" * 24, "hf_" + "?" * 34),
        *("Bearer 7" + "?" * 40, "api_key=7" + "?" * 31, "my password is Tr?????#", "postgres://app:????????@db/x"),
        *(f"eyJ{'?' * 20}.eyJ{'?' * 40}.{'?' * 43}", "I pasted " + "?" * 32),
    ),
}
ORDINARY = (
    *("order ########", "order ###-#######-#######", "order 4###############", "no. 2#########", "INV-2026-######"),
    *("2026-0#-1#", "1#/0#/2026 1#:3#", "0#.0#.2026", "v#.##.#", "10.0.1####.####", "$#,###,###.##", "€# ### ###"),
    *(
        "error 0x8007####",
        "E#### and E####",
        "########-####-4###-a###-############",
        "192.168.1##.1##",
        "1Z###AA1########",
    ),
    *(
        "tracking 9400 1### #### #### #### ##",
        "17########",
        "ISBN 978-#-###-#####-#",
        "ZIP #####-####",
        "4###############",
    ),
)


def kinds_in(value):
    found = []
    masked(value, lambda kind, text: found.append((kind, text)))
    return found


def filled(form, random):
    letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
    choices = {"#": "0123456789", "?": letters}
    return "".join(random.choice(choices.get(one, one)) for one in form.replace("/?", "/\0")).replace("\0", "?")


def card(random):
    start, length = random.choice([("4", 16), ("51", 16), ("2221", 16), ("37", 15), ("6011", 16)])
    digits = start + filled("#" * (length - len(start) - 1), random)
    total = sum(sum(divmod(int(digit) * (2 - place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    digits += str(-total % 10)
    cuts = (0, 4, 10, 15) if length == 15 else (0, 4, 8, 12, 16)
    number = random.choice(["", " ", "-", "."]).join(digits[a:b] for a, b in pairwise(cuts))
    return number + random.choice(["", " exp 12/29", " 12/29 123", ", cvv 123"])


def columns(path):
    if path.suffix == ".csv":
        with path.open(encoding="utf-8", newline="") as file:
            return {"text": [row["text"] for row in csv.DictReader(file)]}
    cases = json.loads(gzip.decompress(path.read_bytes()))["cases"]
    return {field: [case[field] for case in cases] for field in ("input", "expected")}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--show", action="store_true")
    given, random = parser.parse_args(), Random(0)
    for path in given.files:
        for name, values in columns(path).items():
            flagged = [found for value in values if (found := kinds_in(value))]
            print(f"{path.name}, {name}: {len(flagged):,} of {len(values):,} flagged")
            if given.show:
                print(
                    *(f"  {kind}: {text}" for kind, text in sorted({one for row in flagged for one in row})), sep="\n"
                )
    examples = {kind: [(form, filled(form, random)) for form in forms * 50] for kind, forms in TYPED.items()}
    examples["card number"] = [("a card", card(random)) for _ in range(1000)]
    examples["ordinary figures"] = [(form, filled(form, random)) for form in ORDINARY * 50]
    for kind, typed in examples.items():
        is_personal = kind != "ordinary figures"
        wrong = Counter(
            form for form, text in typed if bool(kinds_in(random.choice(SENTENCES).format(text))) != is_personal
        )
        print(f"{kind}: {wrong.total():,} of {len(typed):,} {'missed' if is_personal else 'flagged'} {dict(wrong)}")


if __name__ == "__main__":
    main()
