"""Grow each language's word list: from its public lexicon or, with none, from its comments."""

from collections import Counter, defaultdict

from actors.models import BlameActor
from components.core.rows import group_by
from components.core.settings import fingerprint
from components.corpus.lexicon import grown, sort_new_words
from components.detection.detector import load_detector
from components.runs.references import model_version
from components.runs.summaries import WordlistsSummary
from components.storage.filesystem import read_json, write_json
from components.text.wordlist import WordList
from ray_jobs.runtime.data import map_rows
from ray_jobs.runtime.stage import Run, Stage, Work
from ray_jobs.stages.data.scraped import SCRAPED, comments
from ray_jobs.stages.teacher import TEACHER, teacher_model

WORDS_FILE = "words.json"
COMMENTS_PER_LANGUAGE = 4000


def grow_wordlists(run: Run, work: Work) -> WordlistsSummary:
    screen = run.config.corpus.screen
    lexicons = group_by(run.data.tables["lexicon"], "lang")
    short = (row for row in comments(run) if len(row["text"]) <= screen.max_characters)
    sample = [
        row
        for (lang,), rows in group_by(short, "lang").items()
        if lang in run.wordlists and (lang,) not in lexicons
        for row in rows[:COMMENTS_PER_LANGUAGE]
    ]
    blamed: dict[str, Counter[str]] = defaultdict(Counter)
    if sample:
        judge = {"model": corpus_classifier(run), "toxic_from": screen.toxic_from}
        for row in map_rows(BlameActor, sample, run, "finding blamed words", **judge):
            blamed[row["lang"]].update(row["blamed"])
    found = {
        lang: sort_new_words(blamed[lang], (r["term"] for r in lexicons.get((lang,), [])), wordlist)
        for lang, wordlist in run.wordlists.items()
        if lang in blamed or (lang,) in lexicons
    }
    write_json(work.draft / WORDS_FILE, found)
    counts = {lang: {kind: len(new[kind]) for kind in new} for lang, new in found.items()}
    return {"words": counts, "content": fingerprint(found)}


def factory_wordlists(run: Run) -> dict[str, WordList]:
    if not run.config.corpus.grow_wordlists:
        return run.wordlists
    found = read_json(run.folder.path / WORDLISTS.name / WORDS_FILE)
    return run.wordlists | {
        lang: grown(run.wordlists[lang], new["accepted"]) for lang, new in found.items()
    }


def _inputs(run: Run) -> object:
    screen = run.config.corpus.screen.model_dump(exclude={"clean_below"})
    return [screening_inputs(run), run.data.digests["lexicon"], screen]


def check_classifier(run: Run) -> None:
    if run.config.corpus.classifier:
        load_detector(run.config.corpus.classifier)


def screening_needs(run: Run) -> list[Stage]:
    corpus = run.config.corpus
    return ([SCRAPED] if corpus.forums else []) + ([] if corpus.classifier else [TEACHER])


WORDLISTS = Stage("data/wordlists", _inputs, grow_wordlists, screening_needs, check_classifier)


def corpus_classifier(run: Run) -> str:
    return run.config.corpus.classifier or teacher_model(run)


def screening_inputs(run: Run) -> list[object]:
    classifier = model_version(run.config.corpus.classifier)
    limit = filter(None, [run.config.corpus.comments])
    return [classifier, run.data.digests["unlabelled"], run.wordlists, *limit]
