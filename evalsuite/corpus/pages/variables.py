"""The values that a site's settings give to variables in its pages."""

import json
import posixpath
import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any

import yaml

from evalsuite.corpus.pages.site import Site, folders_above

_SETTINGS = re.compile(
    r"(?:(?P<folder>.*?)/)??(?:config/_default/)?"
    r"(?:mkdocs|zensical|hugo|_?config|params|antora|book|_?variables|vars)\.(?:ya?ml|toml|json)"
)
_DATA = re.compile(r"(?:(?P<folder>.*?)/)??_?data/(?P<name>.+)\.(?:ya?ml|toml|json)")
_CODE = re.compile(r"(?:(?P<folder>.*)/)?(?:conf\.py|main\.py|macros\.py|docusaurus\.config\.[jt]s)")
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)[ \t]*\n(.*?\n)\1[ \t]*$", re.DOTALL | re.MULTILINE)
# Where MkDocs, Hugo, Jekyll, MyST, Antora and GitBook keep variables, and what their pages put before a name.
_SECTIONS = (
    "extra",
    "project.extra",
    "params",
    "substitutions",
    "myst_substitutions",
    "asciidoc.attributes",
    "variables",
)
_SCOPE = re.compile(r"^(?:(?:site|page|config|meta|book|frontmatter)\.)*(?:(?:extra|params)\.)?")
_FROM_ENVIRONMENT = re.compile(r"!ENV +(?:\[[^\]]*\]|\w+)")
_ASSIGNED = r"""["']?\]? *[:=] *(?:["']([^"'\n]*)["']|(\d[\d._]*))(?= *(?:[,;})#\n]|//|$))"""
_SUBSTITUTION = re.compile(r"^[ \t]*\.\. \|([^|\n]+)\| +(\w+):: *(.*(?:\n[ \t]+[^\s.].*)*)", re.MULTILINE)


