import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.text.contacts import mask_contacts

EMAILS = ["a.b+c@mail.example.org", "abc@example.com", "Ann.Lee@Example.COM", "x_1@example.co.uk"]
EMAILS += ["12345@qq.com", "ayşe@örnek.com.tr", "me@studio.photography", "b@stard.com"]
HANDLES = ["@Ayşe_9", "@john.doe", "@John.Smith", "@mary-jane", "@50cent", "u/someone", "/u/a_b"]
OTHER_HANDLES = ["@иван", "@Иван_K", "@محمد", "@דני", "@राहुल", "@Γιώργος", "@철수", "@አበበ"]
PHONES = [
    *("+90 (532) 123 45 67", "555-1234", "8(916)123-45-67", "13812345678", "0532/1234567"),
    *("030 / 123 456 78", "+49 (0)30/1234-567", "333/1234567", "(555) 123-4567", "555.123.4567"),
    *("06.12.34.56.78", "06 12 34 56 78", "0475/12.34.56", "612 345 678", "555–123–4567"),
    *("0532\u00a0123\u00a045\u00a067", "0532 - 123 45 67", "٠٥٣٢١٢٣٤٥٦٧", "۰۹۱۲ ۱۲۳ ۴۵۶۷"),
    *("९८७६५ ४३२१०", "０９０－１２３４－５６７８", "090ー1234ー5678", "1-800-555-0199"),
    *("(+39) 333 1234567", "0212 444 00 00", "+1 212 555 1000", "22 34 56 78", "011-2345-6789"),
]
FIGURES = [
    *("2026-12-31", "31.12.2026", "31/12/2026", "12/31/2026", "2026/12/31", "31.12.2026 10:30"),
    *("2026-12-31 10:30:15", "01.02.2020-03.04.2021", "01/02/2020 - 03/04/2021", "12.-15.03.2026"),
    *("01-02-2020 - 03-04-2021", "٢٠٢٦/١٢/٣١", "۱۴۰۳/۰۵/۱۲", "２０２６-１２-３１", "09.00-17.00"),
    *("31. 12. 2026", "11 - 12 – 2021", "2026. 12. 31", "2026–12–31"),
    *("1914-1918", "1914–1918", "2019/2020", "2019/20 2020/21", "1990 1991 1992", "١٩١٤-١٩١٨"),
    *("1 000 000", "1 234 567", "12.345.678", "1,234,567", "2500000", "١٠٠٠٠٠٠", "$1234567"),
    *("123 456 789 €", "1234567 TL", "1234567 руб", "3.14159265", "0.1234567", "3,14159265"),
    *("12345.67", "10000-20000", "1500/2000", "1234/5678", "+1 000 000", "1 234 567,89"),
    *("6-4 3-6 7-6 6-2", "21-15 21-18", "25-23 25-19 25-21", "0-0 1-0 2-1 3-1", "100/100 10/10"),
    *("1 2 3 4 5 6 7 8", "10 20 30 40", "192.168.1.1", "10.0.19045.1234", "978-3-16-148410-0"),
    *("x.org/t/12345678", "x.org/?id=12345678", "x.org/2020/12/1234567", "@5pm", "10@2.50"),
]
DISGUISED = ["бл@дь", "@sshole", "@ssholes", "@ssh0le", "@$$hole", "@ss", "@rschloch", "@ptal"]
DISGUISED += ["сук@", "тв@рь", "бл@dь", "b@stard", "f*@k", "d@@mn", "μ@λάκα", "ك@لب", "चू@तिया"]
DISGUISED += ["시@발", "傻@逼", "şerefsiz@mk", "f@ck.you", "дур@к.иди", "p@thetic.Go"]
UNSPACED_INSULTS = ["你这个白痴快滚", "お前はバカだ", "ไอ้โง่ไปให้พ้น", "ເຈົ້າໂງ່ຫຼາຍ"]
INSULTS = ["you idiot", "ты придурок", "أنت غبي", "तुम बेवकूफ हो", "이 병신아", *UNSPACED_INSULTS]
MASKS = dict.fromkeys(EMAILS, "[email]") | dict.fromkeys(HANDLES, "@user")
MASKS |= dict.fromkeys(PHONES, "[phone]")
SPACED_MASKS = MASKS | dict.fromkeys(OTHER_HANDLES, "@user")
SPACED_MASKS |= dict.fromkeys(["иван@почта.рф", "иван@mail.ru", "用户@例子.广告"], "[email]")


@pytest.mark.parametrize("contact", SPACED_MASKS)
def test_a_contact_goes_and_the_signs_around_it_stay(contact):
    mask = SPACED_MASKS[contact]
    assert mask_contacts(f"try {contact}. Or ({contact})") == f"try {mask}. Or ({mask})"


@pytest.mark.parametrize("text", FIGURES + DISGUISED)
def test_figures_and_disguised_words_stay(text):
    assert mask_contacts(f"so {text} then") == f"so {text} then"


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("有问题发邮件到abc@example.com你这个白痴", "有问题发邮件到[email]你这个白痴"),
        ("@张三你这个白痴快滚", "@user你这个白痴快滚"),
        ("回复@小明爱吃鱼:滚", "回复@user:滚"),
        ("@田中さん バカ", "@user バカ"),
        ("@张三是个白痴快滚 哈哈", "@张三是个白痴快滚 哈哈"),
        ("@白痴 快滚", "@白痴 快滚"),
        ("@สมชายไอ้โง่", "@สมชายไอ้โง่"),
        ("@john병신아", "@user병신아"),
        ("спасибо@ivan_k", "спасибо@user"),
        ("пишиabc@example.ruпридурок", "пиши[email]придурок"),
        ("@bob-idiot, @bob.You fool", "@user-idiot, @user.You fool"),
        ("@idiot and @bob_idiot", "@user and @user"),
        ("idiot...abc@example.com.moron", "idiot...[email].moron"),
        ("abc@example.de.Idiot", "[email].Idiot"),
        ("tel:05321234567, wa.me/905321234567", "tel:[phone], wa.me/[phone]"),
        ("0532/1234567,0533/7654321", "[phone],[phone]"),
        ("on 31.12.2026 0532 1234567 10:30", "on 31.12.2026 [phone] 10:30"),
        ("555-1234 (5 stars)", "[phone] (5 stars)"),
        ("0532 1234567 24/7 or 916 123-45-67 2 times", "[phone] 24/7 or [phone] 2 times"),
        ("@иван@пётр", "@user@user"),
    ],
)
def test_where_a_contact_touches_other_text_that_text_stays(text, masked):
    assert mask_contacts(text) == masked


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from([*SPACED_MASKS, *FIGURES, *DISGUISED, *INSULTS]), max_size=8),
    st.sampled_from([", ", " and ", "\n", "! ", "。"]),
)
def test_of_any_mixture_the_contacts_go_and_all_else_stays(parts, gap):
    masked = gap.join(SPACED_MASKS.get(part, part) for part in parts)
    assert mask_contacts(gap.join(parts)) == masked
    assert mask_contacts(masked) == masked


@given(*map(st.sampled_from, (UNSPACED_INSULTS, [*MASKS], UNSPACED_INSULTS)))
def test_an_unspaced_script_ends_a_contact(before, contact, after):
    assert mask_contacts(before + contact + after) == before + MASKS[contact] + after
