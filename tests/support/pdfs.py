"""Writes small PDF files, and screenshots drawn from them. Lengths are in points from the top left of an A4 page."""

import io
import zlib

import pypdfium2 as pdfium
from PIL import Image

WIDTH, HEIGHT = 595, 842
FONTS = {"plain": "Helvetica", "bold": "Helvetica-Bold", "code": "Courier"}
LEADING = 12


class Sheet:
    def __init__(self, extra=""):
        self.commands, self.images, self.extra = [], [], extra

    def raw(self, command):
        self.commands.append(f"q {command} Q")
        return self

    def text(self, x, y, text, size=10, font="plain", grey=0, turn="1 0 0 1"):
        """`y` is the first baseline."""
        for number, line in enumerate(text.split("\n")):
            place = f"{turn} {x} {HEIGHT - y - number * LEADING * size / 10} Tm"
            self.raw(f"{grey} g BT /{font} {size} Tf {place} <{line.encode('cp1252').hex()}> Tj ET")
        return self

    def line(self, left, top, right, bottom):
        return self.raw(f"{left} {HEIGHT - top} m {right} {HEIGHT - bottom} l S")

    def shade(self, left, top, right, bottom, grey=0.9):
        return self.raw(f"{grey} g {left} {HEIGHT - bottom} {right - left} {bottom - top} re f")

    def image(self, left, top, right, bottom, data):
        self.images.append(Image.open(io.BytesIO(data)).convert("L"))
        return self.raw(f"{right - left} 0 0 {bottom - top} {left} {HEIGHT - bottom} cm /I{len(self.images)} Do")

    def table(self, top, rows, ruled=True, left=70, width=120, height=20):
        """A cell of `<` belongs to the one on its left, and one of `^` to the one above."""
        for down, row in enumerate(rows):
            for across, text in enumerate(row):
                x, y = left + across * width, top + down * height
                if ruled and text != "<":
                    self.line(x, y, x, y + height)
                if ruled and text != "^":
                    self.line(x, y, x + width, y)
                if text not in ("", "<", "^"):
                    self.text(x + 5, y + 14, text)
        right, bottom = left + len(rows[0]) * width, top + len(rows) * height
        return self.line(right, top, right, bottom).line(left, bottom, right, bottom) if ruled else self


def pdf(*sheets, info="", trailer=""):
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", f"<<{info}>>"]

    def stream(entries, data):
        packed = zlib.compress(data, 1).decode("latin-1")
        objects.append(f"<<{entries}/Filter/FlateDecode/Length {len(packed)}>>\nstream\n{packed}\nendstream")
        return f"{len(objects)} 0 R"

    fonts = "".join(f"/{n}<</Type/Font/Subtype/Type1/BaseFont/{f}/Encoding/WinAnsiEncoding>>" for n, f in FONTS.items())
    kids = []
    for sheet in sheets:
        image = "/Subtype/Image/Width {}/Height {}/ColorSpace/DeviceGray/BitsPerComponent 8"
        images = "".join(f"/I{n} {stream(image.format(*i.size), i.tobytes())}" for n, i in enumerate(sheet.images, 1))
        content = stream("", "\n".join(sheet.commands).encode())
        entries = f"/MediaBox[0 0 {WIDTH} {HEIGHT}]/Resources<</Font<<{fonts}>>/XObject<<{images}>>>>{sheet.extra}"
        objects.append(f"<</Type/Page/Parent 2 0 R{entries}/Contents {content}>>")
        kids.append(f"{len(objects)} 0 R")
    objects[1] = f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>"
    out, offsets = io.StringIO(), []
    out.write("%PDF-1.7\n")
    for number, body in enumerate(objects, start=1):
        offsets.append(f"{out.tell():010} 00000 n \n")
        out.write(f"{number} 0 obj\n{body}\nendobj\n")
    start, size = out.tell(), len(objects) + 1
    out.write(f"xref\n0 {size}\n0000000000 65535 f \n{''.join(offsets)}")
    out.write(f"trailer\n<</Size {size}/Root 1 0 R/Info 3 0 R{trailer}>>\nstartxref\n{start}\n%%EOF")
    return out.getvalue().encode("latin-1")


def picture(sheet, width, height, scale=1.6, turned=0, form="PNG"):
    """The top left corner of a sheet."""
    page = pdfium.PdfDocument(pdf(sheet))[0]
    image = page.render(scale=scale, crop=(0, HEIGHT - height, WIDTH - width, 0)).to_pil()
    image.rotate(turned, expand=True, fillcolor="white").save(data := io.BytesIO(), form)
    return data.getvalue()


def screenshot(text, **options):
    return picture(Sheet().shade(0, 0, WIDTH, HEIGHT, 0.94).text(12, 30, text), 320, 200, **options)
