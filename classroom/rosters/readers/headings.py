"""The words that class lists use, in English and Spanish."""

import re
from functools import lru_cache
from itertools import pairwise

from classroom.people.names import sort_key
from classroom.rosters.readers.reading import Field
from classroom.rosters.roster import Kind

# Without case, accents, spaces or punctuation. Of two columns for a field, the earlier word wins.
HEADINGS = {
    Field.GIVEN_NAME: """firstname givenname forename first given fname firstnames givennames
        forenames christianname legalfirstname legalforename nombredepila primernombre prenom
        vorname preferredfirstname preferredforename preferredgivenname preferredname""",
    Field.FAMILY_NAME: """lastname familyname surname last family lname lastnames surnames
        legallastname legalsurname apellidos apellido primerapellido apellidopaterno apellido1
        1erapellido segundoapellido apellidomaterno apellido2 2oapellido nomdefamille nachname
        preferredlastname preferredsurname""",
    Field.FULL_NAME: """fullname wholename name names lastfirst lastnamefirstname surnameforename
        surnamefirstname firstlast firstnamelastname firstandlastname forenamesurname
        nameandsurname displayname sortablename legalname nombrecompleto nombreyapellidos
        nombreyapellido nombresyapellidos nombreapellidos apellidosynombre apellidosynombres
        apellidoynombre apellidosnombre nombre nombres nom student students pupil pupils child
        children learner alumno alumna alumnoa alumnos alumnas alumnado estudiante estudiantes""",
    Field.CLASS: """class classname homeroom reggroup registrationgroup registration reg
        tutorgroup formgroup form section sectionname classroom clase aula salon grupo seccion
        group room""",
    Field.GRADE: "gradelevel yeargroup ncyear ncyearactual grade gr year yr grado curso nivel",
    Field.SCHOOL: "school schoolname campus escuela colegio centro centroeducativo",
    Field.ID: """studentnumber studentno studentnum pupilnumber studentid pupilid upn
        admissionnumber admissionno admno adno id idnumber sisuserid sisid localid userid
        matricula nia numerodeestudiante numerodealumno identificador""",
    Field.ROLE: "role role1 usertype rol",
    Field.EMAIL: """email emailaddress schoolemail mail correo correoelectronico
        direcciondecorreo""",
}
RANKED = {
    word: (field, rank)
    for field, words in HEADINGS.items()
    for rank, word in enumerate(words.split())
}
NAME_FIELDS = {Field.FULL_NAME, Field.GIVEN_NAME, Field.FAMILY_NAME}
ALSO_SURNAMES = {"child", "last", "first", "given", "family", "nom"}
# In Spanish schools a class is a year and a letter, which have a column each.
LETTER_OF_CLASS = {"grupo", "seccion"}
SECOND_SURNAMES = {"segundoapellido", "apellidomaterno", "apellido2", "2oapellido"}
FAMILY_FIRST = re.compile("last|surname|family|apellido")
# Only the child's own prefix is dropped, so "Parent first name" matches nothing.
THE_CHILDS = re.compile(
    r"^(?:student|pupil|child|learner)s?"
    r"|(?:of(?:the)?(?:student|pupil|child|learner)|(?:del?(?:la)?)?(?:alumn[oa]a?|estudiante))$"
)
ASIDE = re.compile(r"\((?:s|required|optional|obligatorio|opcional)\)|\[required\]")
# As in "Name (surname first)".
ORDER_NOTE = re.compile(r"\(\s*(last|surname|family|apellido|first|given|forename|nombre)[^()]*\)")
SAYS_NAME = re.compile(r"\b(?:names?|nombres?)\b")
PARENT = re.compile(
    r"parent|guardian|carer|mother|father|\bmum|\bmom|\bdad|contact|padre|madre|tutor(?! ?gr)",
    re.IGNORECASE,
)
EMAIL = re.compile("mail|correo", re.IGNORECASE)
PRIVATE = re.compile(
    "passw|contrasena|^pin$|birth|dob|nacimiento|address|street|town|city|postcode|zip|direccion"
    "|domicilio|phone|mobile|telefono|race|ethnic|gender|sex|nhs|ssn|medical|allerg|lunch|meal"
    "|^send?(?:$|status|need|support)|^iep|^ehcp|504|^fsm|^eal$|premium|disab|diagnos|health|religio"
    "|notes?$|comment|observacion"
)

