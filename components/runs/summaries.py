"""What each stage stores in its `stage.json`. Shares are from 0 to 1, and None is undefined.

Stored runs hold these, so a key may be added as `NotRequired`, and never renamed.
"""

from typing import Any, NotRequired

from typing_extensions import TypedDict

from components.core.rows import Row, is_enough
from components.core.scores import Thresholds
from components.core.settings import Precision

Calibration = dict[str, tuple[float, float]]
"""A scale and an offset for the log-odds of each attribute that could be calibrated."""


class StoredFiles(TypedDict):
    folder: str
    names: list[str]


class StageRecord(TypedDict):
    fingerprint: NotRequired[str]
    """Of its inputs and of the builds that it needs. A review has none."""
    build: str
    needs: dict[str, str | None]
    data: NotRequired[str]
    seconds: int
    summary: Any
    files: NotRequired[StoredFiles]
    """On object storage."""
    outdated: NotRequired[list[str]]
    """Of `data/sources`: the stages that were made from other data."""


class Summary(TypedDict):
    """Of any stage."""


class DigestedSummary(Summary):
    content: NotRequired[str]
    """A digest of the result, stored as its `build`. While it stays, later stages stay too."""


class Estimate(TypedDict):
    value: float | None
    interval: list[float]


# The data


class SourceAccount(TypedDict):
    role: str
    name: str
    credit: str
    licence: str
    languages: list[str]
    kept: int
    dropped: dict[str, int]
    toxic_share: NotRequired[float | None]


class SourcesSummary(Summary):
    sources: list[SourceAccount]


class LanguagesSummary(Summary):
    clusters: list[list[str]]
    sources: dict[str, list[str]]
    ranked_by: dict[str, str]
    labelled: list[str]
    descriptions: dict[str, str]
    similarity: dict[str, dict[str, dict[str, float]]]
    """By measure, target and source."""
    encoders: dict[str, str]


class TargetChoice(TypedDict):
    measure: str
    similarity: dict[str, float]
    weights: dict[str, float]


class ChoiceSummary(DigestedSummary):
    targets: dict[str, TargetChoice]
    rows: dict[str, int]
    available: dict[str, int]


class ForumCounts(TypedDict):
    comments: int
    pages: dict[str, int]


class ScrapedSummary(DigestedSummary):
    forums: dict[str, ForumCounts]


class WordlistsSummary(DigestedSummary):
    words: dict[str, dict[str, int]]


class CallTotal(TypedDict):
    role: str
    outcome: str
    calls: int
    cost: float


class CandidatesSummary(Summary):
    models: dict[str, str]
    calls: list[CallTotal]


class CorpusSummary(CandidatesSummary, DigestedSummary):
    funnel: dict[str, dict[str, int]]
    """For each language, how many rows were kept, and dropped for each reason."""
    digests: NotRequired[list[str]]


class RatingsSummary(DigestedSummary):
    model: str
    policy: str
    comments: int
    outcomes: dict[str, int]
    """Of the comments that were asked about: `rated`, or the fault."""
    chosen: int
    """How many were picked for what they teach, and not at random."""
    calls: list[CallTotal]


class PhrasebookSummary(DigestedSummary):
    is_drafted: bool


class OpinionsSummary(Summary):
    rows: int


class TranslatedSummary(Summary):
    outcomes: dict[str, int]


# Training


class Training(TypedDict, total=False):
    """Absent where a model is used as it is."""

    steps: int
    resumed_from_step: int
    workers: int
    rows: dict[str, int]
    final_loss: dict[str, float]


class Int8Export(TypedDict):
    kept: bool
    mean_difference: NotRequired[float]


class TeacherSummary(Summary, Training):
    model: str
    tuned: bool
    precision: Precision
    int8: NotRequired[Int8Export]


class RatedSet(TypedDict):
    source: str
    lang: str
    rows: int
    toxic_rows: int
    held_out: int


class WordScorerSummary(Summary):
    sets: list[RatedSet]
    words_at_fault: dict[str, int]


class StudentSummary(Summary, Training):
    model: str
    attributes: list[str]
    languages: list[str]
    supervised_languages: list[str]
    cka_similarity: float | None
    rated_languages: NotRequired[list[str]]


class EditorSummary(Summary, Training):
    model: str
    languages: list[str]


class GeneratorSummary(EditorSummary):
    left_out: int


class RouteScores(TypedDict):
    rows: int
    best: str
    chrf: dict[str, float]


