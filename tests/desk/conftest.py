from tests.desk.keeper import dome, offline, running

__all__ = ["dome", "offline", "running"]
