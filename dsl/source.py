"""Source texts and places in them."""

from attrs import field, frozen


@frozen(eq=False)
class Source:
    """One text: a file, or the value of a flag. `name` is what messages call it."""

    name: str
    text: str = field(repr=False)


@frozen
class Span:
    """The characters `start` up to `end` of a source."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    @property
    def source_line(self) -> str:
        text = self.source.text
        end = text.find("\n", self.start)
        return text[self.start - self.column + 1 : end if end >= 0 else len(text)]
