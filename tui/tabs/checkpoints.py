"""The Checkpoints tab: the folder's documents."""

from collections.abc import Sequence
from pathlib import Path

from textual.content import Content

from store.files.documents import Document
from store.files.paths import relative
from store.project import CHECKPOINTS
from store.words import count
from tui.tabs.base import Tab
from tui.text.page import Page, document
from tui.text.styles import cell, text


class CheckpointsTab(Tab[Document]):
    def rows(self) -> Sequence[Document]:
        return [each for each in self.app.snapshot.checkpoints[::-1] if self.passes(self.key(each))]

    def key(self, row: Document) -> str:
        return relative(self.app.root / CHECKPOINTS, row.path)

    def title(self) -> Content:
        return text(count(len(self.list.rows), "checkpoint"))

    def page_title(self, row: Document) -> Content:
        return text("Checkpoint")

    def why_empty(self) -> str:
        return (
            f"No checkpoint has been saved. Those that agents write to {CHECKPOINTS}/ appear here."
        )

    def draw(self, row: Document, width: int) -> Content:
        return cell(self.key(row), width)

    def page(self, row: Document, width: int) -> Page:
        return document(row.path, width)

    def source(self, row: Document) -> tuple[Path, int]:
        return row.path, 1
