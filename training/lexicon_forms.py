"""Choose each lemma's inflected forms from those that lemminflect's tables and WordNet list."""

import gzip
from collections import defaultdict
from functools import cache
from importlib.metadata import distribution

from training.lexicon_frequency import zipf
from training.lexicon_wordnet import Entry, exceptions, senses
from wordswap.lexicon.suffixes import SUFFIXES, add_suffix, is_short

# In the order of the columns in lemminflect's table.
INFLECTED_TAGS = {
    "NOUN": ("NNS",),
    "VERB": ("VBD", "VBN", "VBG", "VBZ"),
    "ADJ": ("JJR", "JJS"),
    "ADV": ("RBR", "RBS"),
}

# Where the tables lack a word, or where a homograph misleads the frequencies ("crew" for "crowed").
_CORRECTIONS = {
    "NOUN": """person:people, penny:pennies, fish:fish, status:statuses, high:highs, low:lows, wrong:wrongs,
        military:militaries, money:money, beef:beef, combat:combat, staff:staff, air:air, die:dice, ox:oxen,
        attorney general:attorneys general, passerby:passersby, runner-up:runners-up""",
    "VERB": """be:was:been:being:is, have:had:had:having:has, do:did:done:doing:does,
        crow:crowed:crowed, abide:abided:abided, spring:sprang:sprung, spit:spat:spat, bear:bore:borne,
        thrive:thrived:thrived, shoe:shod:shod, bust:busted:busted, run:ran:run, heave:heaved:heaved,
        weave:wove:woven, grave:graved:graven, stave:staved:staved, shave:shaved:shaved,
        torpedo:torpedoed:torpedoed, broadcast:broadcast:broadcast, forecast:forecast:forecast,
        breastfeed:breastfed:breastfed, forgo:forwent:forgone, wiretap:wiretapped:wiretapped:wiretapping""",
    "ADJ": """many:more:most, little:littler:littlest, far:further:furthest, wrong:more wrong:most wrong,
        ill:more ill:most ill, evil:more evil:most evil""",
    "ADV": "little:less:least, badly:worse:worst, late:later:latest",
}


@cache
def listed_forms() -> dict[Entry, dict[str, list[str]]]:
    """lemminflect's table, which comes from the SPECIALIST Lexicon. Its own reader would load a pickle."""
    path = distribution("lemminflect").locate_file("lemminflect/resources/infl_lu.csv.gz")
    listed = {}
    with gzip.open(str(path), "rt", encoding="utf-8") as lines:
        for lemma, pos, *columns in (line.strip().split(",") for line in lines):
            if lemma.islower() and (tags := INFLECTED_TAGS.get(pos.upper())):
                by_tag = zip(tags, columns, strict=True)
                listed[Entry(lemma, pos.upper())] = {tag: forms.split("/") for tag, forms in by_tag if forms}
    return listed


@cache
def chosen_forms() -> dict[Entry, dict[str, str]]:
    """The one form to write for each tag, for single words and for the phrases that no rule covers."""
    choose = {"NOUN": _plural, "VERB": _conjugation, "ADJ": _comparison, "ADV": _comparison}
    entries = sorted(entry for entry in senses().keys() | listed_forms().keys() if entry.lemma.isalpha())
    chosen = {entry: choose[entry.pos](entry) for entry in entries}
    for entry, forms in irregular_forms().items():
        plural = forms[0]
        if entry.pos == "NOUN" and not entry.lemma.isalpha() and plural[-3:] == entry.lemma[-3:]:
            chosen[entry] = {"NNS": plural}  # The first word inflects: "courts martial".
    for pos, rows in _CORRECTIONS.items():
        for lemma, *forms in (row.strip().split(":") for row in rows.split(",")):
            chosen.setdefault(Entry(lemma, pos), {}).update(zip(INFLECTED_TAGS[pos], forms, strict=False))
    # Some lemmas are themselves plurals or comparatives, and must not be inflected twice.
    for entry, by_tag in list(chosen.items()):
        for form in by_tag.values() if entry.pos != "VERB" else ():
            own_plural = entry.pos == "NOUN" and Entry(form, "NOUN") in listed_forms()
            if form.isalpha() and zipf(form) >= 2.5 and not own_plural:
                chosen[Entry(form, entry.pos)] = by_tag
    return chosen


