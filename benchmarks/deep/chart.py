"""Draw the README's chart from the table of speeds in docs/evidence.md."""

import re
from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).parents[2] / "docs"
_OURS, _OTHERS = "#1f6f4a", "#666666"


def main() -> None:
    page = (DOCS / "evidence.md").read_text("utf-8")
    section = page.partition("## Speed and memory")[2].partition("\n## ")[0]
    figure, axes = plt.subplots(figsize=(7, 3.6), layout="constrained")
    for name, agreement, speed in re.findall(r"\| `?(.+?)`? \| (\.\d+) \| (.+?) \|", section):
        colour = _OURS if name.startswith("paraeval") else _OTHERS
        if speed[0].isdigit():
            point = float(speed.replace(",", "")), float(agreement)
            axes.plot(*point, "o", color=colour, markersize=8)
            axes.annotate(
                name,
                point,
                (0, 9 if colour == _OURS else -16),
                textcoords="offset points",
                ha="center",
                color=colour,
            )
        else:
            axes.axhline(float(agreement), color=colour, linestyle=":", linewidth=1)
            axes.annotate(
                f"{name} (not timed)",
                (100_000, float(agreement)),
                ha="right",
                va="bottom",
                color=colour,
            )
    axes.set(xscale="log", xlim=(1, 100_000), xlabel="pairs a second on one core")
    axes.set_ylabel("agreement with experts, WMT23 he-en")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.margins(y=0.12)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(DOCS / "images" / "agreement-and-speed.png", dpi=120)


if __name__ == "__main__":
    main()
