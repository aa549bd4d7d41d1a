"""What the steps that read comments with a classifier have in common."""

from components.detection.stored import load_detector
from components.runs.references import model_version
from ray_jobs.generate.scraping import SCRAPED
from ray_jobs.runtime.stage import Run, Stage
from ray_jobs.train_teacher import TEACHER, teacher_model


def corpus_classifier(run: Run) -> str:
    return run.config.corpus.classifier or teacher_model(run)


def reading_needs(run: Run) -> list[Stage]:
    corpus = run.config.corpus
    return ([SCRAPED] if corpus.forums else []) + ([] if corpus.classifier else [TEACHER])


def reading_inputs(run: Run) -> list[object]:
    classifier = model_version(run.config.corpus.classifier)
    return [classifier, run.data.digests["unlabelled"], run.wordlists]


def check_classifier(run: Run) -> None:
    if run.config.corpus.classifier:
        load_detector(run.config.corpus.classifier)