@cache
def irregular_forms() -> dict[Entry, list[str]]:
    """WordNet's exception lists, by lemma."""
    found = defaultdict(list)
    for (form, pos), lemmas in exceptions().items():
        for lemma in lemmas:
            if form != lemma:
                found[Entry(lemma.replace("_", " "), pos)].append(form.replace("_", " "))
    return dict(found)


def _commonest(forms: list[str], lemma: str, tag: str) -> str:
    def weight(form: str) -> float:
        # A form spelt like its lemma ("fit", "quit") is credited with the lemma's uses.
        return zipf(form) - 1.3 * (form == lemma) + 0.15 * (form == add_suffix(lemma, tag))

    return max(forms, key=weight)


def _plural(entry: Entry) -> dict[str, str]:
    lemma, regular = entry.lemma, add_suffix(entry.lemma, "NNS")
    listed = listed_forms().get(entry, {}).get("NNS")
    if listed is None:
        others = [*irregular_forms().get(entry, ()), regular]
        if lemma.endswith("man"):
            others.insert(0, lemma.removesuffix("man") + "men")
        plural = max(others, key=zipf)
        is_mass = _rarer_by(lemma, plural) > 2.2 or (lemma.endswith("ness") and not zipf(plural))
    elif others := [form for form in listed if form != lemma]:
        plural = _commonest(others, lemma, "NNS")
        is_mass = lemma in listed and _rarer_by(lemma, plural) > 1.95
    else:
        plural = regular
        is_mass = _rarer_by(lemma, plural) > 1.1 or _tagged(Entry(lemma, "VERB")) > _tagged(entry)
    return {"NNS": lemma if is_mass else plural}


def _conjugation(entry: Entry) -> dict[str, str]:
    lemma, listed, forms = entry.lemma, listed_forms().get(entry), irregular_forms().get(entry, [])
    if listed is None:
        past = [form for form in forms if not form.endswith(("ing", "s"))]
        listed = {
            "VBD": [form for form in past if not form.endswith(("n", "ne"))] or past,
            "VBN": [form for form in past if form.endswith(("n", "ne"))],
        }
    chosen = {}
    for tag in INFLECTED_TAGS["VERB"]:
        # WordNet knows doubled letters that the table misses: "mimicked", "wiretapping".
        doubled = [form for form in forms if form.startswith(lemma) and form.endswith(SUFFIXES[tag])]
        chosen[tag] = _commonest(doubled + (listed.get(tag) or [add_suffix(lemma, tag)]), lemma, tag)
    # Beside a regular past the table lists only the odd participle, even a dead one: "blent", "staid".
    if not listed.get("VBN") or (chosen["VBD"].endswith("ed") and not chosen["VBN"].endswith("n")):
        chosen["VBN"] = chosen["VBD"]
    return chosen


def _comparison(entry: Entry) -> dict[str, str]:
    lemma, tags = entry.lemma, INFLECTED_TAGS[entry.pos]
    listed = listed_forms().get(entry, {})
    forms = [_commonest(listed.get(tag) or [add_suffix(lemma, tag)], lemma, tag) for tag in tags]
    # The table admits "realer" and "pleasantest". A suffix has to be in use too.
    gap = sum(_rarer_by(lemma, form) for form in forms) / 2
    attested = listed or all(map(zipf, forms))
    if not attested or gap >= (2.9 if listed and is_short(lemma) else 2.1):
        forms = [f"{'more' if SUFFIXES[tag] == 'er' else 'most'} {lemma}" for tag in tags]
    return dict(zip(tags, forms, strict=True))


def _rarer_by(lemma: str, form: str) -> float:
    return zipf(lemma) - max(zipf(form), 1.0)  # wordfreq stops at 1.


def _tagged(entry: Entry) -> int:
    return sum(sense.tagged for sense in senses().get(entry, ()))
