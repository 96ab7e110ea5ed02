"""Which method runs on which model and engine."""

from dataclasses import dataclass

from wordswap.encoder.checkpoint import ROBERTA_BASE, full_name, is_roberta_base
from wordswap.encoder.loading import PRECISIONS
from wordswap.errors import InputError, ModelError

METHODS = ("best", "fast", "concat", "dropout")
TRAINED_METHODS = ("best", "fast")


@dataclass(frozen=True)
class Settings:
    """The keywords of `Substituter.load`, with the defaults filled in. `threads=None` means every core."""

    method: str
    model: str
    device: str
    precision: str
    threads: int | None
    layout: str | None


def resolve_settings(
    method: str | None = None,
    model: str | None = None,
    device: str | None = None,
    precision: str | None = None,
    threads: int | None = None,
    layout: str | None = None,
) -> Settings:
    """Check the settings and fill in their defaults, without loading anything."""
    from wordswap.methods.concat import LAYOUTS

    model, device = full_name(ROBERTA_BASE if model is None else model), device or "cpu"
    method = method or ("best" if is_roberta_base(model) else "concat")
    check_choice("method", method, METHODS)
    if method in TRAINED_METHODS and not is_roberta_base(model):
        raise ModelError(f"The method '{method}' was trained for roberta-base; with {model}, use 'concat'.")
    on_torch = device != "cpu" or method == "dropout"
    precision = precision or ("float32" if on_torch else "int8")
    check_choice("precision", precision, PRECISIONS)
    if on_torch and precision != "float32":
        raise InputError(f"The method '{method}' on the device '{device}' runs in float32 only.")
    if threads is not None and not (isinstance(threads, int) and 1 <= threads <= 1024):
        raise InputError(f"threads must be a whole number from 1 to 1024, not {threads!r}.")
    if method == "concat":
        layout = layout or next(iter(LAYOUTS))
        check_choice("layout", layout, tuple(LAYOUTS))
    elif layout is not None:
        raise InputError(f"A layout is a setting of the method 'concat', not of '{method}'.")
    return Settings(method, model, device, precision, threads, layout)


def check_choice(what: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"Unknown {what} {value!r}; choose from {', '.join(choices)}.")
