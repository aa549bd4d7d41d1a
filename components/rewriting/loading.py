"""Putting a run's rewriter together from its folders."""

from collections.abc import Mapping
from pathlib import Path

import torch

from components.corpus.safety import SafetyCheck
from components.detection.detector import Detector
from components.detection.stored import load_detector
from components.errors import UserError
from components.files.writing import read_json, write_json
from components.languages.wordlist import WordList
from components.metrics.similarity import Similarity
from components.rewriting.editor import load_editor
from components.rewriting.generator import Generator
from components.rewriting.proposers import Proposers
from components.rewriting.rewriter import Rewriter
from components.rewriting.routes import Route
from components.rewriting.settings import RewriterSettings
from components.runs.folder import RunFolder
from components.runs.remote import local_copy

SETTINGS_FILE = "rewriter.json"
GENERATOR, EDITOR, ROUTER = "rewriter", "editor", "router"
EMBEDDER = "embedder"
WRITING = {"prompt", "prompts", "prompt_language", "max_tokens", "beams"}


def load_rewriter(
    model: str, threads: int | None = None, detector: Detector | None = None
) -> Rewriter:
    """`detector` is the run's, if it is loaded already."""
    run = RunFolder(local_copy(model))
    if not run.exists():
        raise UserError(f"{model} is not an unbarb run, and only a run has a rewriter.")
    if threads:
        torch.set_num_threads(threads)
    proposers = load_proposers(run)
    routes = run.summary(ROUTER)["routes"] if run.is_current(ROUTER) else {}
    embedder = run.path / EDITOR / EMBEDDER
    safety = SafetyCheck(Similarity(str(embedder), "mean")) if embedder.exists() else None
    chosen = {lang: Route(**route) for lang, route in routes.items()}
    detector = detector or load_detector(str(run.path), threads=threads)
    return Rewriter(detector.at_its_strictest(), proposers, chosen, safety)


def load_proposers(run: RunFolder) -> Proposers:
    folder = run.require(GENERATOR)
    saved = read_json(folder / SETTINGS_FILE)
    return Proposers(
        load_editor(run.path / EDITOR),
        Generator(RewriterSettings(model=str(folder), **saved["generator"])),
        saved["languages"],
        {lang: WordList(**entries) for lang, entries in saved["wordlists"].items()},
    )


def save_settings(
    folder: Path, settings: RewriterSettings, wordlists: Mapping[str, WordList]
) -> None:
    saved = {
        "generator": settings.model_dump(include=WRITING),
        "languages": settings.languages,
        "wordlists": {lang: wordlist.model_dump() for lang, wordlist in wordlists.items()},
    }
    write_json(folder / SETTINGS_FILE, saved)
