"""Writing Markdown in which a player's text means what it meant on the page, and nothing more.

Prose is written afresh from its outline rather than copied, since other readers of Markdown obey
what ours shows as text: HTML, images, a fence left open, and Obsidian's comments, maths and tags.
"""

import re
from collections.abc import Mapping

from journal.export.outline import Node, outline
from journal.export.text import one_line, printable

BREAK = "  \n"
_SPECIAL = re.compile(
    r"[\\`*\[\]~|$^]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|(?<!\w)#|%(?=%)|(?<=%)%|=(?==)|(?<==)="
)
_STARTS_A_BLOCK = re.compile(r"^[ \t]*(?:(\d+)(?=[.)](?:\s|$))|(?=[-+>=:]))", re.MULTILINE)


class Markup:
    def words(self, text: str) -> str:
        """Plain text, on one line."""
        return self.lines(one_line(text))

    def lines(self, text: str) -> str:
        """Plain text that keeps its line breaks."""
        kept = filter(None, (line.strip() for line in printable(text).split("\n")))
        return self.unblocked(BREAK.join(map(self.escaped, kept)))

    def prose(self, text: str, mentions: Mapping[str, int] | None = None) -> str:
        return self._blocks(outline(text, mentions))

    def escaped(self, text: str) -> str:
        return _SPECIAL.sub(r"\\\g<0>", text).replace("<", "&lt;")

    def unblocked(self, text: str) -> str:
        """So that no line starts a list, quotation, heading or table."""
        return _STARTS_A_BLOCK.sub(lambda start: f"{start[1] or ''}\\", text)

    def fence(self, code: str) -> str:
        """With no language, since some are run rather than shown."""
        ticks = _ticks(code, least=3)
        return "\n".join((ticks, code.removesuffix("\n"), ticks))

    def _blocks(self, nodes: list[Node]) -> str:
        return "\n\n".join(map(self._block, nodes))

    def _block(self, node: Node) -> str:
        kind, value, children = node
        match kind:
            case "heading":  # Below sessions and scenes.
                return f"{'#' * (int(value[1]) + 1)} {self._inline(children)}"
            case "blockquote":
                return quoted(self._blocks(children))
            case "bullet_list":
                return "\n".join(self._item(f"{value} ", item) for item in children)
            case "ordered_list":
                return "\n".join(self._item(f"{n}. ", i) for n, i in enumerate(children, value))
            case "table":
                head, *body = (row[2] for part in children for row in part[2])
                rows = [[self._cell(cell[2]) for cell in row] for row in (head, *body)]
                rows.insert(1, ["---"] * len(head))
                return "\n".join(f"| {' | '.join(row)} |" for row in rows)
            case "fence":
                return self.fence(value)
            case "hr":
                return "* * *"
        return self.unblocked(self._inline(children).strip())

    def _item(self, marker: str, item: Node) -> str:
        return marker + self._blocks(item[2]).replace("\n", "\n" + " " * len(marker))

    def _cell(self, nodes: list[Node]) -> str:
        return re.sub(r"(?<!\\)\|", r"\\|", self._inline(nodes))  # Even within code.

    def _inline(self, nodes: list[Node]) -> str:
        written = ""
        for node in nodes:
            if isinstance(node, str):
                written += self.escaped(node.replace("\n", " "))
                continue
            kind, value, children = node
            if kind == "link":
                if written.endswith("!"):  # Together they would fetch an image.
                    written = written[:-1] + "\\!"
                address = value.replace("(", "%28").replace(")", "%29")
                written += f"[{self._inline(children)}]({address})"
            elif kind == "code_inline":
                ticks, gap = _ticks(value), " " * ("`" in value)
                written += f"{ticks}{gap}{value}{gap}{ticks}"
            elif kind.endswith("break"):
                written += BREAK
            else:
                written += f"{value}{self._inline(children)}{value}"
        return written


def quoted(text: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))


def _ticks(code: str, least: int = 1) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])
