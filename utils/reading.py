"""Read a table as people save it. The target's name finds the header and the separator."""

import csv
import itertools
import unicodedata
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import pandas as pd

from .classifier import listing

MAX_ROWS = 200_000
MAX_COLUMNS = 300
HEADER_WITHIN = 50


def key(text: object) -> str:
    """Text without the differences that people do not mean: case, spacing and Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", str(text)).casefold().split())


def find_target(names: Iterable[Any], target: object) -> int:
    """The position of the one column that is called `target`."""
    names = list(names)
    found = [i for i, name in enumerate(names) if key(name) == key(target)]
    if len(found) != 1:
        problem = f"{len(found)} columns are" if found else "No column is"
        raise ValueError(f"{problem} named {target!r}. The columns are {listing(names, 30)}.")
    return found[0]


def find_header(lines: list[tuple[int, str, list[Any]]], target: object) -> tuple[int, str]:
    """Of the (line number, separator, fields) on offer, the one that is the header."""

    def merit(line: tuple[int, str, list[Any]]) -> tuple[bool, int]:
        names = [key(field) for field in line[2] if key(field)]
        return key(target) in names and len(names) > 1, len(names) + (line[0] == 0)

    number, separator, fields = max(lines, key=merit, default=(0, "", []))
    if not fields:
        raise ValueError("The file is empty.")
    find_target(fields, target)
    check_size(0, len(fields))
    return number, separator


def check_size(rows: int, columns: int) -> None:
    """Refuse a table that is past the limits."""
    if rows > MAX_ROWS:
        raise ValueError(f"The limit is {MAX_ROWS:,} rows. Pass a random sample of the table.")
    if columns > MAX_COLUMNS + 1:
        raise ValueError(f"The table has {columns:,} columns; the limit is {MAX_COLUMNS} features.")


def read_file(path: Path, target: object, options: dict[str, Any]) -> tuple[pd.DataFrame, int]:
    """The table, with at most one row past the limit, and how many lines stand above its header."""
    search, above = not options.keys() & {"header", "names", "skiprows"}, 0
    options = {"keep_default_na": False, "nrows": MAX_ROWS + 1} | options
    if path.suffix.lower() == ".xlsx":
        options["engine"] = "openpyxl"
        if search:
            top = pd.read_excel(path, **options | {"header": None, "nrows": HEADER_WITHIN})
            cells = top.fillna("").to_numpy().tolist()
            above, _ = find_header([(i, "", row) for i, row in enumerate(cells)], target)
        return pd.read_excel(path, **{"skiprows": above} | options), above

    separator = options.pop("sep", None) or options.pop("delimiter", None)
    with path.open(encoding=options.pop("encoding", "utf-8-sig")) as file:
        if search and len(separator or ",") == 1:
            lines = [
                (i, mark, next(csv.reader([line], delimiter=mark, skipinitialspace=True)))
                for i, line in enumerate(itertools.islice(file, HEADER_WITHIN))
                for mark in separator or ",;\t|"
            ]
            above, separator = find_header(lines, target)
            file.seek(0)
            list(itertools.islice(file, above))
        separator = separator or ("\t" if path.suffix.lower() == ".tsv" else ",")
        defaults = {"dtype": object, "index_col": False, "skipinitialspace": True}
        # pandas would only warn before cutting rows that are longer than the header.
        with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
            return pd.read_csv(file, sep=separator, **defaults | options), above


def read_table(data: Any, target: object, options: dict[str, Any]) -> tuple[pd.DataFrame, int]:
    """A DataFrame or a file as a table within the limits, and the lines above its header."""
    if isinstance(data, pd.DataFrame):
        if options:
            raise ValueError(f"Options such as {listing(list(options))} are for files only.")
        table, above = data, 0
    elif not isinstance(data, str | Path):
        raise ValueError(f"data must be a DataFrame or a file's path, not {type(data).__name__}.")
    else:
        try:
            table, above = read_file(Path(data), target, options)
        except UnicodeError as error:
            raise ValueError(
                f"{Path(data).name} is not UTF-8 text, or not in the encoding given. Name its "
                "encoding, as in encoding='cp949', 'cp1252' or 'utf-16', or save it as xlsx."
            ) from error
        except (pd.errors.ParserError, pd.errors.ParserWarning, csv.Error) as error:
            raise ValueError(f"The rows do not line up with the header: {error}") from error
        except BadZipFile as error:
            raise ValueError(f"{Path(data).name} is not an xlsx workbook.") from error
    check_size(*table.shape)
    return table.reset_index(drop=True), above