@lru_cache(maxsize=2000)
def _parsed(text: str, suffix: str) -> Any:
    """YAML's base loader keeps 1.10 as it is written, and runs none of the Python tags in mkdocs.yml."""
    try:
        if suffix in (".toml", ".json"):
            return tomllib.loads(text) if suffix == ".toml" else json.loads(text)
        return yaml.load(_FROM_ENVIRONMENT.sub("{}", text), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except (ValueError, yaml.YAMLError):
        return None  # its variables stay as they are written, so pages that had values count as changed


def _at(value: Any, name: str) -> Any:
    """Hugo's names ignore case."""
    for part in name.lower().split("."):
        if isinstance(value, list):
            value = {str(n): item for n, item in enumerate(value)}
        value = next((v for k, v in value.items() if k.lower() == part), None) if isinstance(value, Mapping) else None
    return value


def substitutions_in(text: str) -> dict[str, str]:
    """The reST substitutions that a text defines. An image or the like stays as it is written."""
    found = _SUBSTITUTION.findall(text)
    return {name: " ".join(value.split()) if how == "replace" else f"|{name}|" for name, how, value in found}


def front_matter(text: str) -> tuple[Any, str]:
    """A page's own settings, and the rest of it."""
    found = _FRONT_MATTER.match(text)
    settings = _parsed(found[2], ".toml" if found[1] == "+++" else ".yml") if found else None
    return (settings, text[found.end() :]) if found and isinstance(settings, dict) else (None, text)


class SiteVariables:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._matching, self._value = cache(self._files_matching), cache(self._value_in)

    def value(self, expression: str, page: str, text: str) -> str | None:
        """What `site.keep_days` or the like stands for in a page with this text. None if no setting defines it."""
        own = _FRONT_MATTER.match(text)
        # Most pages do not set it themselves, and then share their folder's value.
        if own and re.split(r"\W+", expression.lower().strip("$.\"']"))[-1] in own[0].lower():
            return self._value_in(expression, page, front_matter(text)[0])
        return self._value(expression, page.rpartition("/")[0] + "/" if "/" in page else "")

    def _value_in(self, expression: str, page: str, own: Any = None) -> str | None:
        written = re.sub(r"""\[["']?([\w-]+)["']?\]""", r".\1", expression).lstrip("$.").lower()
        name = _SCOPE.sub("", written)
        for value in self._candidates(name, page, None if written.startswith(("site.", "config.")) else own):
            if isinstance(value, list) and all(isinstance(item, str | int | float) for item in value):
                return ", ".join(map(str, value))
            if value is not None and not isinstance(value, list | dict):
                return str(value)
        return None

    def _candidates(self, name: str, page: str, own: Any) -> Iterator[Any]:
        for settings in (own, *self._settings(page)):
            yield from (_at(settings, f"{section}.{name}") for section in _SECTIONS)
            yield _at(settings, name)
        for found in self._near(page, _DATA):
            prefix = f"data.{found['name'].replace('/', '.').lower()}."
            if name.startswith(prefix):
                yield _at(self._read(found[0]), name.removeprefix(prefix))
        literal = rf"\b{re.escape(name.rpartition('.')[2])}{_ASSIGNED}"
        for found in self._near(page, _CODE):
            yield from map("".join, re.findall(literal, self._site.text(found[0]), re.IGNORECASE))

    def _settings(self, page: str) -> Iterator[Any]:
        """The nearest first, each followed by the files that mkdocs.yml inherits or takes variables from."""
        for found in self._near(page, _SETTINGS):
            yield (settings := self._read(found[0]))
            for entry in (_at(settings, "inherit"), *_option(settings, "plugins", "macros", "include_yaml")):
                for key, name in entry.items() if isinstance(entry, dict) else [(None, entry)]:
                    if isinstance(name, str) and (path := self._site.find(name, found[0])):
                        yield {key: self._read(path)} if key else self._read(path)

    def snippet_folders(self, page: str) -> list[str]:
        """Where MkDocs looks for a page's snippets."""
        for found in self._near(page, _SETTINGS):
            if posixpath.basename(found[0]).startswith("mkdocs."):
                given = _option(self._read(found[0]), "markdown_extensions", "pymdownx.snippets", "base_path")
                return [posixpath.join(found["folder"] or "", str(folder)) for folder in (*given, ".")]
        return []

    def has_snippets(self, page: str) -> bool:
        """Whether MkDocs fills in this page's snippets, which it does in code blocks too."""
        return any("pymdownx.snippets" in self._site.text(found[0]) for found in self._near(page, _SETTINGS))

    @cached_property
    def substitutions(self) -> dict[str, str]:
        """Those that Sphinx may give to every page: from conf.py, or from a file that it includes."""
        paths = sorted((p for p in self._site.files if p.endswith((".rst", ".inc", "conf.py"))), key=_conf_last)
        return {name: value for path in paths for name, value in substitutions_in(self._site.text(path)).items()}

    def _files_matching(self, pattern: re.Pattern[str]) -> dict[str, list[re.Match[str]]]:
        by_folder: dict[str, list[re.Match[str]]] = {}
        for found in filter(None, map(pattern.fullmatch, sorted(self._site.files))):
            by_folder.setdefault(found["folder"] or "", []).append(found)
        return by_folder

    def _near(self, page: str, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        return [found for folder in folders_above(page) for found in self._matching(pattern).get(folder, ())]

    def _read(self, path: str) -> Any:
        return _parsed(self._site.text(path), posixpath.splitext(path)[1])


def _conf_last(path: str) -> tuple[bool, str]:
    return path.endswith("conf.py"), path


def _option(settings: Any, section: str, plugin: str, option: str) -> list[Any]:
    """The values of a plugin's option in mkdocs.yml, where plugins are a list or a mapping."""
    entries = _at(settings, section)
    for entry in entries if isinstance(entries, list) else [entries]:
        if isinstance(entry, dict) and (value := _at(entry.get(plugin), option)):
            return value if isinstance(value, list) else [value]
    return []
