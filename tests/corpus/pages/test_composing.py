"""A page's blocks hold what its readers see."""

import json
from pathlib import Path

import pytest

from evalsuite.corpus.pages.snapshot import Corpus
from evalsuite.model.errors import EvalsuiteError
from tests.helpers import Repository, add, ask, configure, run

KEPT = "Kept for 30 days."
SNIPPETS = "markdown_extensions:\n  - pymdownx.snippets:\n      base_path: [inc]\n  - x: !!python/name:a.b\n"
SITES = {
    "snippet": ("a.md", '--8<-- "k.md"', {"mkdocs.yml": SNIPPETS, "inc/k.md": KEPT, "docs/k.md": "Other."}),
    "snippet section": (
        "a.md",
        '--8<-- "k.txt:b"',
        {"k.txt": f"No.\n# --8<-- [start:b]\n{KEPT}\n# --8<-- [end:b]\nNo."},
    ),
    "snippet lines": ("a.md", '--8<-- "k.txt:2:2"', {"k.txt": f"No.\n{KEPT}\nNo."}),
    "snippet block": ("a.md", "--8<--\nk.txt\n--8<--", {"k.txt": KEPT}),
    "include-markdown": (
        "a.md",
        '{%\n  include-markdown "../README.md"\n  start="<!--a-->"\n  end="<!--b-->"\n%}',
        {"README.md": f"No.\n<!--a-->\n{KEPT}\n<!--b-->\nNo."},
    ),
    "macros": ("a.md", "Kept for {{ plan.days }} days.", {"mkdocs.yml": "extra:\n  plan: {days: 30}"}),
    "macros' file": (
        "a.md",
        "Kept for {{ days }} days.",
        {"mkdocs.yml": "plugins:\n  - macros:\n      include_yaml: [v/x.yml]", "v/x.yml": "days: 30"},
    ),
    "nested": ("a.md", "{% include 'b.j2' %}", {"b.j2": "Kept for {{ n }} days.", "mkdocs.yml": "extra: {n: 30}"}),
    "jekyll": ("a.md", "{% include k.md n=30 %}", {"_includes/k.md": "Kept for {{ include.n }} days."}),
    "jekyll data": ("a.md", "Kept for {{ site.data.plan.days }} days.", {"_data/plan.yml": "days: 30"}),
    "hugo param": ("a.md", 'Kept for {{< param "keepDays" >}} days.', {"hugo.toml": "[params]\nkeepdays = 30"}),
    "hugo folder": ("a.md", "Kept for {{% param days %}} days.", {"config/_default/params.yaml": "days: 30"}),
    "hugo include": ("a.md", '{{% include "k.md" %}}', {"includes/k.md": f"---\nheadless: true\n---\n{KEPT}"}),
    "hugo shortcode": (
        "a.md",
        "{{< kept >}}",
        {"layouts/shortcodes/kept.html": "Kept for {{ .Site.Params.n }} days.", "hugo.yaml": "params: {n: 30}"},
    ),
    "mdx": ("a.mdx", "import K from './_k.mdx';\n\n<K n=\"30\" />", {"docs/_k.mdx": "Kept for {props.n} days."}),
    "mdx value": ("a.mdx", "import { n } from '/v.mdx';\n\nKept for {n} days.", {"v.mdx": "export const n = 30;"}),
    "myst": ("a.md", "```{include} ../k.md\n```", {"k.md": KEPT}),
    "myst value": ("a.md", "Kept for {{ n }} days.", {"docs/conf.py": 'myst_substitutions = {"n": "30"}'}),
    "set in an include": (
        "a.md",
        "{% include 'k.j2' %}",
        {"k.j2": "<!-- {% set n = 30 %} -->\n\nKept for {{ n }} days."},
    ),
    "asciidoc, set twice": ("a.adoc", ":n: 30\n\nKept for {n} days.\n\n:n: 60", {}),
    "rest": ("a.rst", ".. include:: ../k.rst\n   :start-after: mark", {"k.rst": f"No.\n\n.. mark\n\n{KEPT}"}),
    "sphinx": ("a.rst", "Kept for |n| days.", {"docs/conf.py": 'rst_epilog = """\n.. |n| replace:: 30\n"""'}),
    "asciidoc": (
        "a.adoc",
        ":n: 30\n\ninclude::partial$k.adoc[tag=b]",
        {"partials/k.adoc": "No.\n// tag::b[]\nKept for {n} days.\n// end::b[]\n"},
    ),
}


