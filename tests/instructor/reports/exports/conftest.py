from tests.instructor.intake.conftest import teacher

__all__ = ["teacher"]
