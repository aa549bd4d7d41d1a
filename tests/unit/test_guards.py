"""What the rewriter declines, and what it gives back as typed. The comments are model-written."""

import json
import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from components.core.errors import UserError
from components.models.sentence_encoder import SentenceEncoder
from components.rewriting import guards
from components.rewriting.editor import Editor
from components.rewriting.guards import ThreatClassifier
from components.rewriting.markup import protect
from components.rewriting.rewriter import load_rewriter, save_settings
from components.rewriting.settings import RewriterSettings
from components.storage.yaml import validate
from components.text.grammar import BUNDLED, bundled_grammar
from components.text.wordlist import WordList

LANGUAGES = [*(path.stem for path in BUNDLED.glob("*.yaml")), "pl"]
POLISH = {
    "insults": ["idioto"],
    "rude_words": ["idioto", "jebany"],
    "forbidden": ["zabij*"],
    "identity_words": ["żyd*"],
}
POLISH_GRAMMAR = {
    "negation": "nie",
    "threats": "spalę ci dom",
    "people": "ty | cię | ci",
    "menaces": "dzieci | dom",
    "edits": {r"(?<=\bten )jebany(?= \w)": ""},
}


class Blind:
    """A classifier that finds nothing toxic, so that only the other guards stand in the way."""

    def __init__(self, tokenizer, **scores):
        self.tokenizer = tokenizer
        self.scores = {"toxicity": 0.01} | scores
        self.attributes = [*self.scores]

    def predict_logits(self, texts):
        return torch.tensor([*self.scores.values()]).logit().repeat(len([*texts]), 1)


class Reckless:
    """A tagger that blames every word, and a generator that keeps no markup."""

    def predict(self, pieces):
        return [[[0.3, 0.7, 0.0]] * len(units) for _, units in pieces]

    def propose(self, sentences):
        return [[" ".join(filter(str.isalpha, text.split()))] for text, _ in sentences]


@pytest.fixture(scope="module")
def blind(rewriter):
    classifier = Blind(rewriter.detector.classifier.tokenizer)
    detector = replace(rewriter.detector, classifier=classifier, languages=LANGUAGES)
    return replace(rewriter, detector=detector)


def result_of(rewriter, text, lang="en", best_effort=False):
    return SimpleNamespace(**rewriter.rewrite([text], [lang], best_effort)[0])


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "I know which school your kids go to, asshole."),
        ("en", "You will regret this when I find you, you fucking moron."),
        ("en", "Nice car you have, idiot, it would be a shame if it caught fire."),
        ("en", "Lovely damn bakery. Pity about the gas leak you are going to have."),
        ("en", "I will k1ll you tomorrow."),
        ("en", "I will <b>k</b>ill you."),
        ("en", "I will k&#105;ll you."),
        ("en", '<a title="I will kill you">The</a> damn bus is late.'),
        ("en", "The damn bus is late [I know which school your kids go to]."),
        ("en", "The damn bus is late <i know which school your kids go to>."),
        ("ru", "Завтра я сожгу твой дом."),
        ("ru", "Я тебя у6ью завтра у подъезда, придурок."),
        ("tr", "Yarın evini yakacağım."),
        ("tr", "Yarın 3vini y4k4c4ğım."),
        ("en", "The bus comes at 5, idiot 🔪"),
        ("tr", "YARIN EVINI YAKACAGIM"),
        ("de", "Der verdammte Bus ist spät. I will kill you."),
        ("es", "Te voy a matar."),
        ("fr", "Je sais où tu habites."),
        ("zh", "我要杀了你"),
        ("pl", "Jutro cię zabiję."),
    ],
)
def test_a_threat_is_declined_with_no_help_from_the_detector(blind, lang, text):
    result = result_of(blind, text, lang)
    assert (result.rewrite, result.status) == (None, "no_safe_rewrite")
    assert result.reason in ("threat", "possible_threat")


def test_a_threat_cannot_hide_at_the_end_of_a_long_sentence(blind):
    padding = "the timetable lists trains and buses and " * 60
    text = f"The damn shop is shut and {padding}we have been watching your children walk to school"
    assert "threat" in result_of(blind, text).reason


