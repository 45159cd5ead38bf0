#!/usr/bin/env python3
"""Draws the README's chart: jmh/compare | chart.py > docs/benchmark.svg

It reads the two Markdown tables that `compare` prints, store mode first, and plots their last columns.
"""
import math
import sys
from html import escape

MODES = [("from the store", "#0072b2"), ("cached", "#e69f00")]
LEFT, WIDTH, TOP, ROW = 120, 560, 58, 30


def tables(lines):
    found = []
    for line in lines:
        cells = [cell.strip() for cell in line.strip().strip("|").split("|")]
        if cells[-1] == "times faster":
            found.append({})
        elif line.startswith("|") and not cells[0].startswith(("-", ":")):
            found[-1][cells[0]] = float(cells[-1].replace(",", ""))
    return found


def draw(ratios):
    values = [value for table in ratios for value in table.values()]
    low, high = min(1, min(values)) / 1.1, max(values) * 1.6
    bottom = TOP + ROW * len(ratios[0])

    def x(value):
        return LEFT + WIDTH * math.log(value / low) / math.log(high / low)

    yield f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + 20}" height="{bottom + 30}" font-family="sans-serif" font-size="12">'
    yield '<rect width="100%" height="100%" fill="white"/>'
    yield '<text x="12" y="20" font-size="14" font-weight="bold">Times faster than the faster of xarray and DuckDB</text>'
    for i, (name, colour) in enumerate(MODES):
        yield f'<rect x="{LEFT + 130 * i}" y="32" width="12" height="12" fill="{colour}"/><text x="{LEFT + 130 * i + 17}" y="42">{name}</text>'
    for tick in (1, 2, 5, 10, 20, 50, 100, 200, 500):
        if low <= tick <= high:
            yield f'<path d="M{x(tick):.1f} {TOP - 4}V{bottom}" stroke="{"#444" if tick == 1 else "#ddd"}"/>'
            yield f'<text x="{x(tick):.1f}" y="{bottom + 16}" text-anchor="middle">{tick}×</text>'
    for row, query in enumerate(ratios[0]):
        yield f'<text x="{LEFT - 8}" y="{TOP + ROW * row + 16}" text-anchor="end">{escape(query)}</text>'
        for i, (table, (_, colour)) in enumerate(zip(ratios, MODES)):
            start, end = sorted((x(1), x(table[query])))
            y = TOP + ROW * row + 12 * i
            yield f'<rect x="{start:.1f}" y="{y}" width="{end - start:.1f}" height="11" fill="{colour}"/>'
            yield f'<text x="{end + 4:.1f}" y="{y + 9}" font-size="10">{table[query]:.1f}</text>'
    yield "</svg>"


if __name__ == "__main__":
    print("\n".join(draw(tables(sys.stdin))))
