"""How much is read. Each limit is above what a district of 100,000 students needs."""

from django.utils.translation import gettext as _

from classroom.rosters.roster import Refusal

MEGABYTE = 1024 * 1024

FILE_BYTES = 200 * MEGABYTE
# All that is read from one zip, workbook or folder.
UNPACKED_BYTES = 400 * MEGABYTE
FILES = 2_000
# Empty rows count, since a spreadsheet may save a million of them.
ROWS = 1_500_000
ROW_CHARACTERS = 100_000
PEOPLE = 250_000
# A class list's later columns are ignored.
COLUMNS = 200

SHEETS = 100
WORKBOOK_ROWS = 250_000
WORKBOOK_ELEMENTS = 6_000_000
# A part such as the styles, which is held in memory whole.
WORKBOOK_PART_BYTES = 5 * MEGABYTE


def check_file_size(size: int) -> None:
    if size > FILE_BYTES:
        raise Refusal(
            _("The file is larger than the limit of %(most)d MB.")
            % {"most": FILE_BYTES // MEGABYTE}
        )


def check_rows(count: int) -> None:
    if count > ROWS:
        raise too_many_rows(ROWS)


def too_many_rows(most: int) -> Refusal:
    return Refusal(_("The file has more rows than the limit of %(most)d.") % {"most": most})


def check_people(count: int) -> None:
    if count > PEOPLE:
        raise Refusal(_("The file has more people than the limit of %(most)d.") % {"most": PEOPLE})
