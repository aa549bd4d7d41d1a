"""The Perspective API's routes, as its clients use them."""

import asyncio
import json
import os
import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from email.message import Message
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, TextIO

from fastapi import APIRouter, Request
from starlette.responses import JSONResponse, Response

from components.core.rows import Row
from components.core.scores import KINDS, TOXICITY, perspective_score, score_in
from components.files.comments import as_label
from components.files.output import json_line
from components.serving.perspective_format import (
    UNSUPPORTED,
    AnalyzeRequest,
    CommentRequest,
    SuggestRequest,
    call_in,
    google_error,
    joined,
    parse,
    parts_of,
)
from components.serving.protocol import (
    ApiError,
    InferenceRequest,
    InferenceResult,
    keys_in,
    require_key,
    respond,
)
from components.serving.queueing import ModelQueue
from components.serving.settings import ServeSettings
from components.storage.yaml import read_yaml
from components.text.contacts import mask_contacts
from components.text.languages import UNDETERMINED, language_code
from components.text.words import SENTENCE

CHECKED_HEADER = "X-Unbarb-Language-Checked"

OURS = {name.upper(): name for name in (TOXICITY, *KINDS)}
OURS |= {"TOXICITY_FAST": TOXICITY, "OBSCENE": "profanity"}
NOT_SCORED = {
    *("SEXUALLY_EXPLICIT", "FLIRTATION", "ATTACK_ON_AUTHOR", "ATTACK_ON_COMMENTER", "INCOHERENT"),
    *("INFLAMMATORY", "LIKELY_TO_REJECT", "SPAM", "UNSUBSTANTIAL", "AFFINITY", "COMPASSION"),
    *("CONSTRUCTIVE", "CURIOSITY", "NUANCE", "PERSONAL_STORY", "REASONING", "RESPECT"),
}
LANGUAGES = {
    *("ar", "cs", "de", "en", "es", "fr", "hi", "hin", "id"),
    *("it", "ja", "ko", "nl", "pl", "pt", "ru", "sv", "zh"),
}

ANALYZE, SUGGEST = "/v1alpha1/comments:analyze", "/v1alpha1/comments:suggestscore"
BATCH, DISCOVERY = "/batch", "/$discovery/rest"
PERSPECTIVE_PATHS = ("/v1alpha1", BATCH, DISCOVERY)
PARTS_AT_ONCE = 8
EXAMPLE = {"comment": {"text": "Sei un idiota."}, "requestedAttributes": {"TOXICITY": {}}}


async def analyze(request: AnalyzeRequest, detector: ModelQueue) -> Response:
    if not request.requested_attributes:
        raise ApiError(400, "Missing requested_attributes", "NO_REQUESTED_ATTRIBUTES")
    names = {attribute: our_name(attribute) for attribute in request.requested_attributes}
    text = request.comment.text
    spans = _spans(text) if request.span_annotations else {}
    texts = list(dict.fromkeys([text, *spans.values()]))
    answer = await ask_about(request, texts, detector)
    verdicts = dict(zip(texts, answer.results, strict=True))

    scores: dict[str, Any] = {}
    for attribute, name in _supported(names, request, answer).items():
        threshold, floor = (
            answer.thresholds[0][name],
            request.requested_attributes[attribute].score_threshold,
        )
        values = {
            text: perspective_score(score_in(verdict, name) or 0, threshold)
            for text, verdict in verdicts.items()
        }
        own: dict[str, Any] = (
            {"summaryScore": _score(values[text])} if values[text] >= floor else {}
        )
        for (begin, end), sentence in spans.items():
            if values[sentence] >= floor:
                span = {"begin": begin, "end": end, "score": _score(values[sentence])}
                own.setdefault("spanScores", []).append(span)
        scores |= {attribute: own} if own else {}

    body = {"attributeScores": scores, "languages": request.languages or detected(answer)}
    response = reply(body, request, answer)
    response.headers[CHECKED_HEADER] = "true" if verdicts[text]["language_checked"] else "false"
    return response


async def ask_about(
    request: CommentRequest, texts: Sequence[str], detector: ModelQueue
) -> InferenceResult:
    """A stated language is only a hint, since Coral calls most languages English."""
    likely = [code for stated in request.languages if (code := language_code(stated))]
    return await detector.ask(InferenceRequest(texts, likely=likely))


def detected(answer: InferenceResult) -> list[str]:
    return [answer.results[0]["language_code"] or UNDETERMINED]


def reply(body: Mapping[str, Any], request: CommentRequest, answer: InferenceResult) -> Response:
    """Google leaves out whatever is empty."""
    whole = {**body, "detectedLanguages": detected(answer), "clientToken": request.client_token}
    return respond({field: value for field, value in whole.items() if value}, answer)


def _supported(
    names: Mapping[str, str | None], request: AnalyzeRequest, answer: InferenceResult
) -> dict[str, str]:
    """A guessed language is never refused: Discourse would take the error for a score of 0."""
    known = {*LANGUAGES, *answer.languages}
    foreign = [stated for stated in request.languages if language_code(stated) not in known]
    supported = {a: n for a, n in names.items() if n and n in answer.thresholds[0] and not foreign}
    lacking = next((attribute for attribute in names if attribute not in supported), None)
    if lacking and not request.drop_unsupported_attributes:
        # Also for an attribute that we never score, since clients then drop it and ask again.
        languages = ", ".join(foreign or request.languages or detected(answer))
        why = "" if foreign else ". This model does not score it in any language."
        raise ApiError(
            400,
            f"Attribute {lacking} does not support request languages: {languages}{why}",
            UNSUPPORTED,
            attribute=lacking,
            detectedLanguages=detected(answer),
            **({"requestedLanguages": request.languages} if request.languages else {}),
        )
    return supported


