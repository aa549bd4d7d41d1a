"""The edits that are known to keep a sentence's grammar and meaning, from its language's grammar.

A rude word can be the subject, the verb or the whole point of its sentence, and no model here can
tell. So a word goes only from a place where it is none of these.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

from components.rewriting.edits import COMMAS, ENDS, Edit, apply_edits, phrase_of, runs, units_of
from components.rewriting.markup import TAG
from components.rewriting.sentence import RewritingLanguage, Sentence
from components.text.grammar import Grammar
from components.text.words import UNSPACED

COMMA = regex.compile(f" *[{COMMAS}] *")
STOP = regex.compile(f" *[{ENDS}]*(?: .*)?")
FULL_BREAK = regex.compile(rf"(?<![.…])[{ENDS}](?<!…)[\s{TAG}]*$|(?<![:.…][\s{TAG}]*)\n[ \r]*\n")
# After an item of one word, an insult may be the next item.
LIST = regex.compile(rf"[{COMMAS}:] \S+[{COMMAS}]$")
ACRONYM = 3
QUESTION = regex.compile("[?？؟]")
BEFORE_AN_EDIT = regex.compile(rf"|[ ({COMMAS}]|{UNSPACED.pattern}")
AFTER_AN_EDIT = regex.compile(rf"|[ ){COMMAS}{ENDS};:]|{UNSPACED.pattern}")


class SafeEdits:
    def __init__(self, language: RewritingLanguage, grammar: Grammar) -> None:
        self.language = language
        listed = (regex.escape(phrase_of(units_of(p))) for p in language.wordlist.insults)
        heads = "|".join([grammar.insults, *listed])
        insult = f"(?:(?:{grammar.modifiers}) ?){{0,4}}(?:{heads})"

        def clause(pattern: str) -> regex.Pattern[str]:
            return regex.compile(grammar.expanded(pattern, insult=insult), regex.V1)

        self.vocative = clause(f"(?:{grammar.vocative}) ?$insult")
        self.insult, self.expletive = clause("$insult"), clause(grammar.expletives)
        self.outburst, self.unfinished = clause(grammar.outbursts), clause(grammar.unfinished)
        self.continued = grammar.whole_words(grammar.continued)
        self.edits = {grammar.whole_words(old): new for old, new in grammar.edits.items()}

    def changes(self, comment: Sentence) -> dict[Sentence, str]:
        """What takes the place of each sentence. One of only insults and outbursts goes."""
        parts = {span: part for span, part in comment.parts.items() if part.text != TAG}
        # Each break between two sentences, with the end of the first.
        inner = [comment.text[max(0, a[1] - 3) : b[0]] for a, b in pairwise(parts)]
        around = zip(parts.values(), pairwise([".", *inner, "."]), strict=False)
        return {part: self._edited(part, *breaks) for part, breaks in around}

    def insults_someone(self, sentence: Sentence) -> bool:
        phrases = (phrase_of(sentence.units[c.start : c.stop]) for c in _clauses(sentence))
        return any(self._is_insult(p) or self.outburst.fullmatch(p) for p in phrases)

    def _edited(self, sentence: Sentence, before: str, after: str) -> str:
        clauses, units = _clauses(sentence), sentence.units
        asides = self._asides(sentence, clauses)
        # At a broken line or a pause, a clause may belong to the sentence on the other side.
        if not FULL_BREAK.search(before):
            asides = [clause for clause in asides if clause != clauses[0]]
        if not FULL_BREAK.search(after):
            asides = [clause for clause in asides if clause != clauses[-1]]
        if asides and asides == clauses:
            is_answer = QUESTION.search(before) and not self.vocative.match(phrase_of(units))
            return sentence.text if is_answer else ""
        edits = [Edit(units[c.start].start, units[c.stop - 1].end) for c in asides]
        edits += (e for c in clauses if c not in asides for e in self._within(sentence, c))
        return apply_edits(sentence.text, edits)

    def _is_insult(self, phrase: str) -> bool:
        """Alone, a word such as `clown` may be meant literally."""
        is_bare = self.insult.fullmatch(phrase) and self.language.is_rude(phrase)
        return bool(is_bare or self.vocative.fullmatch(phrase))

    def _asides(self, sentence: Sentence, clauses: Sequence[range]) -> list[range]:
        """The clauses that are only an insult or an exclamation, and that commas set off."""
        text, units = sentence.text, sentence.units
        phrases = [phrase_of(units[c.start : c.stop]) for c in clauses]
        edges = [0, *(at for c in clauses for at in (units[c.start].start, units[c[-1]].end))]
        gaps = [text[a:b] for a, b in zip(edges[::2], [*edges[1::2], None], strict=True)]
        asides, said = [], ""
        for place, (clause, phrase) in enumerate(zip(clauses, phrases, strict=True)):
            before, after, rest = gaps[place], gaps[place + 1], phrases[place + 1 : place + 2]
            is_set_off = (COMMA.fullmatch(before) if place else not before.strip("¡¿")) and (
                COMMA if rest else STOP
            ).fullmatch(after)
            if is_set_off and self._is_aside(phrase, said, "".join(rest)):
                asides.append(clause)
            else:
                said = f"{said} {phrase}{after.strip()}".lstrip()
        return asides

    def _is_aside(self, phrase: str, said: str, following: str) -> bool:
        """`said` is what stays of the sentence before it, and `following` the next clause."""
        if said and self.unfinished.search(said):
            return False
        if self.expletive.fullmatch(phrase) or self.vocative.fullmatch(phrase):
            return True
        may_go = self._is_insult(phrase) or (not said and self.outburst.fullmatch(phrase))
        return bool(may_go) and not (self.continued.match(following) or LIST.search(said))

    def _within(self, sentence: Sentence, clause: range) -> Iterator[Edit]:
        text, phrase, starts, ends = sentence.text, "", {}, {}
        units = [u for u in sentence.units[clause.start : clause.stop] if u.key != TAG]
        for previous, unit in zip([None, *units], units, strict=False):
            phrase += " " if previous and " " in text[previous.end : unit.start] else ""
            starts[len(phrase)] = unit.start
            # A capital keeps a name from matching, as in "The Damned United" or Turkish "LAN".
            word = text[unit.start : unit.end]
            is_acronym = len(word) == ACRONYM and word.isupper() and not text.isupper()
            is_name = previous and (is_acronym or sentence.is_capitalised(unit))
            phrase += unit.key.capitalize() if is_name else unit.key
            ends[len(phrase)] = unit.end
        matches = (
            (*m.span(), new) for old, new in self.edits.items() for m in old.finditer(phrase)
        )
        done = 0
        for first, last, new in sorted(matches, key=lambda match: (match[0], -match[1])):
            if first < done or first not in starts or last not in ends:
                continue
            start, end = starts[first], ends[last]
            # Beside a mark of emphasis or a tag, a deletion would leave broken markup.
            is_free = BEFORE_AN_EDIT.fullmatch(text[start - 1 : start] if start else "")
            if (
                is_free
                and AFTER_AN_EDIT.fullmatch(text[end : end + 1])
                and TAG not in text[start:end]
            ):
                done = last
                yield Edit(start, end, new)


def _clauses(sentence: Sentence) -> list[range]:
    return runs(sentence.text, sentence.units, range(len(sentence.units)))
