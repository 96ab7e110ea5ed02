"""Letter case."""


def copy_case(model: str, word: str) -> str:
    """Write `word` in capitals or with a first capital if `model` is. Capitals of its own stay."""
    if len(model) > 1 and model.isupper():
        return word.upper()
    if not model[:1].isupper():
        return word
    if " " in model and model.istitle():
        return " ".join(part[:1].upper() + part[1:] for part in word.split(" "))
    return word[:1].upper() + word[1:]
