"""A judgment or indictment -> its facts and verdict."""

from zuiming.documents.document import Document, read_document

__all__ = ["Document", "read_document"]
