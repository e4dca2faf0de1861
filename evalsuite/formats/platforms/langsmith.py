"""LangSmith's runs, examples, and experiments as `to_pandas()` and `get_test_results()` give them."""

from evalsuite.formats.platforms.platform import Platform
from evalsuite.formats.platforms.records import at, scaled
from evalsuite.formats.platforms.shapes import INNER_STEP, OF_AN_EXPERIMENT, Items, Results, Traces

ADAPTER = Platform(
    "LangSmith",
    [
        Results(
            marks="example_id feedback execution_time",
            id="example_id",
            input="inputs input",
            output="outputs",
            expected="reference",
            labels="metadata",
            scores=lambda row: ((f"feedback.{name}", value, None) for name, value in at(row, "feedback").items()),
            error="error",
            latency_ms=scaled("execution_time", 1000),
            link="id",
        ),
        Results(
            marks="run_type reference_example_id feedback_stats",
            id="reference_example_id",
            input="inputs",
            output="outputs",
            scores=lambda run: ((name, one["avg"], None) for name, one in (at(run, "feedback_stats") or {}).items()),
            error="error",
            experiment="session_id",
            date="start_time",
            tokens="total_tokens",
            cost="total_cost",
            link="app_path trace_id",
            left_out={INNER_STEP: "parent_run_id"},
        ),
        Traces(
            marks="run_type inputs start_time",
            id="id",
            input="inputs",
            output="outputs",
            date="start_time",
            # A run's own session_id is its project.
            session="extra/metadata/thread_id extra/metadata/session_id extra/metadata/conversation_id",
            tags="tags",
            link="app_path",
            left_out={INNER_STEP: "parent_run_id", OF_AN_EXPERIMENT: "reference_example_id"},
        ),
        Items(
            marks="inputs outputs dataset_id modified_at",
            id="id",
            input="inputs",
            expected="outputs",
            labels="metadata",
            date="created_at",
        ),
    ],
    item=lambda case, asked, expected, labels: {"inputs": asked, "outputs": expected, "metadata": labels},
    answer_key="answer",
).adapter()
