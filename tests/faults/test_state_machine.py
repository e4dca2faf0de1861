"""Commands, hand edits and index deletions in any order, against a plain model of the suite."""

import json
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from evalsuite import EvalsuiteError, Suite

ids = st.sampled_from(["a", "b", "007", "é", "e", "f"])
classes = st.sampled_from(["x", "y"])
answers = st.sampled_from(["one", "two", "line\nbreak", "=3"])


class SuiteAgainstModel(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp(dir="."))
        Suite.init(self.folder)
        self.suite = Suite.open(self.folder)
        self.cases, self.removed, self.retired, self.edited = {}, {}, set(), set()
        self.runs, self.decisions = {}, 0

    def teardown(self):
        shutil.rmtree(self.folder)

    def attempt(self, allowed, call):
        """It is refused exactly when the model says so."""
        if allowed:
            return call()
        with pytest.raises(EvalsuiteError):
            call()
        return None

    def generated(self, name):
        return {one for one, case in self.cases.items() if (case["origin"], case["class"]) == ("generated", name)}

    @rule(rows=st.dictionaries(ids, st.tuples(classes, answers), min_size=1))
    def import_cases(self, rows):
        records = {
            one: {"class": name, "expected": answer, "origin": "sampled" if one in "ef" else "generated"}
            for one, (name, answer) in rows.items()
        }
        result = self.suite.import_cases([{"id": i} | r for i, r in records.items()], adjudicated=True, update=True)
        added = updated = 0
        for one, record in records.items():
            if one in self.removed:
                continue
            old = self.cases.get(one)
            new = record | {field: old[field] for field in record if (one, field) in self.edited}
            added, updated = added + (old is None), updated + (old not in (None, new))
            self.cases[one] = new
        assert (result.added, result.updated) == (added, updated)
        self.decisions += bool(updated)

    @rule(one=ids, change=st.tuples(st.just("expected"), answers) | st.tuples(st.just("class"), classes))
    def edit(self, one, change):
        field, value = change
        done = self.attempt(one in self.cases, lambda: self.suite.edit({field: value}, ids=one, reason="x"))
        if done and self.cases[one][field] != value:
            self.cases[one][field] = value
            self.edited.add((one, field))
            self.decisions += 1

    @rule(one=ids)
    def remove(self, one):
        if self.attempt(one in self.cases, lambda: self.suite.remove(one, reason="x")):
            self.removed[one] = self.cases.pop(one)
            self.decisions += 1

    @rule(one=ids)
    def restore(self, one):
        if self.attempt(one in self.removed, lambda: self.suite.restore(one, reason="x")):
            self.cases[one] = self.removed.pop(one)
            self.decisions += 1

    @rule(name=classes)
    def retire(self, name):
        active = self.generated(name) - self.retired
        if self.attempt(active, lambda: self.suite.retire(name, reason="x", force=True)):
            self.retired |= active
            self.decisions += 1

    @rule(name=classes)
    def resurrect(self, name):
        resting = self.generated(name) & self.retired
        if self.attempt(resting, lambda: self.suite.resurrect(name, reason="x")):
            self.retired -= resting
            self.decisions += 1

    @rule(results=st.dictionaries(ids, st.booleans(), min_size=1))
    def record(self, results):
        name, rows = f"run{len(self.runs)}", [{"id": one, "passed": passed} for one, passed in results.items()]
        results = {one: passed for one, passed in results.items() if one in self.cases or one.isascii()}
        if self.attempt(results.keys() & self.cases.keys(), lambda: self.suite.record(rows, name=name)):
            self.runs[name] = results

    @rule(one=ids, answer=answers, ending=st.sampled_from(["\n", "\r\n"]))
    def edit_by_hand(self, one, answer, ending):
        for file in self.folder.glob("manifests/cases/*.jsonl"):
            lines = map(json.loads, file.read_bytes().splitlines())
            lines = [line | {"expected": answer} if line["id"] == one else line for line in lines]
            file.write_bytes("".join(json.dumps(line) + ending for line in lines).encode())
        if one in self.cases:
            self.cases[one]["expected"] = answer

    @rule(damage=st.booleans())
    def lose_the_index(self, damage):
        index = self.folder / ".evalsuite/index.db"
        if damage and index.exists():
            index.write_bytes(index.read_bytes()[:4200])
        else:
            shutil.rmtree(index.parent, ignore_errors=True)

    @invariant()
    def the_suite_is_the_model(self):
        listed = self.suite.cases(all=True)
        found = {
            case.id: {"class": case.class_, "expected": case.expected, "origin": case.origin} for case in listed.cases
        }
        assert found == self.cases
        assert set(listed.retired) == self.retired & self.cases.keys()
        assert len(self.suite.log().decisions) == self.decisions
        rows = self.suite.sql("select run, case_id, passed from results where case_id not like 'unknown-%'").rows
        assert {tuple(row.values()) for row in rows} == {
            (name, one, passed) for name, results in self.runs.items() for one, passed in results.items()
        }


TestSuiteAgainstModel = SuiteAgainstModel.TestCase
TestSuiteAgainstModel.settings = settings(max_examples=settings().max_examples // 4, stateful_step_count=25)
