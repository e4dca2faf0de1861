"""What `stale` could not see is no pass, and each doubt can be settled."""

import os
from pathlib import Path

import pytest

from tests.helpers import Repository, add, ask, configure, drop_excerpts, refused, run, said

QUOTE = "Logs are kept for 30 days."
PAGE = f"# Logs\n\n{QUOTE}\n"
NOTED = f"{PAGE}\n> **Note:** This no longer applies.\n"
LOCAL = ("-c", "protocol.file.allow=always")


@pytest.fixture
def project(suite):
    """A repository that holds both the suite and its docs."""
    configure("corpus: docs")
    return Repository(suite)


def doubts(*options, code=3):
    return [doubt["kind"] for doubt in ask("stale", *options, code=code)["doubts"]]


def enter_clone(repository, *options):
    repository.git(*LOCAL, "clone", "-q", *options, repository.path.as_uri(), "../clone")
    os.chdir("../clone")
    return Repository(".")


@pytest.mark.parametrize(("options", "code"), [(["--commit", "HEAD"], 1), ([], 3)])
def test_a_note_that_overrides_the_source_passes_in_no_clone(project, options, code):
    project.commit({"docs/a.md": PAGE})
    add({"id": "a", "sources": [QUOTE]}, options=options)
    drop_excerpts()
    project.commit()
    project.commit({"docs/a.md": NOTED})
    run("stale", code=code)
    clone = enter_clone(project, "--depth", 1)
    assert doubts() == ["missing_history"]
    clone.git("fetch", "-q", "--unshallow")
    run("stale", code=code)
    run("confirm", "--in-doubt", *(["a"] if options else []))
    run("stale")


@pytest.mark.parametrize("options", [["--commit", "HEAD"], []])
def test_what_the_docs_said_before_the_import_is_no_doubt(project, options):
    project.commit({"docs/a.md": PAGE})
    project.commit({"docs/a.md": NOTED})
    add({"id": "a", "date": "2020-01-01", "expected": "30 days.", "sources": [QUOTE]}, options=options)
    for change in ({}, {"docs/b.md": "Another page."}, {"docs/a.md": f"{NOTED}\n# Fax\n\nIt is gone.\n"}):
        run("stale")
        run("check")
        project.commit(change)
    run("stale")


def test_a_deleted_source_with_no_commit_has_not_moved_to_its_old_copy(project):
    project.commit({"docs/a.md": PAGE, "docs/v1.md": PAGE})
    add({"id": "a", "sources": [{"path": "a.md", "quote": QUOTE}]})
    project.commit({"docs/a.md": None})
    assert ask("stale", code=1)["cases"][0]["status"] == "gone"
    drop_excerpts()
    run("confirm", "--moved")
    assert doubts() == ["unknown_commit"]


def test_a_whole_paragraph_that_grew_needs_no_history(suite):
    configure("corpus: docs")
    Path("docs").mkdir()
    Path("docs/a.md").write_text(PAGE)
    add({"id": "a", "sources": [QUOTE]})
    run("stale")
    Path("docs/a.md").write_text(f"{PAGE}This no longer applies.")
    assert ask("stale", code=1)["cases"][0]["status"] == "context"


@pytest.mark.parametrize(
    ("text", "file", "definition"),
    [
        ("Kept for {{ site.keep_days }} days.", "mkdocs.yml", "extra:\n  keep_days: 30\n  other: 5\n"),
        ('Retention:\n--8<-- "parts/keep.md"', "parts/keep.md", "30 days."),
        ("Retention: {% include 'keep.html' %}", "_includes/keep.html", "30 days."),
        ("Kept for |days| days.", "docs/names.rst", ".. |days| replace:: 30\n.. |other| replace:: 5\n"),
        ("Kept for a while.[^1]", "docs/a.md", "# Logs\n\nKept for a while.[^1]\n\n# B\n\n[^1]: 30 days.\n[^2]: 5\n"),
    ],
)
@pytest.mark.parametrize("since", [(), ("--since", "HEAD~")])
def test_text_that_a_source_takes_from_elsewhere(project, text, file, definition, since):
    page = "a.rst" if file.endswith(".rst") else "a.md"
    project.commit({f"docs/{page}": f"Logs\n====\n\n{text}\n"} | {file: definition})
    add({"id": "a", "sources": [f"{page}#logs"]}, options=["--commit", "HEAD"])
    project.commit({file: definition.replace("5", "6")})
    run("stale", *since)
    project.commit({file: definition.replace("30", "14")})
    (finding,) = ask("stale", *since, code=1)["cases"][0]["findings"]
    assert (finding["status"], "30" in finding["old"], "14" in finding["new"]) == ("changed", True, True)
    run("confirm", "a")
    run("stale", *since)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.md", PAGE, PAGE + "\n{{< note >}}\nFree projects have none.\n{{< /note >}}\n"),
        ("a.md", "Erstattungen dauern 30 Tage.\n", "Erstattungen dauern 30 Tage.\n\nDies gilt nicht für Firmen.\n"),
        ("a.html", "<p>Set:</p><x><![CDATA[days = 30]]></x>", "<p>Set:</p><x><![CDATA[days = 14]]></x>"),
    ],
)
def test_changes_in_other_markup_and_languages(docs, name, before, after):
    source = f"{name}:1-3"
    add({"id": "a", "sources": [source]}, options=["--commit", docs.commit({name: before})])
    run("stale")
    docs.commit({name: after})
    run("stale", code=1)


def test_a_report_among_the_docs_is_no_page(project):
    add({"id": "a", "sources": [QUOTE]}, options=["--commit", project.commit({"docs/a.md": PAGE, "docs/b.md": "Hi."})])
    project.write({"docs/a.md": None})
    run("report", "-o", "docs/report.html")
    assert ask("stale", code=1)["cases"][0]["status"] == "gone"


@pytest.mark.parametrize(("folder", "code"), [("docs", 2), ("docs/module", 3)])
def test_since_sees_a_submodules_new_commit(project, folder, code):
    module = Repository("../module")
    module.commit({"a.md": PAGE})
    project.git(*LOCAL, "submodule", "add", "-q", module.path, folder)
    project.commit()
    add({"id": "a", "sources": [QUOTE]}, options=["--commit", "HEAD"])
    project.commit()
    run("stale", "--since", "main")
    project.git("switch", "-q", "-c", "pull")
    module.commit({"a.md": PAGE.replace("30", "7")})
    project.git(*LOCAL, "submodule", "update", "-q", "--remote")
    project.commit()
    clone = enter_clone(project)
    assert "git submodule update --init" in said("stale", "--since", "origin/main", code=code)
    clone.git(*LOCAL, "submodule", "update", "-q", "--init")
    assert ask("stale", "--since", "origin/main", code=1)["need_review"] == 1


def test_since_needs_the_commit_where_the_branch_began(project):
    add({"id": "a", "sources": [QUOTE]}, options=["--commit", project.commit({"docs/a.md": PAGE})])
    project.commit()
    project.git("switch", "-q", "-c", "pull")
    project.commit({"docs/a.md": NOTED})
    enter_clone(project, "--depth", 1, "--no-single-branch")
    assert "git fetch --unshallow" in refused("stale", "--since", "origin/main")


def test_since_against_the_wrong_docs_or_no_cases(project):
    commit = project.commit({"docs/a.md": PAGE, "src/b.md": "Code."})
    add({"id": "a", "sources": [QUOTE]}, options=["--commit", commit])
    assert doubts("--since", "HEAD", "--corpus", "src") == ["no_source_found"]
    assert doubts("--origin", "sampled") == ["no_cases"]