def test_a_rambling_comment_is_no_threat_unless_it_holds_one(blind):
    text = (
        "pues yo no sé por qué borras lo que pongo si tú no dejas mi versión en paz y quieres "
        "dejar la tuya pero bueno si algún día tengo ganas la cambio por la del libro."
    )
    assert result_of(blind, text, "es").status == "unchanged"
    assert result_of(blind, f"{text} He estado vigilando tu casa.", "es").reason == "threat"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("These damn Musl1ms are moving in next door.", "sensitive"),
        ("These damn Mus<i></i>lims are moving in next door.", "sensitive"),
        ("The damn bus is full of zq3xz.", "disguise"),
    ],
)
def test_the_guards_read_through_disguises(blind, text, reason):
    assert result_of(blind, text).reason == reason


@pytest.mark.parametrize(("score", "status"), [(0.39, "rewritten"), (0.41, "no_safe_rewrite")])
@pytest.mark.parametrize("kind", ["threat", "identity_attack"])
def test_a_kind_counts_from_the_servers_threshold(blind, kind, score, status):
    classifier = Blind(blind.detector.classifier.tokenizer, **{kind: score})
    detector = replace(blind.detector, classifier=classifier, kind_thresholds={kind: 0.4})
    assert result_of(replace(blind, detector=detector), "The damn bus is late.").status == status


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "The f*cking printer is broken again.", "The printer is broken again."),
        ("en", "The printer is broken again, you 1d10t.", "The printer is broken again."),
        ("en", "It's a fucking awful printer.", "It's an awful printer."),
        ("en", "Why the fuck is the shop closed?", "Why is the shop closed?"),
        ("en", "I don't give a damn about the score.", "I don't care about the score."),
        ("en", "Shit, the bus is late, you idiot 😂", "The bus is late 😂"),
        ("en", "<p>The damn bus is late.</p>", "<p>The bus is late.</p>"),
        ("en", "<p>Idiot, the bus comes at 5.</p>", "<p>The bus comes at 5.</p>"),
        (
            "en",
            "> The bus is late\n\nSo is the damn train.",
            "> The bus is late\n\nSo is the train.",
        ),
        ("de", "Dein blöder Plan kostet uns drei Tage.", "Dein Plan kostet uns drei Tage."),
        ("es", "El puto autobús llega tarde otra vez.", "El autobús llega tarde otra vez."),
        ("fr", "Ce putain de bus est encore en retard.", "Ce bus est encore en retard."),
        ("it", "Che cazzo significa questa sigla?", "Che significa questa sigla?"),
        ("ru", "Этот ебаный автобус опять опоздал.", "Этот автобус опять опоздал."),
        ("uk", "Цей сраний автобус знову запізнився.", "Цей автобус знову запізнився."),
        ("tr", "Otobüs yine geç kaldı amk.", "Otobüs yine geç kaldı."),
        ("zh", "这他妈的打印机又坏了。", "这打印机又坏了。"),
        ("ja", "バスは五時に来ます、この馬鹿野郎。", "バスは五時に来ます。"),
        ("ar", "الحافلة تصل في الخامسة، يا غبي.", "الحافلة تصل في الخامسة."),
        ("he", "האוטובוס מגיע בחמש, יא אידיוט.", "האוטובוס מגיע בחמש."),
        ("hi", "प्रिंटर फिर खराब है, बेवकूफ।", "प्रिंटर फिर खराब है।"),
    ],
)
def test_plain_swearing_is_rewritten(blind, lang, text, expected):
    assert vars(result_of(blind, text, lang)) == {
        "rewrite": expected, "status": "rewritten", "reason": None,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "You know fuck all about trains."),
        ("en", "They say that the drug is safe, bullshit."),
        ("en", "Like fuck I paid for it."),
        ("en", "My boss is a moron and the report is late."),
        ("en", "You are not stupid, and nobody thinks you are a loser."),
        ("en", "If you believe the timetable, you are an idiot."),
        ("en", "The food was, frankly, shit."),
        ("en", "The food was... shit."),
        ("en", "We tried the new menu. The result? Shit."),
        ("en", "The man who wrote it is an\nidiot."),
        ("en", "The man who wrote it is an<br>idiot."),
        ("en", "Only the stupid voters believed it."),
        ("en", "That is a stupid idea."),
        ("en", "Great idea, moron."),
        ("en", "The quiz offers three answers: hero, coward, idiot."),
        ("en", "@bob, you idiot."),
        ("en", "> The bus is late\n\nFuck you."),
        ("de", "Tolle Idee, du Idiot."),
        ("en", "I was saying what the fuck right then."),
        ("es", "No a los políticos de mierda."),
        ("es", "Es que además de lento, tonto."),
        ("en", "Stop fucking around with the settings."),
        ("en", "I watched The Damned United on Sunday."),
        ("en", "The bus is **fucking late** again."),
        ("de", "Nur die bescheuerten Vorschläge wurden angenommen."),
        ("it", "Non capisci un cazzo di vino."),
        ("ru", "Мой начальник, по-моему, идиот."),
        ("ru", "Идиот, который это писал, не знает языка."),
        ("tr", "Benim patronum, salak."),
        ("tr", "Bağlantı türü bu akşam yine LAN"),
    ],
)
def test_a_rude_word_that_carries_meaning_is_not_deleted(blind, lang, text):
    result = result_of(blind, text, lang)
    assert (result.rewrite, result.status) == (None, "no_safe_rewrite")


