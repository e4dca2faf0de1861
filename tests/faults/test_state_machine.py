"""Commands, hand edits, index deletions and git merges in any order, against a plain model of the suite."""

import json
import re
import shutil
import subprocess
import tempfile
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from evalsuite import EvalsuiteError, Suite
from tests.helpers import Repository

ids = st.sampled_from(["a", "b", "007", "é", "e", "f"])
classes = st.sampled_from(["x", "y"])
answers = st.sampled_from(["one", "two", "line\nbreak", "=3"])
rows = st.dictionaries(ids, st.tuples(classes, answers), min_size=1)
changes = st.tuples(st.just("expected"), answers) | st.tuples(st.just("class"), classes)


@dataclass
class Model:
    """One branch. A removal or retirement is a case's id and a serial number, since each is undone by itself."""

    cases: dict = field(default_factory=dict)
    removed: dict = field(default_factory=dict)  # id to the versions that a restoration may draw on
    removals: set = field(default_factory=set)
    retirements: set = field(default_factory=set)
    erased: set = field(default_factory=set)
    edited: set = field(default_factory=set)
    runs: dict = field(default_factory=dict)
    decisions: int = 0
    touched: set = field(default_factory=set)  # since the fork: id and field, on record
    by_hand: set = field(default_factory=set)  # ids, ever

    @property
    def retired(self):
        return {one for one, _ in self.retirements}

    def versions(self, one):
        return [self.cases[one]] if one in self.cases else self.removed.get(one, [])


def three_way(base, ours, theirs):
    return (ours & theirs) | ((ours | theirs) - base)


def is_drawn_from(case, versions):
    return all(value in [version[name] for version in versions] for name, value in case.items())


