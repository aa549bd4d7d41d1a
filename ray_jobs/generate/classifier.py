"""What the steps that read comments with a classifier have in common."""

from collections import Counter
from statistics import median

from components.corpus.selection import explain_drops
from components.detection.detector import load_detector
from components.runs.references import model_version
from ray_jobs.generate.scraping import SCRAPED
from ray_jobs.runtime.stage import Run, Stage
from ray_jobs.train_teacher import TEACHER, teacher_model

CLASSIFIERS_REASONS = ("not_clean", "not_toxic", "low_style_accuracy")
ROWS_TO_TRY = 100


def corpus_classifier(run: Run) -> str:
    return run.config.corpus.classifier or teacher_model(run)


def reading_needs(run: Run) -> list[Stage]:
    corpus = run.config.corpus
    return ([SCRAPED] if corpus.forums else []) + ([] if corpus.classifier else [TEACHER])


def reading_inputs(run: Run) -> list[object]:
    classifier = model_version(run.config.corpus.classifier)
    return [classifier, run.data.digests["unlabelled"], run.wordlists]


def explain_empty(run: Run, outcomes: Counter[str]) -> str:
    """Why rows were dropped, and first whether the fault lies with the classifier."""
    drops = explain_drops(outcomes)
    if not any(outcomes[reason] for reason in CLASSIFIERS_REASONS):
        return drops
    corpus, teacher = run.config.corpus, run.config.teacher
    if corpus.classifier or not teacher.tune:
        key = "corpus.classifier" if corpus.classifier else "teacher.model"
        who, verdict, remedy = key, "does not suit this data", "Name a better classifier there."
    else:
        who, verdict = f"The teacher (teacher.steps={teacher.steps})", "is undertrained"
        remedy = "Raise teacher.steps, or add rows to data.labelled."
    clean, toxic = (_median_score(run, label) for label in (0, 1))
    screen = corpus.screen
    if (
        clean is None
        or toxic is None
        or (clean < screen.clean_below and toxic >= screen.toxic_from)
    ):
        return f"{drops} {who} scored them; corpus.screen and corpus.filters set the limits."
    return (
        f"{who} {verdict}: on data.labelled, it scores a typical clean row {clean:.2f} and a toxic "
        f"one {toxic:.2f}, where pairs need under {screen.clean_below:g} and at least "
        f"{screen.toxic_from:g}. {remedy} {drops}"
    )


def _median_score(run: Run, label: int) -> float | None:
    texts = [row["text"] for row in run.data.tables["labelled"] if row["label"] == label]
    if not texts:
        return None
    sample = texts[:: max(1, len(texts) // ROWS_TO_TRY)]
    return median(load_detector(corpus_classifier(run)).classifier.score(sample))


def check_classifier(run: Run) -> None:
    if run.config.corpus.classifier:
        load_detector(run.config.corpus.classifier)