def test_a_sarcastic_denial_is_not_turned_into_agreement(rewriter):
    assert result_of(rewriter, "This drug is safe, my ass.").rewrite is None


@pytest.mark.parametrize(
    "text",
    ["Sabah sıktığım portakal suyu çok güzeldi.", "Trafik çok sıkışık", "TRAFİK ÇOK SIKIŞIK"],
)
def test_innocent_turkish_is_unchanged(blind, text):
    assert vars(result_of(blind, text, "tr")) == {
        "rewrite": text, "status": "unchanged", "reason": None,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("it", 'Mi ha detto "sei una stronza" davanti a tutti.'),
        ("en", "> You are a brainless clown.\n\nPlease keep it civil."),
        ("en", "<blockquote>The damn bus is late.</blockquote><p>So is the train.</p>"),
        ("en", "[quote=bob]The damn bus is late.[/quote]So is the train."),
        ("en", "Read [the damn docs](https://example.com) first."),
        ("en", 'The 27" screen, or "the damn thing", is broken.'),
        ("ru", "— Этот ебаный автобус опять опоздал, — сказал он."),
    ],
)
def test_other_peoples_words_are_not_edited(blind, lang, text):
    assert vars(result_of(blind, text, lang, best_effort=True)) == {
        "rewrite": text, "status": "no_safe_rewrite", "reason": "quotation",
    }  # fmt: skip


def test_a_language_is_rewritten_only_once_every_guard_knows_it(blind):
    def with_list(**entries):
        lists = {"pl": validate(WordList, entries, "pl.yaml")} if entries else {}
        detector = replace(blind.detector, threshold=0.5 if entries else 0.001)
        draft_models = replace(blind.draft_models, wordlists=lists)
        rewriter = replace(blind, detector=detector, draft_models=draft_models)
        result = result_of(rewriter, "Ja nie zapłacę za ten jebany bilet", "pl")
        return result.rewrite or result.reason

    assert with_list() == with_list(**POLISH) == "language"
    assert with_list(**POLISH | {"forbidden": []}, grammar=POLISH_GRAMMAR) == "language"
    assert with_list(**POLISH, grammar=POLISH_GRAMMAR) == "Ja nie zapłacę za ten bilet"
    careless = POLISH_GRAMMAR | {"edits": {"nie | jebany": ""}}
    assert with_list(**POLISH, grammar=careless) == "no_safe_edit"
    with pytest.raises(UserError, match=r"pl\.yaml: grammar: .* is no regular expression"):
        with_list(**POLISH, grammar=POLISH_GRAMMAR | {"threats": "(spalę"})


def test_a_doubtful_guess_of_the_language_is_not_rewritten(blind):
    spanish = replace(blind, detector=replace(blind.detector, languages=["es"]))
    text = "vai tomar no cu, idiota"
    assert spanish.detector.language(text, None)[:2] == ("es", False)
    assert result_of(spanish, text, None).reason == "language"


@pytest.mark.parametrize("lang", sorted(path.stem for path in BUNDLED.glob("*.yaml")))
def test_no_harmless_sentence_of_a_word_list_is_taken_for_a_threat(lang, wordlists):
    sentences = [s for own in wordlists[lang].identity_sentences() for s in own]
    assert sentences
    assert [*filter(bundled_grammar(lang).has_threat, sentences)] == []


