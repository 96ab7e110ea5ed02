"""Words that tell one event from its two ends. They fit the same contexts, and WordNet opposes few."""

from collections import defaultdict
from itertools import product

# Each word before the bar is a converse of each word after it. The list is model-labelled.
_SIDES = {
    "VERB": """
        charge bill invoice | pay ; teach instruct educate | learn study ; come arrive | leave depart go ;
        lend loan | borrow ; sell vend | buy purchase ; lead precede | follow trail ;
        give donate grant award send | receive get obtain inherit ; ask inquire | answer reply respond ;
        beat defeat win | lose ; earn | spend ; export | import ; emigrate | immigrate ; imply | infer ;
        upload | download ; frighten scare terrify | fear dread ; own | belong ; kill | die ; throw | catch ;
        speak talk | listen ; read | write ; chase pursue | flee ; hire employ | fire sack ; cause | result
    """,
    "NOUN": """
        buyer purchaser customer | seller vendor supplier ; lender creditor | borrower debtor ;
        employer boss | employee worker ; teacher instructor tutor | student pupil ; doctor | patient ;
        landlord | tenant ; host | guest ; parent | child ; husband | wife ; sender | recipient receiver ;
        plaintiff prosecutor | defendant ; attacker | victim defender ; predator | prey ; cause | effect ;
        question | answer ; predecessor | successor ; ancestor | descendant ; supply | demand ;
        sale | purchase ; income revenue | expense expenditure ; producer | consumer ; author writer | reader
    """,
    "ADJ": "former previous | next subsequent",
    "ADV": "before earlier previously | after afterwards later subsequently",
}


def _converses() -> dict[tuple[str, str], list[str]]:
    found = defaultdict(list)
    for pos, groups in _SIDES.items():
        for group in groups.split(";"):
            for one, other in product(*map(str.split, group.split("|"))):
                found[one, pos].append(other)
                found[other, pos].append(one)
    return dict(found)


CONVERSES = _converses()
"""By lemma and part of speech."""
