"""Decide what each column of a reader's table is, and say everything that was done to it."""

import re
import unicodedata
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .classifier import listing
from .maths import Array
from .reading import MAX_COLUMNS, find_target, key, read_table

MIN_PER_CLASS = 5
GAPS = {"", "?", "na", "n/a", "nan", "null", "#n/a"}
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = (
    r"(?:[a-z]+,? )?(?:\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4}\b|\d{4}-\d\d|\d\d?/\d{4}|\d\d?:\d\d"
    rf"|(?:\d\d?\w*\.?[- ])?{MONTH}[- ]\d|\d+년 ?\d+월|(?:19|20)\d\d[01]\d[0-3]\d$)"
)
IDENTIFIER = r"(?i:^unnamed: \d+$|(?:^|[\W_])(?:id|index|no\.?|key)$|번호$)|[a-z]I[dD]$"


class Table(NamedTuple):
    """Features as floats with NaN for gaps; a text column holds positions in its `levels`."""

    X: pd.DataFrame
    y: Array
    levels: dict[str, list[str]]
    positive: str
    notes: list[str]


def keys(column: pd.Series) -> pd.Series:
    """The column's values as comparable text, without its gaps."""
    text = column.dropna().astype(str).astype(object)
    text = text.map({value: key(value) for value in text.unique()}).astype(object)
    return text[~text.isin(GAPS)]


def spellings(column: pd.Series, text: pd.Series) -> dict[str, str]:
    """How the file first spells each value."""
    return {
        value: " ".join(unicodedata.normalize("NFC", str(column[row])).split())
        for row, value in text.drop_duplicates().items()
    }


def parse(text: pd.Series, decimal: str) -> pd.Series:
    """Text as numbers with this decimal mark; NaN where it is no such number."""
    group = "," if decimal == "." else "."
    grouped = re.compile(rf"[+-]?[1-9]\d{{0,2}}(?:[{group} ']\d{{3}})+(?:[{decimal}]\d*)?")
    signs = str.maketrans("−", "-", "$€£₩%")

    def number(value: str) -> float:
        value = value.translate(signs).strip()
        if grouped.fullmatch(value):
            value = re.sub(f"[{group} ']", "", value)
        try:
            return np.nan if group in value or "_" in value else float(value.replace(decimal, "."))
        except ValueError:
            return np.nan

    numbers = text.map({value: number(value) for value in text.unique()}).astype(float)
    return numbers.where(np.isfinite(numbers))


def read_numbers(texts: dict[str, pd.Series], decimal: str | None) -> dict[str, pd.Series]:
    """Each column as numbers. One that reads either way, like 1,234, follows the other columns."""
    if decimal:
        return {name: parse(text, decimal) for name, text in texts.items()}
    both = {name: (parse(text, "."), parse(text, ",")) for name, text in texts.items()}
    lean = {name: np.sign(comma.count() - point.count()) for name, (point, comma) in both.items()}
    evidence = set(lean.values()) - {0}
    for name, (point, comma) in both.items():
        differ = texts[name][(point - comma).abs() > 0]
        if lean[name] or differ.empty:
            continue
        if len(evidence) == 1:
            lean[name] = min(evidence)
        elif evidence or differ.str.contains(",").any():
            raise ValueError(
                f"In column {name!r}, {differ.iloc[0]!r} may have a decimal mark or a thousands "
                "separator. Pass decimal=',' or decimal='.'."
            )
    return {name: both[name][int(lean[name] > 0)] for name in texts}


def read_labels(column: pd.Series, positive: object) -> tuple[pd.Series, str, str]:
    """0 or 1 for each row that has a label, and the negative and the positive label."""

    def label(text: str) -> str:
        return re.sub(r"^(-?\d+)[.,]0+$", r"\1", text)

    text = keys(column).map(label)
    if text.empty:
        raise ValueError(f"No row has a label in the target {column.name!r}.")
    spelled, counts = spellings(column, text), text.value_counts()
    found = listing([f"{spelled[str(value)]} ({n:,} rows)" for value, n in counts.items()])
    if len(counts) != 2:
        raise ValueError(
            f"The target {column.name!r} must have two labels, but has {len(counts):,}: {found}."
        )
    if counts.min() < MIN_PER_CLASS:
        raise ValueError(f"Too few rows: each class needs {MIN_PER_CLASS}, and there are {found}.")
    order = sorted(spelled, key=lambda value: (value == "+", value.isdigit() * len(value), value))
    wanted = order[1] if positive is None else label(key(positive))
    if wanted not in order:
        raise ValueError(f"positive={positive!r} is not one of the labels {found}.")
    order.remove(wanted)
    return (text == wanted).astype(float), spelled[order[0]], spelled[wanted]