def _spans(text: str) -> dict[tuple[int, int], str]:
    """Sentences that cover the text, by their offsets in UTF-16 units."""
    starts = [0, *[found.start() for found in SENTENCE.finditer(text)][1:], len(text)]
    sentences = [text[start:end] for start, end in pairwise(starts)]
    offsets = accumulate((len(s.encode("utf-16-le")) // 2 for s in sentences), initial=0)
    return dict(zip(pairwise(offsets), sentences, strict=True))


def _score(value: float) -> dict[str, Any]:
    return {"value": value, "type": "PROBABILITY"}


def our_name(attribute: str) -> str | None:
    """None for an attribute that Perspective had and we do not."""
    plain = re.sub(r"(_EXPERIMENTAL)?(@\d+)?$", "", attribute, count=1)
    if plain not in OURS and plain not in NOT_SCORED:
        raise ApiError(400, f"Unknown requested attribute: {attribute}")
    return OURS.get(plain)


async def suggest(request: SuggestRequest, detector: ModelQueue, file: str | None) -> Response:
    """Suggestions are kept, if at all, as rows for `data.own_labels`."""
    labels = _labels(request)
    answer = await ask_about(request, [request.comment.text], detector)
    if file and not request.do_not_store:
        # Training would take a doubtful guess for a stated language.
        lang = answer.results[0]["language_code"] if answer.are_sure[0] else None
        about = {"lang": lang, "time": datetime.now(UTC)}
        rows = [_feedback_row(text, own) | about for text, own in labels.items() if text.strip()]
        await asyncio.to_thread(_append, file, rows)
    return reply({"requestedLanguages": request.languages}, request, answer)


def open_feedback(file: str) -> TextIO:
    """It holds people's comments, so only its owner may read it."""
    return open(file, "a", encoding="utf-8", opener=lambda path, flags: os.open(path, flags, 0o600))


def _labels(request: SuggestRequest) -> dict[str, dict[str, int]]:
    """For the comment and for each span of it."""
    if not request.attribute_scores:
        raise ApiError(400, "Missing attribute_scores")
    text = request.comment.text
    units, labels = text.encode("utf-16-le"), dict[str, dict[str, int]]()
    for attribute, scores in request.attribute_scores.items():
        given = {text: scores.summary_score} if scores.summary_score else {}
        for span in scores.span_scores:
            if not span.begin < span.end <= len(units) // 2:
                raise ApiError(400, f"A span of {attribute} is empty or ends beyond the comment.")
            part = units[2 * span.begin : 2 * span.end].decode("utf-16-le", "replace")
            given.setdefault(part, span.score)
        if not given:
            raise ApiError(400, f"{attribute} has neither a summary_score nor span_scores.")
        if name := our_name(attribute):
            for part, score in given.items():
                labels.setdefault(part, {})[name] = as_label(score.value)
    return labels


def _feedback_row(text: str, labels: Mapping[str, int]) -> Row:
    """Any kind of toxicity makes a text toxic, but the lack of one kind says nothing."""
    kinds = {name: label for name, label in labels.items() if name != TOXICITY}
    label = labels.get(TOXICITY, 1 if any(kinds.values()) else None)
    return {"text": mask_contacts(text), "label": label, **kinds}


def _append(file: str, rows: Sequence[Row]) -> None:
    # In one write, so that the lines of two requests cannot mix.
    with open_feedback(file) as stream:
        stream.write("".join(f"{json_line(row)}\n" for row in rows))


def perspective_routes(settings: ServeSettings, detector: ModelQueue) -> APIRouter:
    routes = APIRouter(tags=["Perspective"])
    document = read_yaml(str(Path(__file__).with_name("discovery.yaml")))

    async def answer(path: str, body: bytes) -> Response:
        if path == ANALYZE:
            return await analyze(parse(body, AnalyzeRequest), detector)
        return await suggest(parse(body, SuggestRequest), detector, settings.feedback)

    @routes.post(
        ANALYZE,
        openapi_extra={"requestBody": {"content": {"application/json": {"example": EXAMPLE}}}},
    )
    async def analyze_comment(request: Request) -> Response:
        """Score a comment, on a scale on which 0.8 is the model's threshold."""
        return await answer(ANALYZE, await request.body())

    @routes.post(SUGGEST)
    async def suggest_score(request: Request) -> Response:
        """Correct a score. It is kept only if the operator has named a file for that."""
        return await answer(SUGGEST, await request.body())

    @routes.get(DISCOVERY)
    async def discovery(request: Request) -> Response:
        """For Google's client libraries, which then call the address that they asked at."""
        return JSONResponse(document | dict.fromkeys(("rootUrl", "baseUrl"), str(request.base_url)))

    @routes.post(BATCH)
    async def batch(request: Request) -> Response:
        """Up to 1,000 of the calls above. Each succeeds or fails alone."""
        content_type, body = request.headers.get("content-type", ""), await request.body()
        parts = await asyncio.to_thread(parts_of, content_type, body)
        turns = asyncio.Semaphore(PARTS_AT_ONCE)

        async def answer_part(part: Message) -> Response:
            try:
                async with turns:
                    call = call_in(part)
                    require_key(keys_in(call.head) + keys_in(request), settings.key_digests)
                    if call.method != "POST" or call.path not in (ANALYZE, SUGGEST):
                        raise ApiError(404, "A batch can only analyze comments and suggest scores.")
                    return await answer(call.path, call.body)
            except ApiError as error:
                status, body = google_error(error)
                return Response(json.dumps(body), status, media_type="application/json")

        return joined(parts, await asyncio.gather(*map(answer_part, parts)))

    return routes
