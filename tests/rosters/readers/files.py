"""Writes the files that the readers' tests read."""

import csv
import io
import zipfile

import openpyxl
import pytest

from classroom.rosters.readers import read
from classroom.rosters.roster import Refusal


def names(reading):
    assert reading.questions == []
    return [(person.given_name, person.family_name) for person in reading.roster.people]


def classes_of(roster):
    """(First name, class name) for each enrolment."""
    people = {(person.kind, person.key): person.given_name for person in roster.people}
    classes = {each.key: each.name for each in roster.classes}
    return [(people[e.kind, e.person_key], classes[e.class_key]) for e in roster.enrolments]


def refusal(source, **options):
    with pytest.raises(Refusal) as raised:
        read(source, **options)
    return str(raised.value)


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """A file whose content is None is left out."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            if content is not None:
                archive.writestr(name, content)
    return data.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def workbook(adjust=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if adjust:
        adjust(book)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


NAMESPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'


def raw_workbook(rows, *, strings="", before="", doctype=""):
    """With a sheet and shared strings as other programs than openpyxl might write them."""
    parts = unzipped(workbook(Sheet=[]))
    parts["xl/worksheets/sheet1.xml"] = (
        f"{doctype}<worksheet {NAMESPACE}>{before}<sheetData>{rows}</sheetData></worksheet>"
    )
    parts["xl/sharedStrings.xml"] = f"<sst {NAMESPACE}>{strings}</sst>"
    if b"sharedStrings" not in parts["[Content_Types].xml"]:
        parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(
            b"</Types>",
            b'<Override PartName="/xl/sharedStrings.xml" ContentType="application/vnd.'
            b'openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"/></Types>',
        )
    return zipped(parts)


def text_row(number, text):
    return f'<row r="{number}"><c t="inlineStr"><is><t>{text}</t></is></c></row>'


def manifest(version="1.1", **modes):
    files = "".join(f"file.{name},{mode}\n" for name, mode in modes.items())
    return f"propertyName,value\noneroster.version,{version}\n{files}"


START = "sourcedId,status,dateLastModified"
ORGS = f"{START},name,type,parentSourcedId\n"
CLASSES = f"{START},title,grades,schoolSourcedId\n"
USERS = f"{START},enabledUser,role,orgSourcedIds,givenName,familyName,email,grades,password\n"
ENROLMENTS = f"{START},classSourcedId,userSourcedId,role,beginDate,endDate\n"

ONEROSTER = {
    "manifest.csv": manifest(orgs="bulk", classes="bulk", users="bulk", enrollments="bulk"),
    "orgs.csv": ORGS + "d,,,Vale District,district,\ns,,,Hill School,school,d\n",
    "classes.csv": CLASSES + 'c,,,Owls,"02,03",s\n',
    "users.csv": USERS
    + 't,,,true,teacher,"d,s",Tess,Hart,Tess@Hill.example,,hunter2\n'
    + "007,,,TRUE,student,s,Zoë,Núñez,zoe@hill.example,KG,hunter2\n"
    + "b,,,false,student,s,Bo,Li,,02,\n"
    + "p,,,true,parent,s,Pat,Li,pat@home.example,,\n",
    "enrollments.csv": ENROLMENTS
    + "e1,,,c,t,teacher,,\ne2,,,c,007,student,2026-09-01,2027-07-01\ne3,,,c,b,student,,\n",
}

CLEVER = {
    "schools.csv": "School_id,School_name\n1,Hill School\n",
    "students.csv": "School_id,Student_id,First_name,Last_name,Grade,Student_email,Contact_name\n"
    "1,1,Zoë,Núñez,Kindergarten,zoe@hill.example,Pat\n"
    "1,1,Zoë,Núñez,Kindergarten,zoe@hill.example,Lou\n"
    "1,02,Bo,Li,0,,\n",
    "teachers.csv": "School_id,Teacher_id,First_name,Last_name,Teacher_email\n"
    "1,1,Tess,Hart,tess@hill.example\n1,9,Raj,Shah,raj@hill.example\n",
    "sections.csv": "School_id,Section_id,Teacher_id,Teacher_10_id,Name,Course_name,Grade\n"
    "1,A,1,9,Owls,Maths,0\n",
    "enrollments.csv": "School_id,Section_id,Student_id\n1,A,1\n1,A,02\n1,A,02\n",
}
