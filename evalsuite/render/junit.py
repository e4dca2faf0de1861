"""A gate's document as JUnit XML: its verdict, then each thing that it judged."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from evalsuite.model.wording import inert
from evalsuite.render.document import Check, Document, Lines

_NOT_IN_XML = re.compile("[\ufffe\uffff]")
_ELEMENTS = {"fail": "failure", "inconclusive": "error", "skipped": "skipped"}
_COUNTS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def _text(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", inert(text))


def as_junit(document: Document, notes: Sequence[str], gate: str, exit_code: int) -> str:
    """The file is red exactly when the exit code is. Too little evidence is an error, never a pass."""
    said = [line for part in document.parts if isinstance(part, Lines) for line in part.lines]
    verdict = Check("verdict", "fail" if exit_code == 1 else "inconclusive" if exit_code else "pass", document.headline)
    root = Element("testsuites", name="evalsuite")
    suite = SubElement(root, "testsuite", name=f"evalsuite {gate}")
    for check in (verdict, *document.checks):
        test = SubElement(suite, "testcase", classname=f"evalsuite.{gate}", name=_text(check.name), time="0")
        details = "\n".join([check.message, *said, *notes]) if check is verdict else check.message
        if check.status != "pass":
            tag = _ELEMENTS[check.status] if exit_code else "skipped"
            SubElement(test, tag, message=_text(check.message)).text = _text(details)
        elif details:
            SubElement(test, "system-out").text = _text(details)
    counts = {"tests": str(len(suite))} | {name: str(len(suite.findall(f"*/{tag}"))) for name, tag in _COUNTS.items()}
    for element in (root, suite):
        element.attrib |= counts
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "unicode")}\n'
