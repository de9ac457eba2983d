from tests.support.commands import firephase

__all__ = ["firephase"]