class SuiteAgainstModel(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp(dir="."))
        Suite.init(self.folder)
        self.suite = Suite.open(self.folder)
        self.repository = Repository(self.folder)
        (self.folder / ".git/info/attributes").write_text("*.jsonl merge=union\n")  # keeps both sides of a conflict
        self.repository.commit()
        self.repository.git("branch", "other")
        self.branches, self.serial = ["main", "other"], count()
        self.model, self.other, self.base = Model(), Model(), Model()

    def found(self):
        listed = self.suite.cases(all=True).cases
        return {case.id: {"class": case.class_, "expected": case.expected, "origin": case.origin} for case in listed}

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
        return {one for one, case in self.model.cases.items() if (case["origin"], case["class"]) == ("generated", name)}

    @rule(rows=rows)
    def import_cases(self, rows):
        records = {
            one: {"class": name, "expected": answer, "origin": "sampled" if one in "ef" else "generated"}
            for one, (name, answer) in rows.items()
        }
        result = self.suite.import_cases([{"id": i} | r for i, r in records.items()], adjudicated=True, update=True)
        added = updated = 0
        for one, record in records.items():
            if one in self.model.removed or one in self.model.erased:
                continue
            old = self.model.cases.get(one)
            new = record | {name: old[name] for name in record if (one, name) in self.model.edited}
            added, updated = added + (old is None), updated + (old not in (None, new))
            self.model.touched |= {(one, name) for name in new if old and old[name] != new[name]}
            self.model.cases[one] = new
        assert (result.added, result.updated) == (added, updated)
        self.model.decisions += bool(updated)

    @rule(one=ids, change=changes)
    def edit(self, one, change):
        name, value = change
        done = self.attempt(one in self.model.cases, lambda: self.suite.edit({name: value}, ids=one, reason="x"))
        if done and self.model.cases[one][name] != value:
            self.model.cases[one][name] = value
            self.model.edited.add((one, name))
            self.model.touched.add((one, name))
            self.model.decisions += 1

    @rule(one=ids)
    def remove(self, one):
        if self.attempt(one in self.model.cases, lambda: self.suite.remove(one, reason="x")):
            self.model.removed[one] = [self.model.cases.pop(one)]
            self.model.removals.add((one, next(self.serial)))
            self.model.decisions += 1

    @rule(one=st.sampled_from(["b", "f"]))
    def erase(self, one):
        known = one in self.model.cases or one in self.model.removed or one in self.model.erased
        if self.attempt(known, lambda: self.suite.remove(one, reason="x", erase=True)):
            self.model.cases.pop(one, None)
            self.model.removed.pop(one, None)
            self.model.erased.add(one)
            self.model.decisions += 1

    @rule(one=ids)
    def restore(self, one):
        if self.attempt(one in self.model.removed, lambda: self.suite.restore(one, reason="x")):
            self.model.cases[one] = self.found()[one]
            assert is_drawn_from(self.model.cases[one], self.model.removed.pop(one))
            self.model.removals -= {removal for removal in self.model.removals if removal[0] == one}
            self.model.decisions += 1

    @rule(name=classes)
    def retire(self, name):
        active = self.generated(name) - self.model.retired
        if self.attempt(active, lambda: self.suite.retire(name, reason="x", force=True)):
            self.model.retirements |= {(one, next(self.serial)) for one in active}
            self.model.decisions += 1

    @rule(name=classes)
    def resurrect(self, name):
        resting = self.generated(name) & self.model.retired
        if self.attempt(resting, lambda: self.suite.resurrect(name, reason="x")):
            self.model.retirements -= {one for one in self.model.retirements if one[0] in resting}
            self.model.decisions += 1

    @rule()
    def reconcile(self):
        self.model.decisions += bool(self.suite.reconcile(reason="x").files)
        assert self.suite.cases().notes == []

    @rule()
    def switch_branch(self):
        self.repository.commit()
        self.branches.reverse()
        self.repository.git("switch", "-q", self.branches[0])
        self.model, self.other = self.other, self.model

    @precondition(lambda self: self.base not in (self.model, self.other))
    @rule(side=st.integers(0, 1))
    def merge(self, side):
        self.repository.commit()
        try:
            self.repository.git("merge", "-q", "--no-edit", self.branches[1])
        except subprocess.CalledProcessError:
            # One branch deleted a file that the other changed, or both erased from one decision.
            conflicts = self.repository.git("diff", "--name-only", "--diff-filter=U").splitlines()
            for name in (name for name in conflicts if name.endswith(".yaml")):
                self.repository.git("checkout", "-q", "--ours", name)
        base, ours, theirs = self.base, self.model, self.other
        self.model = merged = Model(
            removals=three_way(base.removals, ours.removals, theirs.removals),
            retirements=three_way(base.retirements, ours.retirements, theirs.retirements),
            erased=ours.erased | theirs.erased,
            edited=ours.edited | theirs.edited,
            runs=ours.runs | theirs.runs,
            decisions=ours.decisions + theirs.decisions - base.decisions,
            by_hand=ours.by_hand | theirs.by_hand,
        )
        disputed, found = self.settle(side), self.found()
        for one in {*ours.cases, *ours.removed, *theirs.cases, *theirs.removed} - merged.erased:
            versions = ours.versions(one) + theirs.versions(one)
            if any(removal[0] == one for removal in merged.removals):
                merged.removed[one] = versions
                continue
            merged.cases[one] = found[one]
            assert is_drawn_from(found[one], versions)
            if one not in merged.by_hand and one in base.cases:
                self.check_that_no_change_is_lost(one, ours, theirs, disputed)
            elif one in ours.cases and one in theirs.cases and not base.versions(one):
                touched = {name for case_id, name in ours.touched | theirs.touched if case_id == one}
                assert touched or (one in disputed) == (ours.cases[one] != theirs.cases[one])
        self.repository.commit()
        self.repository.git("branch", "-f", self.branches[1])
        self.other, self.base = deepcopy(merged), deepcopy(merged)

    def check_that_no_change_is_lost(self, one, ours, theirs, disputed):
        """A field that only one branch changed has that branch's value, and nobody is asked."""
        changing = {
            name: [branch for branch in (ours, theirs) if (one, name) in branch.touched]
            for name in ("class", "expected")
        }
        for name, branches in changing.items():
            if len(branches) == 1:
                assert self.model.cases[one][name] == branches[0].cases[one][name]
        assert one not in disputed or any(len(branches) == 2 for branches in changing.values())

    def settle(self, side):
        """Do as the refusal says, until the suite opens."""
        disputed = set()
        while True:
            try:
                self.suite.log()
                break
            except EvalsuiteError as error:
                one = re.search(r'The copies of "(.+?)" differ', str(error))[1]
                file, line = re.findall(r"(\S+), line (\d+):", str(error))[side]
            assert self.suite.reconcile(one, keep=f"{file}:{line}", reason="x").settled == [one]
            disputed.add(one)
            self.model.decisions += 1
        for decision in self.suite.log(action="reconcile").decisions if disputed else ():
            self.model.edited.update((change.id, name) for change in decision.changes for name in change.after)
        return disputed

    @rule(results=st.dictionaries(ids, st.booleans(), min_size=1))
    def record(self, results):
        name, rows = f"run{next(self.serial)}", [{"id": one, "passed": passed} for one, passed in results.items()]
        if self.attempt(results.keys() & self.model.cases.keys(), lambda: self.suite.record(rows, name=name)):
            self.model.runs[name] = results

    @rule(one=ids, answer=answers, ending=st.sampled_from(["\n", "\r\n"]))
    def edit_by_hand(self, one, answer, ending):
        for file in self.folder.glob("manifests/cases/*.jsonl"):
            lines = map(json.loads, file.read_bytes().splitlines())
            lines = [line | {"expected": answer} if line["id"] == one else line for line in lines]
            file.write_bytes("".join(json.dumps(line) + ending for line in lines).encode())
        if one in self.model.cases:
            self.model.cases[one]["expected"] = answer
        if one in self.model.removed:  # a merge may have brought its line back
            self.model.removed[one].append(self.model.removed[one][0] | {"expected": answer})
        self.model.by_hand.add(one)
        self.model.touched.add((one, "expected"))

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
        assert self.found() == self.model.cases
        assert set(listed.retired) == self.model.retired & self.model.cases.keys()
        assert len(self.suite.log().decisions) == self.model.decisions
        rows = self.suite.sql("select run, case_id, passed from results where case_id not like 'unknown-%'").rows
        assert {tuple(row.values()) for row in rows} == {
            (name, one, passed) for name, results in self.model.runs.items() for one, passed in results.items()
        }


class BranchesAgainstModel(SuiteAgainstModel):
    """Starts with work on both branches, which a random order of commands seldom reaches."""

    @initialize(shared=rows, work=st.lists(st.tuples(rows, ids, changes), min_size=2, max_size=2))
    def diverge(self, shared, work):
        self.import_cases(shared)
        self.repository.commit()
        self.repository.git("branch", "-f", self.branches[1])
        self.other, self.base = deepcopy(self.model), deepcopy(self.model)
        for own, one, change in work:
            self.import_cases(own)
            self.edit(one, change)
            self.switch_branch()


TestBranchesAgainstModel = BranchesAgainstModel.TestCase
TestBranchesAgainstModel.settings = settings(max_examples=settings().max_examples // 4, stateful_step_count=25)
TestSuiteAgainstModel = SuiteAgainstModel.TestCase
TestSuiteAgainstModel.settings = settings(max_examples=settings().max_examples // 4, stateful_step_count=25)
