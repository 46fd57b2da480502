"""Puts the words of each image where the image stands."""

import base64
import binascii
import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from PIL import Image, ImageOps

from agent.documents.outline import Block, Outline, Picture
from agent.documents.readers import ocr
from agent.documents.readers.limits import MAX_IMAGES, MAX_PIXELS, within
from agent.documents.readers.linked_images import ImageResolver
from agent.documents.readers.settings import ImageSettings, image_settings
from agent.documents.report import BadFile
from agent.language.grammar import detect_language

# The limit here is lower than the one that it warns of.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")
_ICON_PIXELS = 48
_LOWEST_TEXT_PIXELS = 12
_LABELS = {"de": "[Bild]", "en": "[Image]", "fr": "[Image]", "it": "[Immagine]"}
_DESCRIPTION_LABELS = {
    "de": "[Bild, von einem Modell beschrieben]",
    "en": "[Image, described by a model]",
    "fr": "[Image, décrite par un modèle]",
    "it": "[Immagine, descritta da un modello]",
}


def reads_images(settings: ImageSettings) -> bool:
    return ocr.is_on(settings) or settings.vision_model is not None


def unread_notice(count: int) -> str:
    """What to tell the owner of the documents."""
    unread = "1 image went unread" if count == 1 else f"{count} images went unread"
    settings = image_settings()
    if reads_images(settings):
        return f"{unread}: missing, on the web, closed to some of the page's readers, damaged, or a vector drawing."
    remedy = "install the `ocr` extra" if settings.ocr else "switch PROVISO_OCR on"
    return f"{unread}: {remedy} or set a vision model."


def open_image(data: bytes) -> Image.Image:
    """Its size is checked before any pixel is unpacked."""
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        within(image.width * image.height, MAX_PIXELS, "pixels")
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
    except BadFile:
        raise
    except Image.DecompressionBombError:
        raise BadFile(f"it has more than the limit of {MAX_PIXELS:,} pixels") from None
    except Exception:  # Each decoder has errors of its own.
        raise BadFile("it is damaged, or not a PNG or JPEG image") from None
    return image


def read_images(outline: Outline, resolve: ImageResolver, settings: ImageSettings) -> tuple[Outline, int]:
    """Also gives the number of images that went unread."""
    pictures = dict.fromkeys(picture for block in outline.blocks for picture in block.pictures)
    within(len(pictures), MAX_IMAGES, "images")
    read: dict[Picture, list[str]] = {}
    if pictures and reads_images(settings):
        with _reader(outline, settings) as words_of:
            for picture in pictures:
                if image := _load(picture, resolve):
                    is_icon = max(image.size) <= _ICON_PIXELS or min(image.size) < _LOWEST_TEXT_PIXELS
                    read[picture] = [] if is_icon else words_of(image)
    words = " ".join(text for texts in read.values() for text in texts)
    language = detect_language(outline.text or words) if words else "en"
    if settings.vision_model:
        blank = Block("text", "", label=_DESCRIPTION_LABELS[language], read_by="model")
    else:
        blank = Block("text", "", label=_LABELS[language], read_by="ocr")
    unread = sum(picture not in read for block in outline.blocks for picture in block.pictures)
    return replace(outline, blocks=tuple(_with_words(outline.blocks, read, blank))), unread


def _reader(outline: Outline, settings: ImageSettings) -> AbstractContextManager[Callable[[Image.Image], list[str]]]:
    if not settings.vision_model:
        return nullcontext(ocr.read_screenshot)
    # Imported late: the providers' libraries take seconds to load.
    from agent.documents.readers.vision import describing

    return describing(settings, detect_language(outline.text))


def _load(picture: Picture, resolve: ImageResolver) -> Image.Image | None:
    data = picture.data or _fetch(picture.reference, resolve)
    try:
        image = open_image(data)
    except BadFile:
        return None
    left, top, right, bottom = (min(max(share, 0), 1) for share in picture.crop)
    if left + right >= 1 or top + bottom >= 1:
        return None
    shares = left, top, 1 - right, 1 - bottom
    left, top, right, bottom = (round(share * side) for share, side in zip(shares, image.size * 2, strict=True))
    image = image.crop((left, top, right, bottom))
    if image.mode.startswith("I;16"):
        image = image.point(lambda level: level / 256)
    # What is transparent shows the paper.
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")


def _fetch(reference: str, resolve: ImageResolver) -> bytes:
    if not reference.startswith("data:"):
        return (reference and resolve(reference)) or b""
    try:
        return base64.b64decode(reference.partition(",")[2])
    except (binascii.Error, ValueError):
        return b""


def _with_words(blocks: tuple[Block, ...], read: dict[Picture, list[str]], blank: Block) -> Iterator[Block]:
    """`blank` says who read the images. A model's words are labelled throughout, since any of them may be quoted."""
    is_in_step = is_after_table = False
    for block in blocks:
        if block.text or block.kind == "heading":
            is_in_step = block.kind in ("item", "row") or (is_in_step and block.bound)
            is_after_table = block.kind == "row"
            yield replace(block, pictures=())
        elif is_after_table and block.kind != "row":
            is_in_step = False  # An image beneath a table is no part of its last row.
        placed = replace(
            blank, kind="item" if is_in_step else "text", page=block.page, slide=block.slide, sheet=block.sheet
        )
        for picture in block.pictures:
            for at, text in enumerate(read.get(picture, ())):
                label = blank.label if at == 0 or blank.read_by == "model" else ""
                yield replace(placed, text=text, bound=at == 0 and (is_in_step or not is_after_table), label=label)
