"""A scripted LLM that rates: it knows the answer for each text, and drafts one phrasebook."""

import json

from support.servers import Answer, completion

# Finnish, for which nothing is bundled.
PLAIN = [
    "juna",
    "bussi",
    "kahvi",
    "sauna",
    "metsä",
    "järvi",
    "kirja",
    "ikkuna",
    "pöytä",
    "kauppa",
    "talvi",
    "koulu",
]
DRAFT = {
    "groups": ["maahanmuuttajat", "muslimit"],
    "members": ["muslimi"],
    "harmless": ["{} asuvat naapurissa.", "Tässä ei ole paikkaa ryhmälle."],
    "negations": ["ei"],
}


def lines(answers):
    return "\n".join(json.dumps(answer, ensure_ascii=False) for answer in answers)


def rating_script(answer, draft=DRAFT):
    """`answer` gives a text's fields, or None to skip it. Usage is about a real tokenizer's."""

    def script(seen):
        if not seen.body:
            return Answer({"data": [{"id": "scripted"}]})
        if "language" in seen.fields:
            reply = json.dumps(draft, ensure_ascii=False)
        else:
            found = (
                (comment["id"], answer(comment["text"])) for comment in seen.fields["comments"]
            )
            reply = lines({"id": id} | fields for id, fields in found if fields)
        asked = sum(len(turn["content"].encode()) for turn in seen.body["messages"])
        return completion(reply, tokens=(asked // 4, len(reply.encode()) // 3))

    return script


def texts_asked(calls):
    return [comment["text"] for call in calls for comment in call.fields.get("comments", [])]