def reason_to_drop(name: str, text: pd.Series, numbers: pd.Series, alone: bool) -> str | None:
    """Why a column cannot be a feature, if it cannot. `text` is empty for a numeric dtype."""
    numeric = numbers.count() > len(text) / 2
    values = numbers.dropna() if numeric else text
    if values.nunique() < 2:
        return "it has only one value" if len(values) else "it is empty"
    written = text.head(1000) if len(text) else values.head(1000).map("{:.12g}".format)
    if written.str.match(DATE).mean() > (0.95 if numeric else 0.5):
        return "it holds dates or times; to use them, make a number such as an age in days"
    if not numeric:
        many = values.nunique() > max(len(values) / 2, 8)
        return "most of its values differ, like identifiers or free text" if many else None
    counts_rows = not alone and (values.diff().iloc[1:] == 1).all()
    if counts_rows or (re.search(IDENTIFIER, name) and values.nunique() > len(values) / 2):
        return "it looks like an identifier or a saved row index"
    return None


def clean_table(data: Any, target: object, positive: object, options: dict[str, Any]) -> Table:
    """Read the table and turn it into features, labels and an account of what was done."""
    thousands = options.pop("thousands", None)
    decimal = options.pop("decimal", {",": ".", ".": ","}.get(thousands))
    table, above = read_table(data, target, options)
    at = find_target(table.columns, target)
    table.columns = pd.Index([str(name).strip() or "(no name)" for name in table.columns])
    if table.columns.has_duplicates:
        raise ValueError(
            f"Columns share a name: {listing(table.columns[table.columns.duplicated()])}."
        )
    y, negative, chosen = read_labels(table.iloc[:, at], positive)
    notes = [
        f"Positive class: {table.columns[at]} is {chosen!r} ({int(y.sum()):,} rows), "
        f"against {negative!r} ({int((1 - y).sum()):,} rows).",
        f"Rows used: {len(y):,} of {len(table):,}.",
    ]
    if above:
        notes.append(f"Skipped {above} line(s) above the header.")
    if len(unlabelled := table.index.difference(y.index)):
        notes.append(
            f"Dropped {len(unlabelled):,} row(s) that are empty or have no label: "
            f"data row {listing(unlabelled + 1)}."
        )

    table = table.drop(columns=table.columns[at]).loc[y.index]
    typed = table.select_dtypes("number", exclude="timedelta").astype(float)
    texts = {name: keys(table[name]) for name in table.columns if name not in typed}
    parsed = read_numbers(texts, decimal)
    X, levels = {}, {}
    for name in table.columns:
        text = texts.get(name, pd.Series([], dtype=object))
        values = parsed[name] if name in parsed else typed[name].where(np.isfinite(typed[name]))
        if reason := reason_to_drop(name, text, values, alone=table.shape[1] == 1):
            notes.append(f"Dropped column {name!r}: {reason}.")
            continue
        if values.count() > len(text) / 2:
            filler = "median"
            if len(stray := text[values.reindex(text.index).isna()]):
                notes.append(
                    f"Column {name!r} is numeric, so {len(stray):,} value(s) that are not numbers "
                    f"count as gaps: {listing(list(spellings(table[name], stray).values()))}."
                )
        else:
            if values.count():
                notes.append(f"Column {name!r} has more words than numbers: read as categories.")
            filler = "commonest value"
            order = text.value_counts().sort_index().sort_values(ascending=False, kind="stable")
            levels[name] = list(map(spellings(table[name], text).__getitem__, order.index))
            values = text.map({value: i for i, value in enumerate(order.index)})
        X[name] = values.reindex(y.index).astype(float)
        if gaps := X[name].isna().sum():
            notes.append(f"Filled {gaps:,} gap(s) in {name!r} with the training rows' {filler}.")

    if not X:
        raise ValueError(" ".join(["No usable feature is left.", *notes[2:]]))
    if (width := len(X) + sum(len(names) - 2 for names in levels.values())) > MAX_COLUMNS:
        widest = max(levels, key=lambda name: len(levels[name]))
        raise ValueError(
            f"The table encodes to {width:,} columns; the limit is {MAX_COLUMNS}. "
            f"Column {widest!r} has {len(levels[widest]):,} categories: group or drop them."
        )
    kinds = {"numbers": [name for name in X if name not in levels], "categories": list(levels)}
    notes[2:2] = [
        f"Used as {kind}: {listing(names, 30)}." for kind, names in kinds.items() if names
    ]
    return Table(pd.DataFrame(X), y.to_numpy(), levels, chosen, notes)
