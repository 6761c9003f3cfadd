"""One family of errors. Each message is one line for the user, and never quotes case text."""


class ZuimingError(Exception):
    """Something that the user can put right."""


class InputError(ZuimingError):
    """A text, file or data set cannot be used."""


class ModelError(ZuimingError):
    """A model folder is missing, damaged or too new."""


class RecipeError(ZuimingError):
    """A recipe or one of its settings is wrong."""


class OutputError(ZuimingError):
    """A result cannot be written where it was asked for."""