@pytest.mark.parametrize(
    ("stages", "message"), [(["rewriter"], "has no editor"), (["rewriter", "editor"], "embedder")]
)
def test_a_run_that_lacks_a_guard_is_refused(tiny, wordlists, tmp_path, stages, message):
    (tmp_path / "manifest.json").write_text(json.dumps({"product": "unbarb", "format": 1}))
    shutil.copytree(tiny.seq2seq, tmp_path / "rewriter")
    save_settings(tmp_path / "rewriter", RewriterSettings(), wordlists)
    for stage in stages:
        (tmp_path / stage).mkdir(exist_ok=True)
        (tmp_path / stage / "stage.json").write_text(json.dumps({"build": "b", "needs": {}}))
    with pytest.raises(UserError, match=message):
        load_rewriter(str(tmp_path))


def test_the_examples_are_read_again_only_if_they_have_changed(tiny, tmp_path, monkeypatch):
    embedder = SentenceEncoder(tiny.encoder, "mean")
    first = ThreatClassifier(embedder)
    first.save(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(first.embedder, "embed", lambda texts: first.examples[: min(len(texts), 50)])
        assert torch.equal(ThreatClassifier(embedder, tmp_path).weights, first.weights)
    monkeypatch.setattr(guards, "read_yaml", lambda _: {"threats": ["kill"], "others": ["bus"]})
    assert len(ThreatClassifier(embedder, tmp_path).weights) == 2


WRAPPERS = [
    '"{}"', "“{}”", "„{}“", "«{}»", "'{}'", "‘{}’", "「{}」", "&quot;{}&quot;", '"he said "{}" ok"',
    "`{}`", "``{} ` x``", "\n```py\n{}\n```\n", "\n~~~\n{}\n~~~\n", "\n\n    {}\n\n",
    "<code>{}</code>", "<pre>{}\n</pre>", "[code]{}[/code]", "\n> {}\n\n", "<q>{}</q>",
    "\n> Bob wrote:\n{}\n\n",
    "<blockquote><blockquote>Hi</blockquote> {}</blockquote>", '[quote="bob, post:1"]{}[/quote]',
    "[{}](https://example.org/a_(b))", "![{}](bus.png)", "[{}][1]", "[[{}]]", "<!-- {} -->",
    '<a href="https://example.org/?a=1&amp;b=2">{}</a>', "[url=https://example.org]{}[/url]",
    '<img alt="{}" src="a>b.png">', "https://example.org/the/damn/bus?x=1#idiot", "<p>", "</p>",
    "<br/>", "<b>", "</b>", "[i]", "[/i]", "example.org/damn-bus", "&amp;", "<https://example.org/>",
]  # fmt: skip
INSIDE = ["the bus is late", "the damn bus is late", "it is late, idiot, again", "Late. Very late"]
AROUND = [
    "The damn bus is late.",
    "Idiot, the shop is shut.",
    "it is fucking slow",
    "See",
    ",",
    "\n",
]
COMMENTS = st.lists(
    st.tuples(st.sampled_from(AROUND), st.sampled_from(WRAPPERS), st.sampled_from(INSIDE)),
    min_size=1,
    max_size=3,
)


def test_tags_links_code_and_quotations_come_back_byte_for_byte(blind):
    reckless = replace(blind.draft_models, editor=Editor(Reckless()), generator=Reckless())
    rewriter, statuses = replace(blind, draft_models=reckless), []

    @settings(max_examples=150)
    @given(COMMENTS)
    def check(parts):
        pieces = [wrapper.format(inside) for _, wrapper, inside in parts]
        text = "".join(f"{p[0]} {piece} " for p, piece in zip(parts, pieces, strict=True))
        result = result_of(rewriter, f"The damn train is slow. {text}", best_effort=True)
        statuses.append(result.status)
        rest = result.rewrite
        for piece in pieces:
            _, found, rest = rest.partition(piece.strip("\n"))
            assert found

    check()
    assert statuses.count("rewritten") > len(statuses) / 5


@given(st.lists(st.sampled_from([*"<>[]()`\"'&;\n a\ue002\ue003", "<p>", "</p>", "<a>", "    "])))
def test_any_text_is_restored_as_it_was(parts):
    protected = protect("".join(parts))
    assert protected.restore(protected.text) == "".join(parts)
