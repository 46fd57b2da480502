import base64
import io
import json

import docx
import openpyxl
import pptx
import pytest
from openpyxl.drawing.image import Image as SheetImage
from PIL import Image

from agent.documents.document import Original
from agent.documents.readers.formats import CONFLUENCE_STORAGE
from agent.documents.readers.images import unread_notice
from agent.documents.report import BadFile
from agent.errors import Refusal
from tests.support.documents import outlined, pieces, read, shown
from tests.support.folders import Folder
from tests.support.http import LocalServer, QuietHandler
from tests.support.office_files import saved
from tests.support.pdfs import HEIGHT, WIDTH, Sheet, pdf, picture, screenshot

MESSAGE = "Rückgaben über 350 Franken müssen von der Abteilungsleitung genehmigt werden."
DIALOG = screenshot(MESSAGE.replace(" genehmigt", "\ngenehmigt"))
DESCRIBED = "[Image, described by a model]"


def manual(**crop):
    document = docx.Document()
    document.add_heading("Rückgabe erfassen", 1)
    document.add_paragraph("Öffnen Sie die Maske.", "List Number")
    shape = document.add_picture(io.BytesIO(DIALOG))
    fill = shape._inline.graphic.graphicData.pic.blipFill
    fill.insert(1, fill.makeelement("{http://schemas.openxmlformats.org/drawingml/2006/main}srcRect", crop))
    document.add_paragraph("Speichern Sie die Eingabe.", "List Number")
    return saved(document)


def with_one_image():
    deck, workbook = pptx.Presentation(), openpyxl.Workbook()
    deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_picture(io.BytesIO(DIALOG), 0, 0)
    workbook.active.add_image(SheetImage(io.BytesIO(DIALOG)))
    return {
        "a.docx": manual(),
        "a.pptx": saved(deck),
        "a.xlsx": saved(workbook),
        "a.pdf": pdf(Sheet().image(70, 200, 390, 400, DIALOG)),
        "scan.pdf": pdf(Sheet().image(0, 0, WIDTH, HEIGHT, DIALOG)),
        "a.png": DIALOG,
        "a.JPG": screenshot("Text", form="JPEG"),
        "a.md": "![](form.png)",
        "a.html": f'<img src="data:image/png;base64,{base64.b64encode(DIALOG).decode()}"><img width=16 height=16>',
    }


class Vision(QuietHandler):
    """OpenAI's chat completions, for a message with an image."""

    def do_POST(self):
        body = json.loads(self.read_body())
        address = body["messages"][0]["content"][1]["image_url"]["url"]
        image = Image.open(io.BytesIO(base64.b64decode(address.removeprefix("data:image/jpeg;base64,"))))
        self.server.seen.append((self.headers["authorization"], image))
        message = {"role": "assistant", "content": "A form is open. Its limit is 350."}
        choices = [{"index": 0, "message": message, "finish_reason": "stop"}]
        reply = {"id": "1", "object": "chat.completion", "created": 1, "model": body["model"], "choices": choices}
        sent = reply if self.server.status == 200 else {"error": {"message": "down"}}
        # A model that does not reason refuses an effort.
        status = 400 if "reasoning_effort" in body else self.server.status
        self.respond(status, {"content-type": "application/json"}, json.dumps(sent).encode())


@pytest.fixture
def vision(monkeypatch, no_ocr):
    with LocalServer(Vision) as server:
        server.seen, server.status = [], 200
        monkeypatch.setenv("PROVISO_VISION_MODEL", "openai:seer")
        monkeypatch.setenv("PROVISO_VISION_URL", f"{server.url}/v1")
        monkeypatch.setenv("PROVISO_CHAT_API_KEY", "another-model-s-key")
        monkeypatch.setenv("PROVISO_CHAT_REASONING_EFFORT", "high")
        yield server


def test_an_answer_that_stands_only_in_a_german_screenshot_is_given_and_cited(new_site, tmp_path):
    folder = Folder()
    folder.state("docs/zeiten.md", "Der Schalter schliesst um 18 Uhr.")
    (folder.write(tmp_path / "folder") / "docs/kasse.docx").write_bytes(manual())
    answer = new_site(tmp_path / "folder").ask("Wer muss Rückgaben über 350 Franken genehmigen?")
    assert answer.outcome == "answered"
    assert f"1. Öffnen Sie die Maske. [Bild] {MESSAGE} 2. Speichern" in " ".join(answer.text.split())
    assert [(each.document, MESSAGE in each.quote) for each in answer.citations] == [("docs/kasse.docx", True)]


def test_accents_are_read_and_a_field_stays_with_its_label():
    sheet = Sheet().text(12, 30, "Größe ändern:\n\nClé réservée à:").text(150, 30, "Büro Süd\n\nPerché più città")
    assert shown("a.png", picture(sheet, 320, 200)) == [
        "[Immagine] Größe ändern: Büro Süd",
        "Clé réservée à: Perché più città",
    ]


def test_a_scan_that_stands_on_its_head_is_read_with_its_structure():
    sheet = Sheet().text(20, 40, "Rules of the desk", 16).text(20, 70, "Clerks lend books on these terms:")
    sheet.table(85, [["Grade", "UK", "US"], ["G5", "25", "25"], ["G6", "30", "26"]], left=20, width=70)
    scan = picture(sheet, 283, 200, scale=2, turned=181)
    document = read("a.pdf", pdf(Sheet("/CropBox[0 642 283 842]").image(0, 0, 283, 200, scan)))
    assert (document.title, document.unread_images) == ("Rules of the desk", 0)
    assert [(piece.page, piece.shown) for piece in pieces(document)] == [
        (1, "Clerks lend books on these terms:"),
        (1, "Grade: G5; UK: 25; US: 25"),
        (1, "Grade: G6; UK: 30; US: 26"),
    ]


