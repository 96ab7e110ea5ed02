"""In each example, the words between « and » are the only ones that may change."""

import re

import pytest

from wordswap.methods.interface import Candidate, Proposal
from wordswap.rewriting.options import PROTECTED_CLASSES
from wordswap.text.words import WORD

EXAMPLES = {
    "names": [
        "Rose Baker «joined» Apple in May.",
        "«Investors» «sold» Target and eBay.",
        "Target «rose». They «praised» Target.",
        "Reuters - the «talks» «failed»",
        "Host: «welcome» to the «show»",
        "we «visited» london",
        "Dr. Green «agreed».",
        "«Stocks» «Tumble» as «Traders» «Panic» in Germany",
        "WHAT A «TERRIBLE» «MOVIE»",
        "They «sell» FAST.",
    ],
    "numbers": [
        "It «weighs» six pounds or 3kg.",
        "He «scored» 20 points on a «good» «point».",
        "the third «attempt»",
    ],
    "dates": [
        "We «walked» on Friday morning, for hours.",
        "They «married» in the fall.",
        "The «leaves» «fall».",
    ],
    "facts": [
        "His sisters «drove» north in a red «truck».",
        "two «tall» women",
        "a «sore» ankle",
        "the «plot» is shit",
    ],
    "negations": ["It is hardly «cheap» and never «clean».", "We won 't «stay»"],
    "function_words": ["Many of them would «often» «eat» only that."],
    "phrases": [
        "They gave up and looked after it.",
        "They turned it down.",
        "We «lost» the flash light.",
        "They helped us «move», and «helped» the «poor».",
        "She gave the «whole» «idea» up.",
        "We switched the «machine» on.",
        "The prime ministers «ate» hot dogs as well.",
        "In fact he made up his mind.",
        "It was «hot». «Dogs» «barked».",
        "She «bought» second-hand «tools».",
        "the pre- and post-war «economy»",
        "an inter-\nnational «effort»",
        "a lovely, lovely «view»",
        "The «cable» works great.",
        "It «pitted» nation against nation and «grew» uglier and uglier.",
    ],
    "foreign": [
        "Le pain est sur la table.",
        "Die Katze war im Garten, also gut.",
        "Mi hijo come pan con sal.",
        "Son chat mange du pain. Grand chat!",
        "The «waiter» «said» that the «soup» was «cold». Il mange du pain.",
        "«Order» 寿司 at the «cheap» café 🍣",
        "lol ur «new» «phone» is rly «good»",
    ],
    "urls": ["«Visit» https://big.example.com/cheap-cars?sort=new or www.big.com/deal for «prizes»"],
    "emails": ["«Ask» big.sale+news@example.com for «details»"],
    "handles": ["«Great» «show» @friend #happy"],
    "code": [
        "«Try» `make clean` or ``print(`big`)`` on the «server».",
        "«Try» this:\n```\nmake clean build\n```\nand «relax».",
        "«Open» /home/big/file or C:\\big\\file with --force and size=large.",
        "«Use» print(value) in the .profile of the «machine»",
        "«Try» this.\n$ make clean\ntotal = price + tax\n",
        "«Try» <code>make clean</code> on it",
        "a «huge» dwindling\\band of «critics»",
    ],
    "markup": [
        '«Read» <a href="big/file" title="a > big file">this</a> <!-- old note --> «slowly».',
        "«Read» the [«guide»](guide) &amp; the na&iuml;ve [b] «story» [/b] :smile:",
        "They won #39;t «sell» the «firm» #39;s quot; «assets»",
        "It is &lt;font color red&gt; «cheap» &lt;/font&gt;",
    ],
    "placeholders": [
        "Hi {first name}, your {{ item }} and [order number] for %(user)s, $price or :total «arrived»."
    ],
}


def plain(marked):
    return re.sub("[«»]", "", marked)


def mark(method, text, **options):
    for edit in reversed(method.rewrite(text, rate=1, **options).edits):
        start = edit.end - len(WORD.findall(edit.old)[-1])
        text = f"{text[:start]}«{text[start : edit.end]}»{text[edit.end :]}"
    return text


@pytest.mark.parametrize("marked", [example for examples in EXAMPLES.values() for example in examples])
def test_only_unprotected_words_change(scripted, marked):
    assert mark(scripted(), plain(marked)) == marked


@pytest.mark.parametrize("name", PROTECTED_CLASSES)
def test_each_class_protects_on_its_own(scripted, name):
    text = plain(EXAMPLES[name][0])
    assert mark(scripted(), text, protect=name).count("«") < mark(scripted(), text, protect=()).count("«")


def test_with_nothing_protected_every_word_may_change(scripted):
    assert len(scripted().rewrite("Rose didn’t eat the 3 hot dogs", rate=1, protect=()).edits) == 7


def test_without_a_tagger_every_doubtful_capital_is_a_name(scripted):
    for marked in ["Bill «resigned».", "«Quickly» «shut» it.", "Stocks Tumble as Traders Panic"]:
        assert mark(scripted(has_tagger=False), plain(marked)) == marked


@pytest.mark.parametrize("verdict", [{"is_name": True}, {"tag": "NNP"}, {"tag": "MD"}])
def test_the_tagger_can_protect_a_word(scripted, verdict):
    method = scripted({"bill": Proposal([Candidate("invoice", "invoice", 0.9)], **verdict)})
    assert method.rewrite("we met bill", rate=1).text == "we met bill"
    assert method.rewrite("we met bill", rate=1, protect=()).text == "we met invoice"


@pytest.mark.parametrize(
    ("marked", "options"),
    [
        ("Your CREDIT\n limit «rose», and the «limit» «held».", {"keep": "credit limit"}),
        ("the cheap soup bowl «broke»", {"keep": ["cheap soup", "soup bowl"]}),
        ("the cat «fits» the «category»", {"keep": ["cat", "", "?"]}),
        ("the «cheap» soup is «salty»", {"keep_patterns": r"ou"}),
        ("the «cheap» soup is salty", {"keep_patterns": [re.compile("SOUP.*", re.I)]}),
        ("the cheap «soup»", {"keep_spans": [(6, 7)]}),
    ],
)
def test_the_caller_can_protect_more(scripted, marked, options):
    assert mark(scripted(), plain(marked), **options) == marked
