"""Rewrite a file, a folder or standard input, from checking it to moving the output into place."""

import errno
import gzip
import hashlib
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, cast

from wordswap import __version__
from wordswap.errors import InputError, WordswapError, needs_extra
from wordswap.files.checkpoint import Checkpoint
from wordswap.files.edit_log import EditLog
from wordswap.files.formats import GZIP_EXTENSIONS, PLAIN, format_by_extension
from wordswap.files.layout import Layout
from wordswap.files.plan import Part, is_device, plan_parts
from wordswap.files.rows import Rewritten, Row, Variant, edited
from wordswap.files.staging import Staging
from wordswap.files.summary import Summary
from wordswap.files.variants import Rewriter, Text, load_rewriter, rewrite_rows
from wordswap.results import Rewrite
from wordswap.rewriting.options import RewriteOptions
from wordswap.rewriting.rewriter import MAX_CHARACTERS
from wordswap.settings import Settings

_ROWS_CHECKED_IN_A_PIPE = 100
_GZIP_LEVEL = 6
_NO_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@dataclass(frozen=True)
class Job:
    """A path of None is standard input or output. `mark` decorates each new word of a plain text."""

    path: Path | None
    output: Path | None
    layout: Layout
    options: RewriteOptions
    settings: Settings
    edits: Path | None = None
    overwrite: bool = False
    restart: bool = False
    ray: str | None = None
    mark: Callable[[str], str] | None = None


def run(job: Job, summary: Summary) -> None:
    """Do the job, counting in `summary`. A bad path or a bad row of a file is raised before a model loads."""
    if job.ray and not job.output:
        raise InputError("--ray needs -o, since Ray prints its own messages to standard output.")
    parts = plan_parts(job.path, job.output, job.edits, job.layout, job.overwrite)
    try:
        with ExitStack() as stack:
            _Run(job, parts, stack, summary).finish()
    except OSError as error:
        if error.errno not in _NO_SPACE or job.output is None:
            raise
        advice = " Run the command again to resume." * parts[0].source.rereadable
        raise WordswapError(f"Cannot write {job.output}: {error.strerror}.{advice}") from error


class _Run:
    """All the files pass through one stream, so that the cores or the cluster stay busy between them."""

    def __init__(self, job: Job, parts: list[Part], stack: ExitStack, summary: Summary) -> None:
        self._job, self._parts, self._stack, self._summary = job, parts, stack, summary
        self._staging = self._stage(job.output)
        self._checkpoint: Checkpoint | None = None
        self._log: EditLog | None = None
        if job.edits:
            sink = stack.enter_context(_open_output(job.edits, self._stage(job.edits)))
            self._log = EditLog(sink, format_by_extension(job.edits))

    def finish(self) -> None:
        job, parts = self._job, self._parts
        rows = chain.from_iterable(map(self._read, parts))
        rewriter: Rewriter = self._rewrite
        stamps = self._stamps()
        if parts[0].source.rereadable:
            sizes: list[int | None] = list(map(self._survey, parts))
            if self._staging:
                checkpoint = Checkpoint(self._staging.checkpoint, self._describe(), job.restart)
                self._checkpoint = self._stack.enter_context(checkpoint)
                rewriter = partial(checkpoint.resume, rewriter)
        else:
            rows, sizes = chain(list(islice(rows, _ROWS_CHECKED_IN_A_PIPE)), rows), [None]
        rewritten = rewrite_rows(rows, rewriter, job.layout.keep_original)
        for part, size in zip(parts, sizes, strict=True):
            with _open_output(part.output, self._staging, part.format.name != "parquet") as sink:
                part.format.write(part.source, job.layout, self._record(part, islice(rewritten, size)), sink)
        next(rewritten, None)  # Closes the last input: Windows cannot replace an open file.
        if self._stamps() != stamps:
            raise InputError(f"{job.path} changed while it was being rewritten.")

    def _stage(self, path: Path | None) -> Staging | None:
        return None if path is None or is_device(path) else self._stack.enter_context(Staging(path))

    def _read(self, part: Part) -> Iterator[Row]:
        for row in part.format.read(part.source, self._job.layout):
            for cell in row.cells:
                if len(cell.text) > MAX_CHARACTERS:
                    problem = (
                        f"a text has {len(cell.text):,} characters, and the limit is {MAX_CHARACTERS:,}."
                    )
                    raise part.source.error(problem, row.line)
            yield row

    def _survey(self, part: Part) -> int:
        """Read a file through and count its rows, so that a bad one shows now and not after hours."""
        size, data_rows = 0, 0
        for row in self._read(part):
            size += 1
            data_rows += row.is_data
        self._summary.total_rows = (self._summary.total_rows or 0) + data_rows
        return size

    def _stamps(self) -> list[tuple[int, int]]:
        stats = [
            part.source.path.stat() for part in self._parts if part.source.path and part.source.rereadable
        ]
        return [(stat.st_size, stat.st_mtime_ns) for stat in stats]

    def _describe(self) -> dict[str, Any]:
        """Everything that the edits depend on."""
        digest = hashlib.sha256()
        for part in self._parts:
            with cast(Path, part.source.path).open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest() + part.format.name.encode())
        job = self._job
        settings = {key: value for key, value in asdict(job.settings).items() if key != "threads"}
        return {
            "wordswap version": __version__,
            "input": digest.hexdigest(),
            **vars(job.layout),
            **vars(job.options),
            **settings,
        }

    def _rewrite(self, texts: Iterator[Text]) -> Iterator[list[Rewrite]]:
        job, n = self._job, self._job.layout.n or 1
        if job.options.rate == 0:
            return ([edited(text)] for text, _ in texts)
        options = replace(job.options, single_words=any(part.format.name == "conll" for part in self._parts))
        if job.ray is None:
            return load_rewriter(job.settings, options, n)(texts)
        with needs_extra("ray", "--ray"):
            from wordswap.files.cluster import Cluster
        return self._stack.enter_context(closing(Cluster(job.ray, job.settings, options, n))).rewrite(texts)

    def _record(self, part: Part, rewritten: Rewritten[Row]) -> Rewritten[Row]:
        """Pass the rows on, counting and logging them."""
        job, number = self._job, 0
        for row, variants in rewritten:
            if row.is_data:
                number += 1
                resumed = self._checkpoint is not None and self._checkpoint.is_replaying
                self._summary.add(variants, job.layout.n or 0, resumed)
                if self._log:
                    self._log.add(part.source, number, row, variants)
            if job.mark and part.format.name in PLAIN:
                variants = [_marked(variant, job.mark) for variant in variants]
            yield row, variants


def _marked(variant: Variant, mark: Callable[[str], str]) -> Variant:
    rewrites = [edited(r.original, (replace(e, new=mark(e.new)) for e in r.edits)) for r in variant.rewrites]
    return Variant(variant.number, rewrites)


@contextmanager
def _open_output(path: Path | None, staging: Staging | None, may_zip: bool = True) -> Iterator[IO[bytes]]:
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    with staging.create(path) if staging else path.open("wb") as file:
        if may_zip and path.suffix.lower() in GZIP_EXTENSIONS:
            # With no name or time in the header, equal content gives equal bytes.
            with gzip.GzipFile("", "wb", _GZIP_LEVEL, file, mtime=0) as zipped:
                yield cast(IO[bytes], zipped)
        else:
            yield file
