"""Pictures of language similarity: heat maps, a network and a dendrogram."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy.cluster.hierarchy import dendrogram

from components.text.languages import language_name
from components.transfer.similarity import SimilarityTable, as_matrix, tree

TITLES = {
    "description": "Cosine of the descriptions",
    "text": "Cosine of the unlabelled text",
    "agreement": "Agreement of a source (column) on a target (row)",
}
MOST_WITH_NUMBERS = 16
NEIGHBOURS = 2


def draw_languages(
    measures: Mapping[str, SimilarityTable], clusters: Sequence[Sequence[str]], folder: Path
) -> None:
    described, order = measures["description"], [lang for group in clusters for lang in group]
    figures = {
        f"heat_map_{name}": _heat_map(table, order, TITLES[name])
        for name, table in measures.items()
        if any(lang != target for target, row in table.items() for lang in row)
    }
    figures["network"] = _network(described, clusters)
    figures["dendrogram"] = _dendrogram(described)
    for name, figure in figures.items():
        figure.savefig(folder / f"{name}.png", dpi=130)


def _heat_map(table: SimilarityTable, order: Sequence[str], title: str) -> Figure:
    rows = [lang for lang in order if table.get(lang)]
    columns = [lang for lang in order if any(lang in table[row] for row in rows)]
    # The diagonal's ones would take up the scale.
    values = np.array(
        [[np.nan if a == b else table[a].get(b, np.nan) for b in columns] for a in rows]
    )
    figure, axes = _canvas(title, len(order))
    image = axes.imshow(values, cmap="Blues", aspect="auto")
    axes.set_xticks(range(len(columns)), columns)
    axes.set_yticks(range(len(rows)), map(_label, rows))
    figure.colorbar(image, shrink=0.8)
    for (y, x), value in np.ndenumerate(values if len(columns) <= MOST_WITH_NUMBERS else []):
        if not np.isnan(value):
            colour = "white" if image.norm(value) > 0.6 else "black"
            axes.text(x, y, f"{value:.2f}", ha="center", va="center", color=colour, size=8)
    return figure


def _network(table: SimilarityTable, clusters: Sequence[Sequence[str]]) -> Figure:
    """On a circle, with each cluster together, so that no two names overlap."""
    order = [lang for cluster in clusters for lang in cluster]
    points = np.exp(2j * np.pi * np.arange(len(order)) / len(order))
    at = {lang: (point.real, point.imag) for lang, point in zip(order, points, strict=True)}
    nearest = {a: sorted(set(order) - {a}, key=table[a].__getitem__)[-NEIGHBOURS:] for a in order}
    lowest = as_matrix(table).min()
    figure, axes = _canvas(f"Each language's {NEIGHBOURS} nearest descriptions", len(order))
    for a, b in combinations(order, 2):
        if b in nearest[a] or a in nearest[b]:
            width = 0.5 + 6 * (table[a][b] - lowest) / ((1 - lowest) or 1)
            axes.plot(*zip(at[a], at[b], strict=True), color="#aaa", linewidth=width, zorder=0)
            box = {"facecolor": "white", "edgecolor": "none", "pad": 1}
            # Off centre, since the longest lines cross there.
            place = np.average([at[a], at[b]], 0, [0.58, 0.42])
            axes.text(*place, f"{table[a][b]:.2f}", ha="center", va="center", size=8, bbox=box)
    for number, cluster in enumerate(clusters):
        for lang in cluster:
            axes.scatter(*at[lang], s=600, color=f"C{number}")
            axes.text(*at[lang], lang, ha="center", va="center", color="white", weight="bold")
    axes.margins(0.1)
    axes.set_axis_off()
    return figure


def _dendrogram(table: SimilarityTable) -> Figure:
    figure, axes = _canvas("Descriptions, by average linkage", len(table))
    labels = [*map(_label, table)]
    options = {"color_threshold": 0, "leaf_font_size": 10}
    dendrogram(tree(table), labels=labels, orientation="right", ax=axes, **options)
    axes.set_xlabel("1 - cosine")
    return figure


def _canvas(title: str, languages: int) -> tuple[Figure, Any]:
    size = max(4.2, 0.35 * languages)
    figure = Figure((size + 1.4, size), layout="constrained")
    figure.suptitle(title, size=11)
    return figure, figure.subplots()


def _label(code: str) -> str:
    return f"{language_name(code).partition(' (')[0]} ({code})"
