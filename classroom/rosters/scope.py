from dataclasses import dataclass

from classroom.people.models import District, School, SchoolClass, User


@dataclass(frozen=True)
class Scope:
    """What an import may touch, and where it puts those whom the file doesn't place."""

    # None on an install with no district yet: applying makes one.
    district: District | None
    # Nothing outside this school changes. `new_school` names one that the import would make.
    school: School | None = None
    new_school: str = ""
    # But for this: a child of another school who has the same id and name is transferred.
    may_transfer: bool = False
    # Nothing outside this teacher's classes changes, and they teach any class that is made.
    teacher: User | None = None
    # The class for a roster that names only one, or none. Failing that, `class_name` is.
    school_class: SchoolClass | None = None
    class_name: str = ""
    # Everyone goes into that class, however many a list names.
    one_class: bool = False
    # A list that names no class, and is given none, makes one called this.
    file_stem: str = ""
    # Takes out of a list's classes the children whom it lacks.
    remove_missing: bool = False

    def __post_init__(self) -> None:
        if (self.teacher or self.school_class) and not self.school:
            raise ValueError("A scope with a teacher or a class needs its school.")

    @property
    def is_one_school(self) -> bool:
        return bool(self.school or self.new_school)
