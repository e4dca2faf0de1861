"""gates.yaml: what synthetic data is held to. Every threshold of `quality` is defined here, once."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PositiveInt, field_validator, model_validator

from evalsuite.model.base import Model
from evalsuite.quality.results import Kind

MISSING = ("nan", "na", "n/a", "#n/a", "<na>", "nat", "null", "(null)", "nil", "none", "\\n", "-", "--", "?", ".")
HIGHER_IS_BETTER = frozenset({"diversity", "coverage", "dcr", "human_accept", "downstream"})


def _limit(given: Any) -> Any:
    if given is False or (isinstance(given, str) and given.strip().lower() == "off"):
        return "off"
    text = str(given).strip()
    try:
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise ValueError('it must be a number, such as 0.05 or 5%, or "off"') from None


def _between(low: float, high: float) -> BeforeValidator:
    def read(given: Any) -> Any:
        limit = _limit(given)
        if limit != "off" and not low <= limit <= high:
            raise ValueError(f"it must be from {low:g} to {high:g}")
        return limit

    return BeforeValidator(read)


def _text(given: Any) -> Any:
    return str(given).lower() if isinstance(given, bool) else str(given) if isinstance(given, int | float) else given


Stated = Literal[Kind, "ignore"]
Limit = float | Literal["off"]
Share = Annotated[Limit, _between(0, 1)]
Auc = Annotated[Limit, _between(0.5, 1)]
Count = Annotated[Limit, _between(0, 1e9)]
Text = Annotated[str, BeforeValidator(_text)]
Names = Annotated[
    tuple[Text, ...], BeforeValidator(lambda given: given if isinstance(given, list | tuple) else [given])
]


class Limits(Model):
    """A gate that is named here must run, or the verdict is inconclusive."""

    schema_: Share = Field(
        0.02, alias="schema", description="Rows with a value of the wrong type, or none: under this."
    )
    domain_rules: Share = Field(0.01, description="Rows that break a rule: under this.")
    facts: Count = Field(0.0, description="Rows that contradict facts.yaml: at most this many.")
    tvd: Share = Field(0.05, description="Total variation distance of the worst category column: under this.")
    ks: Share = Field(0.05, description="Kolmogorov-Smirnov distance of the worst number or date: under this.")
    correlation: Share = Field(0.10, description="Mean gap between real and synthetic associations: under this.")
    correlation_pair: Share = Field(0.15, description="The gap of the worst pair of columns: under this.")
    discriminator: Auc = Field(0.70, description="AUC of a model that tells synthetic from holdout: under this.")
    duplicates: Share = Field(0.03, description="Rows that repeat an earlier one, beyond the real rate: under this.")
    diversity: Share = Field(0.85, description="Distinct word pairs, synthetic over real: above this.")
    coverage: Share = Field(0.85, description="Real rows in clusters that the synthetic rows reach: above this.")
    lost_classes: Count = Field(0.0, description="Real categories that are absent beyond chance: at most this many.")
    dcr: Share = Field(0.80, description="Distance to the closest train row over that to holdout: above this.")
    copies: Count = Field(0.0, description="Copies of train rows that are allowed, where chance does not explain them.")
    partial_copies: Share = Field(0.0, description="Near-copies of real rows that are allowed, as a share of the rows.")
    membership: Auc = Field(0.60, description="AUC of guessing who was in train: under this.")
    parity: Share = Field(0.05, description="Outcome gap between groups, beyond the real gap: under this.")
    representation: Share = Field(0.05, description="Largest change in a protected group's share: under this.")
    rejection: Share = Field(0.10, description="Largest gap between groups in the filter's rejections: under this.")
    human_accept: Share = Field(0.90, description="Lower bound on the share that reviewers accept: above this.")
    downstream: Share = Field(0.02, description="Lift in F1 from adding the synthetic rows to train: above this.")


class Method(Model):
    alpha: float = Field(0.01, ge=0.005, le=0.5, description="The p that a failure needs.")
    fewest_rows: int = Field(20, ge=10, description="Rows of each side under which no sampled statistic is measured.")
    discriminator_rows: PositiveInt = Field(300, description="Rows of each side that the discriminator needs to pass.")
    clusters: int = Field(50, ge=2, le=500, description="Clusters that coverage needs to pass, at 20 rows each.")
    near_copy: float = Field(0.8, ge=0.6, le=1, description="Jaccard similarity at which two texts are near-copies.")
    holdout_overlap: float = Field(0.05, gt=0, le=1, description="Share of the holdout in train that is refused.")
    many_categories: PositiveInt = Field(100, description="Above this many, categories are also compared in bands.")
    lost_share: float = Field(0.005, ge=0, le=1, description="The real share from which a category can be lost.")
    named_from: int = Field(5, ge=2, description="Rows that a category or phrase needs before it is printed.")
    group_rows: PositiveInt = Field(30, description="Rows that a group needs before its rate counts.")
    parity_ratio: float = Field(0.8, ge=0, le=1, description="The lowest group's rate over the highest's.")
    kappa: float = Field(0.6, ge=-1, le=1, description="The agreement that reviewers need.")
    real_floor: float = Field(0.3, ge=0, le=1, description="History: the least share of real data in the mix.")
    tail_fell_to: float = Field(
        0.5, gt=0, le=1, description="History: the rarest class fell at this part of its share."
    )
    entropy_fell_to: float = Field(0.9, gt=0, le=1, description="History: label entropy fell at this part of it.")


class Gates(Model):
    columns: dict[str, Annotated[Stated, BeforeValidator(lambda given: str(given).lower())]] = Field(
        {}, description="Kinds, where the inferred one is wrong."
    )
    required: Names = Field((), description="Columns that every row must fill.")
    missing: Names = Field(MISSING, description="Words that mean no value, in any case. A blank always does.")
    dates: Literal["day-first", "month-first"] | None = Field(None, description="Where the files leave it open.")
    rules: dict[str, str] = Field({}, description="SQL conditions that every row must meet, by name.")
    label: Text | None = Field(None, description="The column that holds the class, whose tail is followed.")
    axes: Names = Field((), description="The columns that generation was steered by. Review sheets follow them.")
    source: Text | None = Field(None, description="The column that says which rows were made from one seed.")
    protected: Names = Field((), description="Columns whose groups must be treated as in the real data.")
    outcome: Text | None = Field(None, description="The column that parity is about.")
    favourable: Names = Field((), description="The outcome's good values. Default: yes, else the rarer of two.")
    downstream: Text | None = Field(None, description="A column to predict, with and without the synthetic rows.")
    rejected: str | None = Field(None, description="The rows that a filter threw out, relative to this file.")
    reviewed: Names = Field((), description="Filled review sheets, relative to this file.")
    facts: str | None = Field(None, description="A facts.yaml, relative to this file. Default: the suite's.")
    thresholds: Limits = Field(default_factory=lambda: Limits())
    method: Method = Field(default_factory=lambda: Method())

    @field_validator("rules", mode="before")
    @classmethod
    def _named_or_listed(cls, rules: Any) -> Any:
        rules = [rules] if isinstance(rules, str) else rules
        if isinstance(rules, list) and not all(isinstance(rule, str) for rule in rules):
            raise ValueError('write each rule as "name: condition", or as a condition alone')
        return {rule: rule for rule in rules} if isinstance(rules, list) else rules

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """A heading with only comments under it."""
        return {key: value for key, value in given.items() if value is not None} if isinstance(given, dict) else given

    @model_validator(mode="after")
    def _outcome_is_not_a_group(self) -> Self:
        if self.outcome in self.protected:
            raise ValueError(f'"{self.outcome}" is both protected and the outcome')
        return self

    def limit(self, gate: str) -> float | None:
        """None for a gate that is off."""
        limit: Limit = getattr(self.thresholds, "schema_" if gate == "schema" else gate)
        return None if limit == "off" else limit

    def asks_for(self, gate: str) -> bool:
        """Whether the settings call for this gate."""
        inputs = {
            "domain_rules": self.rules,
            "facts": self.facts,
            "parity": self.outcome,
            "representation": self.protected,
            "rejection": self.rejected,
            "human_accept": self.reviewed,
            "downstream": self.downstream,
        }
        named = {name.removesuffix("_").removesuffix("_pair") for name in self.thresholds.model_fields_set}
        return gate in named or bool(inputs.get(gate))
