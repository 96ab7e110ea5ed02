"""Options that several commands share. Each is a keyword of `Substituter.load`, which checks it."""

from typing import Annotated

import typer

Method = Annotated[
    str | None,
    typer.Option(
        "--method",
        metavar="NAME",
        help="best, fast, concat or dropout. Default: best for roberta-base, concat for another model.",
    ),
]
Model = Annotated[
    str | None,
    typer.Option(
        "--model",
        metavar="NAME",
        help="A masked language model on Hugging Face, or its folder. Default: roberta-base.",
    ),
]
Device = Annotated[
    str | None,
    typer.Option(
        "--device", metavar="NAME", help="cpu, or a PyTorch device such as cuda or mps. Default: cpu."
    ),
]
Precision = Annotated[
    str | None,
    typer.Option("--precision", metavar="NAME", help="int8 or float32. Default: int8 on the CPU."),
]
Threads = Annotated[
    int | None, typer.Option("--threads", metavar="N", help="How many cores to use. Default: all.")
]
Layout = Annotated[
    str | None,
    typer.Option(
        "--layout",
        metavar="NAME",
        help="What concat reads: masked-second (the default), masked-first, masked-only or unmasked-only.",
    ),
]
