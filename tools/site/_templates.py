"""Fill in the files of templates/."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    undefined=StrictUndefined,
    trim_blocks=True,
)


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(f"{template}.j2").render(values).strip()
