"""Which of OneRoster's files an export has, and in which mode."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from classroom.rosters.readers.exports import Export, Record
from classroom.rosters.readers.faults import placed, shown
from classroom.rosters.roster import Part, Refusal

PARTS = {
    "orgs.csv": Part.SCHOOLS,
    "classes.csv": Part.CLASSES,
    "users.csv": Part.PEOPLE,
    "enrollments.csv": Part.ENROLMENTS,
}
FILES = [*PARTS, "roles.csv"]
# "inactive" is from OneRoster 1.0, and some systems still send it.
GONE = {"": False, "active": False, "tobedeleted": True, "inactive": True}


class Files:
    """Reads the manifest, and learns from each file's rows whether it is bulk or delta."""

    def __init__(self, export: Export) -> None:
        self.export = export
        self.bulk: set[str] = set()
        self._manifest: dict[str, str] = {}
        if export.has("manifest.csv"):
            for record in export.records("manifest.csv", "propertyName", "value"):
                self._manifest[record["propertyName"].lower()] = record["value"].lower()
        else:
            export.warnings.add(
                _("There is no manifest.csv, so each file’s rows say whether it is bulk or delta.")
            )
        stated = self._manifest.get("oneroster.version", "")
        self.version = stated[:3] or ("1.2" if export.has("roles.csv") else "1.1")
        if self.version not in ("1.1", "1.2"):
            problem = _("This is OneRoster “%(version)s”. Export version 1.1 or 1.2.")
            raise Refusal(placed(problem % {"version": shown(stated)}, "manifest.csv"))
        if not any(map(export.has, FILES)):
            raise Refusal(_("The export has no users.csv, classes.csv or enrollments.csv."))

    def records(self, file: str, *required: str) -> Iterator[tuple[Record, str, bool]]:
        """Each row, with its id and whether it is to be deleted."""
        stated = self._manifest.get(f"file.{file.removesuffix('.csv')}", "")
        if stated not in ("bulk", "delta") and self.export.is_empty(file):
            return
        modes = set()
        for record in self.export.records(file, "sourcedId", *required):
            status = record["status"].lower()
            if status not in GONE:
                raise record.refusal(
                    _("The status “%(status)s” is neither active nor tobedeleted."), status=status
                )
            modes.add("delta" if status else "bulk")
            yield record, record.id("sourcedId"), GONE[status]
        # Where rows are mixed, delta is the reading that removes nobody by mistake.
        mode = "delta" if "delta" in modes else "bulk" if modes else stated
        if mode == "bulk":
            self.bulk.add(file)
        if stated and mode != stated:
            self.export.warnings.add(
                _("The manifest says “%(stated)s”, but the rows are %(mode)s, and were read so."),
                file,
                stated=stated,
                mode=mode,
            )
