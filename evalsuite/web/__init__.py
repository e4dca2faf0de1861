"""What the report and the sheets share: one look, and pages that fetch nothing."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from markupsafe import Markup


def embedded(package: str, styles: tuple[str, ...], scripts: tuple[str, ...]) -> dict[str, str]:
    """A page's `style` and `script`, from its package's templates, and the `policy` that allows only these."""
    templates = files(package) / "templates"
    style = "".join(
        file.read_text("utf-8") for file in (files(__name__) / "base.css", *map(templates.joinpath, styles))
    )
    script = "\n".join((templates / name).read_text("utf-8") for name in scripts)
    style_hash, script_hash = (b64encode(sha256(text.encode()).digest()).decode() for text in (style, script))
    policy = (
        f"default-src 'none'; style-src 'sha256-{style_hash}'; script-src 'sha256-{script_hash}'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    return {"style": Markup(style), "script": Markup(script), "policy": policy}
