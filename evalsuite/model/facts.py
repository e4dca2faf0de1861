"""manifests/facts.yaml: policy that no page states."""

from typing import Any, Self

from pydantic import Field, field_validator, model_validator

from evalsuite.model.base import Model


class Fact(Model):
    about: tuple[str, ...] = Field(min_length=1, description="Phrases that name its subject. Any one is enough.")
    value: str | None = Field(None, coerce_numbers_to_str=True, description='The right figure, such as "14 days".')
    unless: tuple[str, ...] = Field((), description="Phrases under which it does not apply.")
    never: tuple[str, ...] = Field((), description="Phrases that no answer on this subject may say.")
    description: str | None = None

    @field_validator("about", "unless", "never", mode="before")
    @classmethod
    def _one_or_many(cls, phrases: Any) -> Any:
        return [phrases] if isinstance(phrases, str) else phrases

    @model_validator(mode="after")
    def _rules_something_out(self) -> Self:
        if not (self.value or self.never):
            raise ValueError('a fact needs a "value" or a list of phrases under "never"')
        if not all(phrase.strip() for phrase in (*self.about, *self.unless, *self.never)):
            raise ValueError("a phrase is empty")
        return self