def test_without_a_reader_each_image_is_counted(no_ocr):
    documents = [read(name, content) for name, content in with_one_image().items()]
    assert {(document.unread_images, document.warnings) for document in documents} == {(1, ())}


def test_a_vision_model_describes_the_images_of_every_format(vision):
    for name, content in with_one_image().items():
        document = read(name, content, images=lambda reference: DIALOG)
        described = [piece.shown for piece in pieces(document) if "350" in piece.shown]
        assert len(described) == 1 and described[0].startswith((DESCRIBED, "[Bild, von einem Modell")), name
        assert "350" not in document.folded_text and document.unread_images == 0, name
    assert {key for key, _ in vision.seen} == {None}


def test_an_image_s_words_stand_in_its_step_and_open_a_window_with_it(vision):
    steps = "".join(f"<li>{'Wait a little. ' * 6}</li>" for _ in range(3))
    image = '<ac:image><ri:attachment ri:filename="form.png"/></ac:image>'
    foreign = (
        '<ac:image><ri:attachment ri:filename="form.png"><ri:page ri:content-title="B"/></ri:attachment></ac:image>'
    )
    page = f"<ol>{steps}<li>Open the form.{image}</li><li>Save.{foreign}</li></ol>"
    document = read("1", page, form=CONFLUENCE_STORAGE, images={"form.png": DIALOG}.get)
    assert document.windows[-1].searchable.startswith(f"4. Open the form. {DESCRIBED} A form is open. {DESCRIBED} Its")
    assert {kind for _, kind, _ in outlined(document)} == {"item"}
    assert document.unread_images == 1


def test_what_is_cropped_away_or_covered_is_not_read(vision):
    read("a.docx", manual(t="50000", r="25000"))
    read("a.pdf", pdf(Sheet().image(70, 200, 390, 400, DIALOG).shade(60, 190, 400, 300, grey=0.94)))
    (_, cropped), (_, covered) = vision.seen
    assert cropped.size == (384, 160)
    assert cropped.convert("L").getextrema()[0] > 200 and covered.convert("L").getextrema()[0] > 200


def test_a_failing_vision_model_fails_the_document(vision):
    vision.status = 503
    with pytest.raises(BadFile, match=r"vision model did not describe .* \(HTTP 503\)"):
        read("a.png", DIALOG)


def test_a_wrong_setting_is_named(monkeypatch):
    monkeypatch.setenv("PROVISO_VISION_MODEL", "openai:seer")
    with pytest.raises(Refusal, match="PROVISO_VISION_MODEL needs PROVISO_VISION_API_KEY"):
        read("a.md", "Text")


def test_the_digest_follows_the_reader_and_the_linked_image(monkeypatch):
    def digests():
        return {
            Original("a.md", b"![](form.png)", images=lambda _, data=data: data).digest for data in (b"1", b"2", None)
        }

    with_ocr = digests()
    monkeypatch.setenv("PROVISO_OCR", "false")
    assert (len(with_ocr), len(digests() - with_ocr)) == (3, 1)


def test_a_scan_with_a_text_layer_is_not_read_again(no_ocr):
    sheet = Sheet().image(0, 0, WIDTH, HEIGHT, DIALOG)
    sheet.commands.append("3 Tr")
    document = read("a.pdf", pdf(sheet.text(70, 300, "\n".join([MESSAGE] * 4))))
    assert (len(pieces(document)), document.unread_images) == (4, 0)
    assert shown("a.pdf", pdf(Sheet().text(70, 300, "Shown.").raw("BT 3 Tr /plain 9 Tf 70 99 Td (Not) Tj ET"))) == [
        "Shown."
    ]


def test_an_image_beneath_a_table_is_no_part_of_its_last_row(vision):
    table = '<table><tr><th>Step<th>Form<tr><td>Lend<td><img src="a.png"><tr><td>Renew<td>None</table><img src="b.png">'
    found = pieces(read("a.html", table, images=lambda _: DIALOG))
    assert [(piece.kind, piece.bound) for piece in found] == [
        *[("row", False), ("item", True), ("item", True)],
        *[("row", False), ("text", False), ("text", False)],
    ]


def test_the_advice_on_unread_images_fits_what_is_installed(monkeypatch):
    assert unread_notice(1).startswith("1 image went unread: missing, on the web")
    monkeypatch.setattr("agent.documents.readers.ocr.is_installed", lambda: False)
    assert unread_notice(2) == "2 images went unread: install the `ocr` extra or set a vision model."


@pytest.mark.parametrize(
    ("form", "page"),
    [
        ("a.md", '---\ntitle: Pay\n---\n{% figure "pay.PNG" %}'),
        ("a.md", "![][pay]\n\n[pay]: /files/7"),
        ("a.html", '<div data-imageurl="/files/7"></div>'),
        (CONFLUENCE_STORAGE, '<ac:image><ri:attachment ri:filename="pay"/></ac:image>'),
    ],
)
def test_a_page_is_read_again_when_it_loses_an_image_however_it_shows_it(form, page):
    assert (
        Original("a", page.encode(), form, images=lambda _: DIALOG).digest != Original("a", page.encode(), form).digest
    )