def blocks(files, page="a.md", commit=False):
    repository = Repository("site")
    head = repository.commit(files)
    corpus = Corpus(repository.path / "docs")
    return (corpus.at(head) if commit else corpus.working_tree).page(page).blocks


@pytest.mark.parametrize("commit", [False, True])
@pytest.mark.parametrize(("page", "text", "files"), SITES.values(), ids=SITES)
def test_includes_and_variables_are_filled_in_on_the_pages_own_lines(page, text, files, commit):
    found = blocks({f"docs/{page}": f"First.\n\n{text}\n\nLast.\n"} | files, page, commit)
    assert [block.text for block in found] == ["First.", KEPT, "Last."]
    assert found[-1].start == text.count("\n") + 5


def test_no_page_reads_outside_the_repository_or_what_git_ignores():
    Path("outside.md").write_text("Secret")
    Path("site/docs").mkdir(parents=True)
    Path("site/docs/link.md").symlink_to(Path("outside.md").resolve())
    names = ["../../outside.md", Path("outside.md").resolve(), "link.md", ".env", ".git/config", "a.md"]
    page = "\n\n".join(f'--8<-- "{name}"' for name in names)
    found = blocks({"docs/a.md": page, ".env": "Secret", ".gitignore": ".env"})
    assert "\n\n".join(block.text for block in found) == page


def test_includes_that_multiply_without_end_are_refused():
    files = {f"p{n}.txt": f'--8<-- "p{n + 1}.txt"\n' * 2 for n in range(30)}
    with pytest.raises(EvalsuiteError, match="includes more than"):
        blocks({"docs/a.md": '--8<-- "p0.txt"'} | files)


@pytest.fixture
def site(suite):
    configure("corpus: docs")
    repository = Repository(suite)
    repository.commit({"docs/a.md": "# Logs\n\nKept for {{ n }} days.\n", "mkdocs.yml": "extra: {n: 30}"})
    return repository


@pytest.mark.parametrize("source", [KEPT, "Kept for {{ n }} days.", "a.md", "a.md#logs"])
def test_a_changed_variable_is_seen_without_a_commit(site, source):
    add({"id": "a", "sources": [source]})
    run("stale")
    site.write({"mkdocs.yml": "extra: {n: 14}"})
    assert ask("stale", code=1)["cases"][0]["findings"][0]["new"] == "Kept for 14 days."
    run("confirm", "a")
    run("stale")
    site.write({"mkdocs.yml": "extra: {n: 7}"})
    run("stale", code=1)


@pytest.mark.parametrize("with_commit", [True, False])
@pytest.mark.parametrize("whole_file", [True, False])
def test_a_source_stored_before_variables_were_filled_in(site, with_commit, whole_file):
    add({"id": "a", "sources": ["a.md"]}, options=["--commit", "HEAD"] if with_commit else [])
    (file,) = Path("manifests/cases").glob("*.jsonl")
    quoted = {
        "quote": "Kept for {{ n }} days.",
        "start_line": 3,
        "end_line": 3,
        "headings": ["Logs"],
        "extent": "whole",
    }
    source = {"path": "a.md"} | ({"blob": site.git("rev-parse", "HEAD:docs/a.md")} if whole_file else quoted)
    file.write_text(json.dumps(json.loads(file.read_text()) | {"sources": [source]}) + "\n")
    site.commit()
    assert ask("stale", code=0 if with_commit else 3)["cases"] == []
    site.commit({"mkdocs.yml": "extra: {n: 14}"})
    run("stale", code=1 if with_commit else 3)
    run("confirm", "a")
    run("stale")


