import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.transfer.cells import clean


@pytest.mark.parametrize(
    "text",
    [
        "مَرْحَبًا بِكُمْ في المدرســة",
        "שָׁלוֹם צה״ל בית־ספר ג׳ירפה וכו׳",
        "צה\"ל ג'ירפה",
        "ሰላም እንዴት ነህ",
        "نمی\u200cخواهم کتاب\u200cها",
        "二〇二〇年你好",
        "안녕하세요 ㅋㅋㅋ ㅠㅠ",
        "नमस्ते क्\u200dष",
        "don't",
    ],
)
def test_words_stay_as_they_are(text):
    assert clean(text) == text


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("@user يا، صديقي؟ ١٢٣ 🕊💔 #يوم_جميل", "يا صديقي يوم جميل"),
        ("ሰላም፡ነህ። ፲", "ሰላም ነህ"),
        ("看https://t.co/a?b=1这个，好！", "看 这个 好"),
        ('אמר "שלום" [email]', "אמר שלום"),
        ("좋아요👨\u200d👩\u200d👧❤\ufe0f 1\ufe0f\u20e3", "좋아요"),
        ("İYİ &amp; 'Good'\n\tDAY", "iyi good day"),
    ],
)
def test_noise_goes_and_joins_no_words(text, cleaned):
    assert clean(text) == cleaned


BLOCKS = [(0x590, 0x6FF), (0x1200, 0x137F), (0x3131, 0x318E), (0x4E00, 0x4FFF), (0xAC00, 0xADFF)]


@given(st.text(st.one_of([st.characters(min_codepoint=a, max_codepoint=b) for a, b in BLOCKS])))
def test_no_letter_or_mark_of_these_scripts_is_lost(text):
    def letters(text):
        return [c for c in unicodedata.normalize("NFC", text) if unicodedata.category(c)[0] in "LM"]

    assert letters(clean(text)) == letters(text)
