"""Draws our speed against wasm2c's as an SVG: a panel for each target, a bar for each workload."""

from collections.abc import Sequence
from html import escape

from report import Report

LABEL_WIDTH, PANEL_WIDTH, VALUE_WIDTH = 120, 170, 44
TOP, LINE_HEIGHT, BAR_HEIGHT = 64, 18, 12
BAR_COLOR, MEAN_COLOR, INK = "#f0a35e", "#b4491f", "#222"


def _text(x: float, y: float, content: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y}" {attributes}>{escape(content)}</text>'


def draw(reports: Sequence[Report]) -> str:
    names = list(dict.fromkeys(name for report in reports for name in report.speedups))
    # One scale for all panels, so that bars compare across them.
    largest = max(1, *(value for report in reports for value in report.speedups.values()))
    unit = (PANEL_WIDTH - VALUE_WIDTH) / largest
    width = LABEL_WIDTH + PANEL_WIDTH * max(len(reports), 2)
    bottom = TOP + LINE_HEIGHT * len(names)
    tops = {name: TOP + LINE_HEIGHT * line for line, name in enumerate(names)}

    title = "Speed as a multiple of wasm2c's (the line); longer is faster"
    shapes = [_text(10, 22, title, 'font-size="14" font-weight="bold"')]
    shapes += [
        _text(LABEL_WIDTH - 8, y + 10, name, 'text-anchor="end"') for name, y in tops.items()
    ]
    for panel, report in enumerate(reports):
        left = LABEL_WIDTH + PANEL_WIDTH * panel
        shapes.append(_text(left, TOP - 12, report.title, 'font-weight="bold"'))
        for name, speedup in report.speedups.items():
            color = MEAN_COLOR if name.startswith("mean") else BAR_COLOR
            size = f'width="{speedup * unit:.1f}" height="{BAR_HEIGHT}"'
            shapes.append(f'<rect x="{left}" y="{tops[name]}" {size} fill="{color}"/>')
            shapes.append(
                _text(left + max(speedup, 1) * unit + 4, tops[name] + 10, f"{speedup:.2f}")
            )
        shapes.append(f'<path d="M{left + unit:.1f} {TOP - 4}V{bottom}" stroke="{INK}"/>')
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 10}"',
            f'     font-family="sans-serif" font-size="11" fill="{INK}">',
            '<rect width="100%" height="100%" fill="white"/>',
            *shapes,
            "</svg>\n",
        ]
    )