UNFILLED = {
    "unknown settings": ("a.md", "Kept for {{ days }} days.", {"eleventy.js": "days = 30"}),
    "macro": ("a.md", "Kept for {{ days('pro') }} days.", {}),
    "computed": ("a.md", "Kept for {{ days }} days.", {"main.py": "days = 30 * weeks"}),
    "set from code": ("a.md", "{% set days = limit * 2 %}Kept for {{ days }} days.", {}),
    "arithmetic": ("a.md", "Kept for {{ days | times: 2 }} days.", {"_config.yml": "days: 30"}),
    "environment": ("a.md", "Kept for {{ days }} days.", {"mkdocs.yml": "extra:\n  days: !ENV [DAYS, 30]"}),
    "in an include": ("a.md", '--8<-- "k.txt"', {"k.txt": "Kept for {{ days }} days."}),
    "outside": ("a.md", 'Logs.\n\n{% include "../../days" %}', {}),
    "snippet in code": ("a.md", 'Logs.\n\n```py\n--8<-- "days"\n```', {"mkdocs.yml": SNIPPETS}),
    "hugo": ("a.md", "Kept for {{< days >}} days.", {"layouts/shortcodes/days.html": "{{ mul site.Params.n 2 }}"}),
    "mdx": ("a.mdx", "import { days } from './v.js';\n\nKept for {days} days.", {"v.js": "export const days = n * 2;"}),
    "rest": ("a.rst", "Kept for |days| days.", {}),
    "rest include": ("a.rst", "Logs.\n\n.. include:: /etc/days", {}),
    "asciidoc": ("a.adoc", "Kept for {days} days.", {}),
    "jekyll html": ("a.html", "---\ntitle: Logs\n---\n<p>Kept for {{ days }} days.</p>", {}),
}


@pytest.mark.parametrize(("page", "text", "files"), UNFILLED.values(), ids=UNFILLED)
def test_a_source_with_text_out_of_sight_is_a_doubt(site, page, text, files):
    site.commit({f"docs/{page}": text} | files)
    add({"id": "a", "sources": [page]})
    (doubt,) = ask("stale", code=3)["doubts"]
    assert doubt["kind"] == "unfilled_template"
    assert f"days ({page}:" in doubt["cause"]
    settings = Path("evalsuite.yaml")
    settings.write_text(settings.read_text().replace("# unwatched: []", "unwatched: ['*days']"))
    run("stale")


SHOWN = {
    "fence": ("a.md", 'Write this:\n\n```\n{{ days }}\n{% include "x" %}\n--8<-- "x"\n```'),
    "inline": ("a.md", 'Write `{{ days }}` or `{% include "x" %}`.'),
    "indented": ("a.md", "Write this:\n\n    {{ days }}"),
    "raw": ("a.md", "Write {% raw %}{{ days }}{% endraw %}."),
    "link": ("a.md", 'See [logs]({{ site.baseurl }}/logs) and [seats]({{< ref "seats" >}}).'),
    "theme": ("a.mdx", "import T from '@theme/T';\n\nLogs <T /> <b style={{color: 1}}>go</b> to {id}."),
    "rest": ("a.rst", "Write ``|days|`` |ok|::\n\n   .. include:: x\n\n.. |ok| image:: ok.png"),
    "asciidoc": ("a.adoc", "Get `/users/{id}`{nbsp}from {url-api}[the API]."),
    "built html": ("a.html", "<p>Write {{ days }}.</p>"),
}


@pytest.mark.parametrize(("page", "text"), SHOWN.values(), ids=SHOWN)
def test_template_syntax_that_hides_no_text_is_no_doubt(site, page, text):
    site.commit({f"docs/{page}": text})
    add({"id": "a", "sources": [page]})
    run("stale")


def test_only_the_sources_own_text_raises_the_doubt_wherever_it_moves(site):
    site.commit({"docs/a.md": f"{KEPT}\n\nSeats cost {{{{ price }}}} a month on the Pro plan."})
    add({"id": "kept", "sources": [KEPT]}, {"id": "seats", "sources": ["a.md:3"]})
    run("stale", "--id", "kept")
    site.git("mv", "docs/a.md", "docs/b.md")
    run("stale", "--id", "seats", code=3)


def test_a_pages_own_value_is_not_shared_with_its_folder():
    files = {"docs/a.md": "---\nn: 14\n---\n{{ n }} days", "docs/b.md": "{{ n }} days", "mkdocs.yml": "extra: {n: 30}"}
    repository = Repository("site")
    repository.commit(files)
    docs = Corpus(repository.path / "docs").working_tree
    assert [docs.page(path).blocks[-1].text for path in docs.pages] == ["14 days", "30 days"]