# Rows that gradebooks put among the children.
NOT_A_CHILD = re.compile(
    r"(?:max(?:imum)?|total)?points(?:possible)?|puntos(?:posibles)?|(?:due)?date|fecha"
    r"|(?:class|overall|group)?average|promedio|mediadelaclase"
    r"|studenttest|teststudent|estudiantedeprueba"
)
TOTAL = re.compile(r"\s*(?:(?:grand )?totals?\b|number of |count\s*(?::|$))", re.IGNORECASE)
COUNTED = {"boys", "girls", "male", "female", "males", "females", "ninos", "ninas"}
# A title or footer. Page and List are also surnames, so a word alone isn't enough.
NOTE = re.compile(
    r"^(?:#(?!n/a|\S+[!?]$)\s*[^\W\d]|//|```)|:|\d{4}[-/–]\d\d|\d[/.]\d+[/.]\d"
    r"|\b(?:class|grade|year|room|page|period|total|clase|grado|aula|grupo|curso|pagina) ?\d"
    r"|\d\w* (?:grade|grado|students|pupils|children|rows|records|alumnos|estudiantes)\b"
    r"|\b(?:class|student|pupil|name)s? (?:list|register|names)\b|['’]s class\b|^my class$"
    r"|^\d{1,2}o? ?[a-z]$|^(?:pupils|students|children|alumnos|estudiantes) (?:in|of|de) "
    r"|^(?:list of|lista de|listado|end of|(?:mrs?|ms|miss|sra?)\.? )"
    r"|\b(?:roster|report|export|exported|generated|printed|school|elementary|escuela|colegio)\b"
)

ROLES: dict[str, Kind | None] = {
    role: kind
    for kind, roles in (
        (Kind.STUDENT, "student pupil child learner alumno alumna alumnoa estudiante"),
        (
            Kind.TEACHER,
            "teacher coteacher classteacher editingteacher noneditingteacher instructor "
            "profesor profesora maestro maestra maestroa docente",
        ),
        (
            None,
            "parent guardian carer relative observer aide assistant teachingassistant ta staff "
            "admin administrator manager principal designer guest padre madre tutor tutora",
        ),
    )
    for role in roles.split()
}


@lru_cache(maxsize=1024)
def squashed(cell: str) -> str:
    return re.sub(r"[\W_]", "", ASIDE.sub("", sort_key(cell)))


def word_for(heading: str) -> str:
    """The word in HEADINGS that a heading spells, or blank."""
    word = squashed(heading[:80])
    if word not in RANKED and (note := ORDER_NOTE.search(heading := sort_key(heading[:80]))):
        rest, inside = heading.replace(note[0], ""), squashed(note[0])
        if field_for(rest) is Field.FULL_NAME:
            # "Name (first)" is only part of a name.
            is_part = field_for(inside) in (Field.GIVEN_NAME, Field.FAMILY_NAME)
            word = inside if is_part else squashed(rest)
    if word not in RANKED:
        word = THE_CHILDS.sub("", word)
    if word not in RANKED:
        word = re.sub("^nombredel?(?:la)?(?=clase|grupo|escuela|colegio|centro)", "", word)
    return word if word in RANKED else ""


def field_for(heading: str) -> Field | None:
    word = word_for(heading)
    return RANKED[word][0] if word else None


def header_score(cells: list[str]) -> int:
    """How many fields the row names. A header names the child, and holds no email address."""
    fields = {field for cell in cells if (field := field_for(cell))}
    filled = [cell for cell in cells if cell.strip()]
    # The comma in "Name (Last, First)" separates no cells.
    if any("(" in one and ")" not in one and ")" in two for one, two in pairwise(cells)):
        return 0
    # "Child, Cy" is someone's name.
    if len(fields) == 1 and len(filled) == 2 and squashed(filled[0][:80]) in ALSO_SURNAMES:
        return 0
    return len(fields) if fields & NAME_FIELDS and "@" not in "".join(cells) else 0


def puts_family_first(heading: str) -> bool:
    note = ORDER_NOTE.search(sort_key(heading))
    return bool(FAMILY_FIRST.match(note[1] if note else word_for(heading)))


def could_be_heading(cell: str) -> bool:
    return bool(SAYS_NAME.search(sort_key(cell[:80])))


def is_footer(cells: list[str]) -> bool:
    """Of a row's filled cells. Boys is also a surname."""
    first, *others = (cell.strip() for cell in cells)
    if not others:
        return is_note(first) or bool(TOTAL.match(first))
    is_count = squashed(first) in COUNTED and others[0].isdecimal()
    return is_count or first.endswith(":") or bool(TOTAL.match(first))


def is_private(heading: str) -> bool:
    return is_a_parents(heading) or (
        not word_for(heading) and bool(PRIVATE.search(squashed(heading)))
    )


def is_a_parents(heading: str) -> bool:
    return bool(PARENT.search(heading)) and not word_for(heading)


def names_the_child(heading: str) -> bool:
    return bool(THE_CHILDS.search(squashed(heading)))


def is_gradebook_row(name: str) -> bool:
    return bool(NOT_A_CHILD.fullmatch(squashed(name)))


def is_note(cell: str) -> bool:
    return bool(NOTE.search(sort_key(cell[:200]).strip()))
