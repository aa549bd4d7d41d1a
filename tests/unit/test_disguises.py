import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.config import PRESETS
from components.core.settings import SMALL_ENCODER
from components.detection.detector import listed_words
from components.files.read import read_rows
from components.models.pretrained import load_tokenizer
from components.text.disguises import Deobfuscator
from components.text.reading import as_read


@pytest.fixture(scope="module")
def plain(wordlists):
    return Deobfuscator(
        listed_words(wordlists), load_tokenizer(SMALL_ENCODER).get_vocab()
    ).deobfuscate


@pytest.mark.parametrize(
    ("word", "disguises"),
    [
        (
            "idiot",
            "1d10t|id!ot|i d i o t|i.d.i.o.t|id*ot|idiooooot|іdіоt|i\u200bdi\u00adot|ｉｄｉｏｔ",
        ),
        ("idiot", "𝐢𝐝𝐢𝐨𝐭|ⓘⓓⓘⓞⓣ|i̶d̶i̶o̶t̶|id-iot|i_d_i_o_t|1 d 1 0 t"),
        ("fuck", "f*ck|f**k|f***|fuuuuck|f-u-c-k|fu\u2060ck|f@ck"),
        ("fuck you", "f u c k y o u|f u c k you"),
        ("asshole", "@sshole|a$$hole|a55h0le|a55hole|a**hole"),
        ("SHIT", "SH1T|S H I T|$HIT"),
        ("stronzo", "str0nz0|s t r o n z o|str*nzo"),
        ("сука", "cука|су*а|с у к а|сууука|сук@"),
        ("мудаками", "мудaкaми|муд@ками"),
        ("şerefsiz", "ş3r3fsiz|ş e r e f s i z|şer*fsiz"),
        ("hate", "h4te|h a t e"),
    ],
)
def test_a_disguise_becomes_the_plain_word(plain, word, disguises):
    found = [plain(f"so, {disguise}! ok") for disguise in disguises.split("|")]
    assert found == [f"so, {word}! ok"] * len(found)


@pytest.mark.parametrize(
    "text",
    [
        "The A100 and the B747 arrive at 10am, for US$5, as mp3s.",
        "Take the A55 west, then ask for part 5H17.",
        "Scunthorpe, a Shiite, a looser cocktail, the U.S.A. and I.B.M.",
        "Options a b c, a well-known e-mail, snake_case and 3*4",
        "**Please do** read *this*, put* and https://x.org/sh1t from @us3r",
        "Lehrer*innen lieben die Schifffahrt…",
        "Я и в доме нашёл iPhone, Word'ом и USB-кабель",
        "می\u200cخواهم 👨\u200d👩\u200d👧 Ẹ̀kọ́ Tiếng Việt 你好，世界",
    ],
)
def test_plain_text_is_left_as_typed(plain, text):
    assert plain(text) == text


def test_the_sample_and_the_lookalikes_are_left_as_typed(plain, wordlists):
    texts = [row["text"] for row in read_rows(str(PRESETS / "sample" / "comments.tsv"))]
    texts += [word for wordlist in wordlists.values() for word in wordlist.lookalikes]
    assert [text for text in texts if plain(text) != text] == []


@given(st.text("aiosfс1 0@$*!._-#\u200b\u0336İß", max_size=60))
def test_any_text_keeps_a_character_and_does_not_grow_much(plain, text):
    assert bool(text) <= (0 < len(plain(text)) <= 2 * len(text))


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("See https://example.org/books/The_Idiot_(novel) now", "See  now"),
        ("https://ru.wikipedia.org/wiki/Идиот, идиот", ", идиот"),
        ("[read](http://example.org/a)idiot www.example.org白痴", "[read]()idiot 白痴"),
        ("Here 🖕🏽🖕", "Here fuck you "),
        ("You are a 💩", "You are a piece of shit "),
        ("CANIM ÇOK SIKILDI.", "canım ÇOK sıkıldı."),
        ("SIKTIR GIT", "SIKTIR GIT"),
        ("ÇA SUFFIT, IL FAUT PARTIR D'ICI", "ÇA SUFFIT, IL FAUT PARTIR D'ICI"),
    ],
)
def test_a_detector_reads_no_address_and_knows_rude_signs_and_turkish_capitals(typed, read):
    assert as_read(typed) == read


def test_a_link_moves_no_score(toxic_bert):
    first, second = toxic_bert.score([f"It is at https://example.org/{n}" for n in ("a", "Idiot")])
    assert first == second
