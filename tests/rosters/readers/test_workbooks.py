import pytest

from classroom.rosters.readers import read
from tests.rosters.readers.files import names, raw_workbook, refusal, text_row, workbook, zipped

OWLS = [["First name", "Last name"], ["Ana", "Ruiz"]]
LARKS = [["Name"], ["Bo Li"]]


def test_ids_are_read_as_the_sheet_shows_them():
    def pad(book):
        book["Owls"]["B2"].number_format = "00000"

    rows = [["Name", "ID"], ["A", 417], ["B", "00418"], ["C", 419.0], ["D", 123456789012]]
    people = read(workbook(pad, Owls=rows)).roster.people
    assert [each.list_id for each in people] == ["00417", "00418", "419", "123456789012"]


def test_formulas_give_their_saved_values_and_strings_their_text():
    data = raw_workbook(
        '<row r="1"><c t="str"><f>X1&amp;Y1</f><v>Ana Ruiz</v></c></row>'
        '<row r="2"><c t="s"><v>0</v></c></row>',
        strings='<si><r><t>Bo</t></r><r><t xml:space="preserve"> Li_x000D_</t></r></si>',
    )
    assert names(read(data)) == [("Ana", "Ruiz"), ("Bo", "Li")]


def test_a_formula_that_was_never_worked_out_is_not_a_child():
    assert "no names" in refusal(workbook(Owls=[["Name"], ['=X1&" "&Y1']]))


@pytest.mark.parametrize("size", ["A1", "A1:XFD1048576"])
def test_the_size_that_a_sheet_claims_is_ignored(size):
    data = raw_workbook(text_row(1, "Ana") + text_row(2, "Bo"), before=f'<dimension ref="{size}"/>')
    assert names(read(data)) == [("Ana", ""), ("Bo", "")]


def test_a_fault_has_the_sheets_own_row_number():
    data = raw_workbook(text_row(3, "Ana") + text_row(9, "42"))
    assert refusal(data, name="a.xlsx").startswith("a.xlsx, row 9:")


def test_several_lists_ask_which():
    data = workbook(Owls=OWLS, Empty=[], Larks=LARKS)
    asked = read(data)
    assert (asked.sheets, asked.mapping["sheet"]) == (["Owls", "Larks"], "Owls")
    assert "Owls, Larks" in asked.questions[0]
    assert names(read(data, mapping=asked.mapping)) == [("Ana", "Ruiz")]
    assert names(read(data, mapping={"sheet": "Larks"})) == [("Bo", "Li")]
    assert "no list on a sheet of that name" in refusal(data, mapping={"sheet": "Empty"})


def test_notes_and_hidden_sheets_are_passed_over():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    reading = read(workbook(hide, Notes=[["Fill in the next sheet"]], Old=LARKS, Owls=OWLS))
    assert names(reading) == [("Ana", "Ruiz")]
    assert reading.roster.warnings == ["Only the sheet “Owls” was read."]


OLD_OFFICE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500)
OTHER_FILES = {
    "such as .xls. Save it as": OLD_OFFICE,
    "has a password. Save it as": OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"),
    "such as .ods. Save it as": zipped({"mimetype": "", "content.xml": ""}),
    "Numbers or Pages file. Save it as": zipped({"Index/Document.iwa": ""}),
    ".xlsb. Save it as": zipped({"[Content_Types].xml": "", "xl/workbook.bin": ""}),
    "Word or PowerPoint": zipped({"[Content_Types].xml": "", "word/document.xml": ""}),
    "This is a PDF": b"%PDF-1.7\nAna Ruiz",
    "This is a picture": b"\x89PNG\r\n",
    "This is a web page": b"<html><table><tr><td>Ana",
    "This kind of archive": b"\x1f\x8b\x08",
    "damaged or incomplete": workbook(Owls=OWLS)[:-200],
    "The workbook is damaged": raw_workbook("<row>"),
    "neither OneRoster’s files": zipped({"a.csv": "Ana", "b.csv": "Bo"}),
    "a zip inside a zip": zipped({"a.zip": zipped({"a.csv": "Ana"})}),
}


@pytest.mark.parametrize("message", OTHER_FILES)
def test_other_files_are_known_by_content_and_say_what_to_do(message):
    assert message in refusal(OTHER_FILES[message], name="owls.csv")