class RouterSummary(Summary):
    routes: dict[str, dict[str, Any]]
    """The fields of each language's `Route`."""
    languages: dict[str, RouteScores]


# The detector and its measures


class PrecisionRecall(TypedDict):
    precision: float | None
    recall: float | None


class Reliability(TypedDict):
    calibration_error: float
    reliability: list[tuple[float, float, int]]
    """The mean score, the toxic share and the rows of each tenth of the scale."""


class KindMetrics(Reliability):
    rows: int
    cases: int
    auc: float | None
    auc_among_toxic: float | None


class DetectionMetrics(PrecisionRecall, Reliability):
    rows: int
    toxic_rows: int
    macro_f1: float
    macro_f1_interval: list[float]
    accuracy: float
    auc: float | None
    cut_offs: dict[str, PrecisionRecall]


class SetResult(DetectionMetrics):
    source: str
    lang: str
    kinds: dict[str, KindMetrics]


class TestSetResult(SetResult):
    zero_shot: bool


class Decision(Thresholds):
    """How a classifier's log-odds become scores and verdicts, and how well that did."""

    calibration: Calibration
    kind_thresholds: dict[str, float]
    development: list[SetResult]
    agreement: NotRequired[list[SetResult]]
    """With held-out ratings, which are a model's and so check no language."""


class Adapted(TypedDict, total=False):
    """Absent if the user has no labels of their own."""

    adaptation: Training
    without_own_labels: Decision


class DetectorSummary(StudentSummary, Decision, Adapted):
    int8: Int8Export
    checked: list[str]


class Flagged(TypedDict):
    rows: int
    flagged: float | None
    hateful: NotRequired[bool]


class HateCheckResult(TypedDict):
    lang: str
    fpri: Flagged
    derogation: Flagged
    fpri_by_group: dict[str, Flagged]
    functions: dict[str, Flagged]


class Compared(TypedDict):
    """One system's macro-F1."""

    sets: dict[str, Estimate]
    mean: Estimate
    difference: Estimate
    by_seed: list[float]


class Gain(TypedDict):
    source: str
    lang: str
    rows: int
    before: Compared
    after: Compared


class DetectorEvaluation(Summary):
    test: list[TestSetResult]
    hatecheck: list[HateCheckResult]
    worst_errors: list[Row]
    gain: list[Gain]


class ThresholdEstimates(TypedDict):
    threshold: float
    is_grounded: NotRequired[bool]
    flagged: float
    precision: Estimate
    recall: Estimate


class RewriteEstimates(TypedDict):
    model: str
    tried: int
    rewritten: Estimate
    answered: int
    accepted: Estimate | None


class Review(TypedDict):
    """Of one language. The `review` stage's summary has one for each."""

    lang: str
    comments: int
    answered: int
    toxic: NotRequired[int]
    blank: int
    thresholds: list[ThresholdEstimates]
    rewrites: RewriteEstimates | None
    chosen: NotRequired[float | None]


def is_ample(review: Review) -> bool:
    """Whether it has enough answers of each kind to go by. 0.5.0 stored only their sum."""
    return is_enough(review.get("toxic", review["answered"] // 2), review["answered"])


# The rewriter's measures


class PairSetResult(TypedDict):
    source: str
    lang: str
    rows: int
    systems: dict[str, dict[str, float | None]]
    statuses: NotRequired[dict[str, int]]
    examples: NotRequired[list[Row]]


class ScoringModels(TypedDict, total=False):
    judge: str | None
    similarity_model: str
    fluency_command: list[str]


class RewriterEvaluation(Summary, ScoringModels):
    test: list[PairSetResult]


# The experiments


class ArmScores(Decision):
    test: list[SetResult]
    hatecheck: list[HateCheckResult]


class ArmSummary(Summary, ArmScores):
    """A trained arm also has the rest of its `StudentSummary`."""

    cka_similarity: NotRequired[float | None]


class ArmResult(Compared):
    name: str
    title: str
    auc: float | None
    fpri: float | None
    derogation: float | None
    cka_similarity: float | None


class ComparisonSummary(Summary):
    arms: list[ArmResult]


class RewriterComparison(RewriterEvaluation):
    routes: dict[str, str]


class TransferSummary(Summary):
    targets: list[str]
    models: dict[str, dict[str, Any]]
    """Each model's findings, which only the report and the terminal read."""
    trials: int
    trials_run: int


class SubmissionSummary(Summary):
    systems: dict[str, str]
    inputs: dict[str, int]
