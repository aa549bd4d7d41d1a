"""The kinds of toxicity that are scored besides `toxicity`, and what others call them."""

KINDS = {
    "severe_toxicity": ("severe_toxicity", "severe_toxic"),
    "profanity": ("profanity", "obscene"),
    "threat": ("threat",),
    "insult": ("insult",),
    "identity_attack": ("identity_attack", "identity_hate"),
}
