"""Refusals as Google words them."""

from typing import Any

from components.serving.refusal import Refusal

STATUS_NAMES = {
    400: "INVALID_ARGUMENT",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    408: "DEADLINE_EXCEEDED",
    429: "RESOURCE_EXHAUSTED",
    500: "INTERNAL",
    503: "UNAVAILABLE",
}
GENERAL_REASONS = {"API_KEY_MISSING": 403, "API_KEY_INVALID": 400, "RATE_LIMIT_EXCEEDED": 429}
UNSUPPORTED = "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE"
TYPES = "type.googleapis.com/google"


def google_error(refusal: Refusal) -> tuple[int, dict[str, Any]]:
    status = GENERAL_REASONS.get(refusal.reason or "", refusal.status)
    name = STATUS_NAMES.get(status, STATUS_NAMES[400])
    error: dict[str, Any] = {"code": status, "message": refusal.message, "status": name}
    if refusal.reason in GENERAL_REASONS:
        error["details"] = [{"@type": f"{TYPES}.rpc.ErrorInfo", "reason": refusal.reason}]
    elif status == 400:
        kind = refusal.reason or "INVALID_REQUEST"
        more = (
            {"languageNotSupportedByAttributeError": refusal.details} if kind == UNSUPPORTED else {}
        )
        error["details"] = [
            {"@type": f"{TYPES}.commentanalyzer.v1alpha1.Error", "errorType": kind} | more
        ]
    return status, {"error": error}
