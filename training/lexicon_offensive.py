"""Which spellings are vulgar or slurs in their usual sense. The word lists are model-labelled."""

import re
from functools import cache

from training.lexicon_wordnet import senses, synsets

_DOMAINS = {"obscenity.n.02", "ethnic_slur.n.01", "disparagement.n.01"}
_GLOSS_LABEL = re.compile(
    r"\b(offensive|vulgar|obscene|derogatory|disparaging|pejorative|insulting|contemptuous)( \w+){0,2} "
    r"(terms?|names?|slang|words?|epithet|reference)|ethnic slur|term of (abuse|disparagement|contempt)"
    r"|used (disparagingly|offensively|derogatorily|pejoratively)|\((offensive|vulgar|obscen|derog|dispar)"
    r"|(considered|sometimes|often) (offensive|vulgar)"
)
_ROOTS = re.compile(
    r"fuck|(?<!mi)shit(?!ake|ta|ti)|(?<!s)nigg(er|a(?!rd))|whore|slut|bitch|cocksuck|dickhead|blowjob|handjob"
    r"|(ass|arse)(hole|hat|wipe)|(dumb|jack|smart|bad|fat|kick)ass|\b(cunt|wank|piss(?!a)|goddam|faggot|twat)"
)


def _phrases(listing: str) -> frozenset[str]:
    return frozenset(phrase.strip() for phrase in listing.split(","))


# WordNet labels a rare sense of these, or their definition only mentions offence.
_INNOCENT = _phrases("""
    american indian, apparatchik, black person, bowdleriser, bowdlerizer, bushwhacker, cocked, colored,
    damning, dike, dirty word, euphemism, expurgator, fogyish, gamin, half-pint, hinayana buddhism, indian,
    jerry, mickey, mongrel, paddy, peewee, placeman, placeseeker, prick up, priestcraft, pussy willow, ragtag,
    ragtag and bobtail, riffraff, runt, screwing, shrimp, sirrah, stick-in-the-mud, taco, throwaway, tom,
    touchy-feely, vulgarism
""")
# WordNet leaves these unlabelled, labels a later sense only, or lacks them.
_UNLABELLED = _phrases("""
    abo, apeshit, arse, ass, ballsy, beaner, bimbo, blow job, bollock, bollocks, boner, bonk, boob, boobs,
    bugger, buggery, bull dyke, bullshot, chinky, clit, cocktease, coon, coonass, crapper, crappy, cum,
    dammit, damn, damned, dick, dildo, douche, douchebag, effing, faggy, fart, floozie, floozy, frig,
    frigging, gang bang, gangbang, get laid, gimp, gipsy, golliwog, golliwogg, gook, gyp, gypsy, half-wit,
    hard-on, harlot, homo, hooker, horny, hussy, jack off, jacking off, jerk off, jerk-off, jerking off,
    jewess, jism, jissom, jizz, kaffir, lesbo, midget, milf, mongolian idiot, mongolism, mongoloid, mulatto,
    negress, octoroon, paki, poofter, putz, quadroon, raghead, redneck, retard, retardate, retarded, sambo,
    schlong, schmuck, scumbag, shag, shemale, shmuck, sissy, skank, sodomite, spastic, spaz, squaw, strumpet,
    suck off, tit, tits, titties, titty, tosser, towelhead, trannie, tranny, trollop, wench, wtf
""")


def is_offensive(spelling: str, lemma: str) -> bool:
    """Judge a spelling, given its likeliest lemma. A phrase is as bad as its worst word."""
    if spelling in _INNOCENT:
        return False
    words = [spelling, lemma, *re.split("[ -]", spelling)]
    return bool(_ROOTS.search(spelling)) or not _listed().isdisjoint(words)


@cache
def _listed() -> frozenset[str]:
    labelled = {entry.lemma for entry, row in senses().items() if _is_labelled(row[0].synset)}
    return _UNLABELLED | (labelled - _INNOCENT)


@cache
def _is_labelled(synset_id: int) -> bool:
    synset = synsets()[synset_id]
    domains = synset.usage_domains() + [d.synset() for name in synset.lemmas() for d in name.usage_domains()]
    return any(d.name() in _DOMAINS for d in domains) or bool(_GLOSS_LABEL.search(synset.definition()))
