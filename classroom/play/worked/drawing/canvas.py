"""What every picture is made of."""

from dataclasses import dataclass, field

WIDTH = 400  # so that 18 units of text are still 14 px on a phone


@dataclass(frozen=True, slots=True)
class Path:
    classes: str
    outline: str


@dataclass(frozen=True, slots=True)
class Label:
    classes: str
    x: int
    y: int
    text: str


@dataclass(slots=True)
class Canvas:
    kind: str
    height: int
    width: int = WIDTH
    paths: list[Path] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    def path(self, look: str, outline: str) -> None:
        self.paths.append(Path(_classes(look), outline))

    def label(self, look: str, x: int, y: int, text: object) -> None:
        """Centred on x and y."""
        self.labels.append(Label(_classes(look), x, y, str(text)))


def _classes(look: str) -> str:
    """Prefixed, since the table's own styles share the page."""
    return " ".join(f"wa-{word}" for word in look.split())


def box(x: int, y: int, width: int, height: int, corner: int = 0) -> str:
    if not corner:
        return f"M{x} {y}h{width}v{height}h{-width}z"
    r, across, down = corner, width - 2 * corner, height - 2 * corner
    arc = f"a{r} {r} 0 0 1"
    return (
        f"M{x + r} {y}h{across}{arc} {r} {r}v{down}{arc} {-r} {r}"
        f"h{-across}{arc} {-r} {-r}v{-down}{arc} {r} {-r}z"
    )


def cross(x: int, y: int, reach: int) -> str:
    side = 2 * reach
    return f"M{x - reach} {y - reach}l{side} {side}m0 {-side}l{-side} {side}"


def hop(canvas: Canvas, look: str, start: int, end: int, y: int, rise: int) -> None:
    """An arrow that leaves and lands upright. It curves above y, or below if rise is negative."""
    back = 8 if rise > 0 else -8
    top = y - back - rise * 4 // 3
    canvas.path(f"hop {look}", f"M{start} {y}v{-back}C{start} {top} {end} {top} {end} {y - back}")
    canvas.path(f"tip {look}", f"M{end} {y}l-5 {-back}h10z")
