"""OpenTelemetry's GenAI spans, as OTLP JSON or as the Python SDK prints them."""

from collections import defaultdict
from typing import Any

from evalsuite.formats.platforms.platform import Platform
from evalsuite.formats.platforms.records import Record, getter
from evalsuite.formats.platforms.shapes import INNER_STEP, Traces
from evalsuite.formats.tables import cells
from evalsuite.text.chat import turns

_INPUT = "attributes/gen_ai.input.messages attributes/gen_ai.prompt attributes/input.value"
_OUTPUT = "attributes/gen_ai.output.messages attributes/gen_ai.completion attributes/output.value"

_trace_id, _parent = getter("trace_id context/trace_id"), getter("parent_span_id parent_id")
_session = getter("attributes/gen_ai.conversation.id attributes/session.id")


def _spans(request: Record) -> list[Record] | None:
    if not isinstance(request.get("resourceSpans"), list):
        return None
    return [
        span | {"attributes": _mapping(span.get("attributes", ()))}
        for resource in request["resourceSpans"]
        for scope in resource.get("scopeSpans", ())
        for span in scope.get("spans", ())
    ]


def _mapping(pairs: Any) -> Record:
    return {pair["key"]: _value(pair.get("value") or {}) for pair in pairs}


def _value(typed: Record) -> Any:
    if "arrayValue" in typed:
        return list(map(_value, typed["arrayValue"].get("values", ())))
    if "kvlistValue" in typed:
        return _mapping(typed["kvlistValue"].get("values", ()))
    return next(iter(typed.values()), None)


def _messages(value: Any) -> Any:
    """Messages with `parts` as plain ones, which a harness can send again."""
    chat = turns(value) if isinstance(value, list) else None
    return [{"role": role, "content": text} for role, text in chat] if chat and "parts" in value[0] else value


def _time(span: Record, which: str) -> Any:
    return span.get(f"{which}_time") or int(span.get(f"{which}_time_unix_nano", 0)) // 10**6


def spans_as_traces(marks: str, asked: str, answered: str) -> Traces:
    """One exchange a trace: that of its root span, else the first call's question and the last call's answer."""

    def find_exchanges(spans: list[Record]) -> None:
        by_trace = defaultdict(list)
        for span in spans:
            by_trace[_trace_id(span)].append(span)
        if None in by_trace:
            raise KeyError("trace_id")
        for steps in by_trace.values():
            calls = [span for span in steps if input_of(span)] or steps
            calls = [span for span in calls if not _parent(span)] or calls
            first = min(calls, key=lambda span: _time(span, "start"))
            last = max(calls, key=lambda span: _time(span, "end"))
            first["exchange"] = {
                "input": _messages(cells.structured(input_of(first))),
                "output": output_of(last),
                "session": next(filter(None, map(_session, steps)), None),
            }

    input_of, output_of = getter(asked), getter(answered)
    return Traces(
        marks=marks,
        id=_trace_id,
        input="exchange/input",
        output="exchange/output",
        session="exchange/session",
        date=lambda span: _time(span, "start"),
        prepare=find_exchanges,
        left_out={INNER_STEP: lambda span: "exchange" not in span},
    )


_MARKS = "trace_id span_id attributes start_time_unix_nano | context attributes start_time resource"
ADAPTER = Platform("OpenTelemetry", [spans_as_traces(_MARKS, _INPUT, _OUTPUT)], unwrap=_spans).adapter()
