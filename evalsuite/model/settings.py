"""evalsuite.yaml. Every threshold is defined here, once."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from evalsuite.model.base import Model
from evalsuite.model.metrics import MetricSettings

FORMAT = 2
PERSONAL_DATA = ("mask", "keep")

Days = Annotated[int, Field(gt=0, le=36_500)]
Fraction = Annotated[float, Field(gt=0, le=1)]
Percent = Annotated[float, Field(gt=0, lt=100)]


class AuditSettings(Model):
    window_days: Days = Field(365, description="Real cases count for this many days.")
    retire_at: PositiveInt = Field(100, description="Real cases that it takes to replace a class's generated ones.")
    covered_at: PositiveInt = Field(50, description="The fewest real cases that cover a class.")
    only_cover_under: PositiveInt = Field(10, description="Real cases under which generated ones are the only cover.")
    recent_days: Days = Field(90, description="The period whose share is set against the earlier share.")
    fell_to: Fraction = Field(0.5, description="A share or count fell when it is down to this fraction of what it was.")
    fell_p: Fraction = Field(0.01, description="The one-sided Fisher p that a fall in share needs.")
    stopped_days: Days = Field(60, description="Labelling has stopped after this many days with no real case.")
    every_days: Days = Field(92, description="An audit is overdue this long after the last saved one.")


class ReleaseSettings(Model):
    margin: Percent = Field(5, description="The drop, in points, that a release must rule out.")
    alpha: float = Field(0.05, gt=0, le=0.5, description="The level of tests. Intervals cover 1 - alpha.")
    min_judged: Fraction = Field(0.9, description="The share of eligible cases that must be judged or paired.")
    repeat_share: Fraction = Field(0.9, description="A file that has this share of another's cases repeats its run.")
    min_changed: PositiveInt = Field(6, description="Changed cases that a claim needs where no exact test applies.")
    too_wide: Percent = Field(20, description="A class interval this many points wide that holds zero says nothing.")
    guard_margin: Percent = Field(5, description="The drop, in percent of its scale, that a guard must rule out.")
    ratio_margin: Percent = Field(20, description="The same for latency, cost and tokens, in percent of the baseline.")
    critical_lost: PositiveInt = Field(
        2, description="The net loss of cases at which a critical class may have fallen."
    )
    critical_drop: Percent = Field(10, description="The points of the class that this loss must also be.")
    critical_p: Fraction = Field(0.05, description="It may also have fallen at this one-sided p.")
    planned_trials: Fraction = Field(
        0.95, description="The quantile of trials a case that a run is taken to have planned."
    )
    review_cases: PositiveInt = Field(150, description="The cases that are drawn for people's review of the judge.")


class ScreenSettings(Model):
    drop: Percent = Field(10, description="The drop in a class, in points, that the screen looks for.")
    evidence: float = Field(
        10, gt=1, description="How many times better a breakage must explain a drop than flakiness does."
    )
    stake: float = Field(0.2, gt=0, lt=1, description="The weight of each case in E.")
    baseline_days: Days = Field(7, description="The rolling baseline reaches this many days back.")
    baseline_runs: PositiveInt = Field(
        20, description="The runs in the first baseline, and the fewest in a rolling one."
    )
    min_judged: Fraction = Field(0.9, description="The share of a class that must have a judged result.")


class PowerSettings(Model):
    target: float = Field(0.8, ge=0.5, lt=1, description="The chance of finding a difference that is there.")
    minutes_per_case: float = Field(4.5, gt=0, le=6000, description="What it takes to label one real case.")


class StaleSettings(Model):
    same_page_ratio: Percent = Field(80, description="Similarity at which a block of the same page is the source.")
    any_page_ratio: Percent = Field(70, description="Similarity under which a source is gone.")
    context_blocks: PositiveInt = Field(2, description="How many blocks away a note still bears on a source.")
    link_share: Fraction = Field(0.35, description="The share of a sentence that a passage must hold to support it.")
    same_fact: Fraction = Field(0.5, description="With models: an edit changed a fact under this probability.")
    unwatched: tuple[str, ...] = Field((), description="Variables and includes that need no watching. * is any text.")


class CheckSettings(Model):
    near_copy: Fraction = Field(
        0.8, description="Inputs are near-copies at this Jaccard similarity of words or 5-grams."
    )
    same_question: Fraction = Field(0.6, description="Inputs ask the same when they share this much of their words.")
    same_meaning: Fraction = Field(0.87, description="With models: inputs are copies at this cosine similarity.")
    supported: Fraction = Field(0.02, description="With models: an answer is unsupported under this probability.")


class LabelSettings(Model):
    size: PositiveInt = Field(100, description="The rows in a draw.")
    min_kappa: Fraction = Field(0.6, description="Under this kappa, the labellers need clearer guidelines.")


class PerturbSettings(Model):
    size: PositiveInt = Field(300, description="The variants of each kind.")
    typo_rate: Fraction = Field(0.1, description="The share of words that get a typo. At least one does.")
    min_misspellings: PositiveInt = Field(20, description="Misspellings in real inputs that it takes to learn typos.")
    shared_by: PositiveInt = Field(3, description="Real inputs that must share a misspelt word before it is reused.")
    truncate_to: float = Field(0.7, gt=0, lt=1, description="About how much of a truncated input is left.")


class DiscoverSettings(Model):
    unlike_share: Fraction | None = Field(None, description="It has no effect, and may be deleted.")
    min_similarity: Fraction = Field(0.25, description="The mean cosine similarity that the inputs of a group need.")
    min_group: int = Field(8, ge=3, description="Different inputs that a candidate class needs.")
    max_cover: Fraction = Field(0.15, description="A group is uncovered up to this fraction of its generated share.")
    min_confidence: Fraction = Field(0.6, description="The confidence that a suggested class needs.")


class ModelNames(Model):
    embedding: str = Field(
        "sentence-transformers/all-MiniLM-L6-v2",
        min_length=1,
        description="Compares inputs. Each model is a name on the Hugging Face Hub, or a folder.",
    )
    support: str = Field(
        "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
        min_length=1,
        description="The NLI model that reads whether a source supports an answer.",
    )
    change: str = Field(
        "cross-encoder/nli-deberta-v3-xsmall",
        min_length=1,
        description="The NLI model that reads whether an edit changed a fact.",
    )


class Settings(Model):
    format: int = Field(FORMAT, ge=1, description="The version of the suite's files.")
    owner: str | None = Field(None, description="Who holds the audits.")
    corpus: str | None = Field(None, description="The docs folder, relative to this file.")
    runs: str = Field("runs", min_length=1, description="The folder of recorded runs, inside the suite.")
    store_text: bool = Field(True, description="With false, real cases keep only hashes of their text.")
    personal_data: Literal["mask", "keep"] | None = Field(
        None, description="mask or keep the card numbers, keys, email addresses and phone numbers in real cases."
    )
    models: bool = Field(False, description="With true, check, stale and discover use local models, as with --models.")
    model_names: ModelNames = Field(default_factory=lambda: ModelNames())
    metrics: dict[str, MetricSettings] = Field(
        {}, description="For each metric: primary, guard, within, range, lower_is_better."
    )
    audit: AuditSettings = Field(default_factory=lambda: AuditSettings())
    release: ReleaseSettings = Field(default_factory=lambda: ReleaseSettings())
    screen: ScreenSettings = Field(default_factory=lambda: ScreenSettings())
    power: PowerSettings = Field(default_factory=lambda: PowerSettings())
    stale: StaleSettings = Field(default_factory=lambda: StaleSettings())
    check: CheckSettings = Field(default_factory=lambda: CheckSettings())
    label: LabelSettings = Field(default_factory=lambda: LabelSettings())
    perturb: PerturbSettings = Field(default_factory=lambda: PerturbSettings())
    discover: DiscoverSettings = Field(default_factory=lambda: DiscoverSettings())
