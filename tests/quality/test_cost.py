from threadpoolctl import threadpool_info, threadpool_limits

from evalsuite import judge_quality
from evalsuite.quality import session
from tests.quality.data import questions, split


def test_the_gates_use_one_thread_and_the_callers_setting_is_restored(monkeypatch):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info()}

    seen, run_gates = [], session.run_gates
    monkeypatch.setattr(session, "run_gates", lambda *given: seen.append(threads()) or run_gates(*given))
    batch, train, holdout = split(questions, 30)
    with threadpool_limits(2):
        before = threads()
        judge_quality(batch, train=train, holdout=holdout)
        assert (seen, threads()) == ([{1}], before)
