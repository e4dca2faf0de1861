"""Where a word can still be found."""

from pathlib import Path

from tests.helpers import said


def everything_shown():
    tables = [("sql", f"select * from {table}", "--json") for table in ("cases", "decisions")]
    commands = [("export", "--all"), ("cases", "--all", "--json"), ("log", "--json"), *tables]
    return "".join(said(*command, *day) for command in commands for day in ((), ("--as-of", "2026-06-01"))).lower()


def files_holding(word):
    paths = (path for path in Path().rglob("*") if path.is_file() and path.parts[0] != ".git")
    return [path for path in paths if word.encode() in path.read_bytes().lower()]
