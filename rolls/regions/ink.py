"""The strokes that a region's map is made of.

Their attributes make it black on white, for a book. On a page, `region.css` colours it by class.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from rolls.regions.ground import Point

INK, PAPER, GREY, WASH = "#222", "#fff", "#777", "#e9e9e9"
_PENS = {
    "shape": (PAPER, INK),
    "line": ("none", INK),
    "faint": ("none", GREY),
    "solid": (INK, "none"),
    "blank": (PAPER, "none"),
    "gap": ("none", PAPER),
    "block": (WASH, GREY),
    "water": (WASH, "none"),
    "stream": ("none", WASH),
    "ahead": ("none", INK),
    "party": (INK, PAPER),
}


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[Point], across: float, down: float) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def path(self) -> str:
        return (
            f"M{self.left:.0f} {self.top:.0f}H{self.right:.0f}V{self.bottom:.0f}H{self.left:.0f}Z"
        )

    def grown(self, across: float, down: float) -> "Box":
        return Box(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def at_least(self, width: float, height: float) -> "Box":
        return self.grown(max(0, width - self.width) / 2, max(0, height - self.height) / 2)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def overlaps(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


def stroke(pen: str, data: str, width: float = 1, dashes: str = "") -> str:
    if not data:
        return ""
    fill, colour = _PENS[pen]
    dashed = f' stroke-dasharray="{dashes}"' if dashes else ""
    return (
        f'<path class="ink-{pen}" d="{data}" fill="{fill}" stroke="{colour}" '
        f'stroke-width="{width:g}"{dashed}/>'
    )


def through(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def ring(x: float, y: float, radius: float) -> str:
    arc = f"a{radius:g} {radius:g} 0 1 1"
    return f"M{x - radius:.1f} {y:.1f}{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0Z"


def moved(point: Point, drawing: str, scale: float = 1) -> str:
    return f'<g transform="translate({point[0]:.0f} {point[1]:.0f})scale({scale:g})">{drawing}</g>'
