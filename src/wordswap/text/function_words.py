"""The closed classes of English, in lower case and with straight apostrophes."""


def word_set(words: str) -> frozenset[str]:
    """The words of a string, so that long lists stay readable."""
    return frozenset(words.split())


_NEGATED_AUXILIARIES = word_set("""
    ain't aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't mightn't mustn't needn't
    oughtn't shan't shouldn't wasn't weren't won't wouldn't
""")
NEGATIONS = (
    word_set("cannot n't neither never no nobody none nor not nothing nowhere without")
    | _NEGATED_AUXILIARIES
    | {word.replace("'", "") for word in _NEGATED_AUXILIARIES}
)

DETERMINERS = word_set("""
    a an the this that these those each every either any some all both another such
    my your his her its our their whose which what whichever whatever
""")
PRONOUNS = word_set("""
    i me mine myself you yours yourself yourselves he him himself she her hers herself it itself we us ours
    ourselves they them theirs themselves oneself who whom whoever whomever anybody anyone anything
    everybody everyone everything somebody someone something there
""")
PREPOSITIONS = word_set("""
    aboard about above across after against along alongside amid amidst among amongst around as at atop
    before behind below beneath beside besides between beyond by despite down during except for from in
    inside into of off on onto out outside over per since than through throughout till to toward towards
    under underneath unlike until unto up upon versus via vs with within
""")
CONJUNCTIONS = word_set("""
    although and because but how if lest or so though unless when whenever where whereas whereby wherein
    wherever whether while whilst why yet
""")
AUXILIARIES = word_set("""
    am are be been being is was were do does did had has have having
    can could may might must ought shall should will would
""")
_CLITICS = word_set("'d 'll 'm 're 's 've")
_CONTRACTIONS = word_set("""
    could've he'd he'll he's here's how's i'd i'll i'm i've it'd it'll it's let's might've must've she'd
    she'll she's should've that'd that'll that's there'd there'll there's they'd they'll they're they've
    we'd we'll we're we've what's when's where's who'd who'll who's who've would've you'd you'll you're you've
""")

FUNCTION_WORDS = (
    DETERMINERS | PRONOUNS | PREPOSITIONS | CONJUNCTIONS | AUXILIARIES | NEGATIONS | _CLITICS | _CONTRACTIONS
)
