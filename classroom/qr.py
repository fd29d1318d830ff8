import segno
from django.utils.safestring import SafeString, mark_safe


def qr_code(address: str) -> SafeString:
    svg = segno.make_qr(address, error="m").svg_inline(omitsize=True, border=4, light="#fff")
    return mark_safe(svg)  # only squares: none of the address is in it as text
