"""Puts the words of each image where the image stands, by OCR or a vision model."""

import base64
import io
import os
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import lru_cache
from typing import Self

from PIL import Image, ImageOps
from pydantic import HttpUrl, SecretStr, ValidationError, model_validator

from agent.documents.outline import Block, BlockKind, Outline, Picture
from agent.documents.readers import ocr
from agent.documents.readers.limits import MAX_IMAGES, MAX_PIXELS, within
from agent.documents.report import BadFile
from agent.language.grammar import detect_language
from agent.models.chat.settings import ChatSettings
from agent.settings import EnvironmentSettings

# The limit here is lower than the one that it warns of.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)

# Gives the bytes of an image, from its address as the page writes it or its attachment's name. It gives None unless
# all who may read the page may read the image. If it raises BadFile, the page is not read.
ImageResolver = Callable[[str], bytes | None]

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


class ImageSettings(EnvironmentSettings):
    ocr: bool = True
    vision_model: str | None = None
    vision_url: HttpUrl | None = None
    vision_api_key: SecretStr | None = None

    @property
    def has_ocr(self) -> bool:
        return self.ocr and ocr.is_installed()

    @property
    def reads_images(self) -> bool:
        return self.has_ocr or self.vision_model is not None

    def as_chat(self) -> ChatSettings:
        """A vision model is reached as the chat model is, but never with that one's address, key or effort."""
        return ChatSettings(
            chat_model=self.vision_model,
            chat_url=self.vision_url,
            chat_api_key=self.vision_api_key,
            chat_reasoning_effort=None,
            chat_output_tokens=4000,
        )

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        try:
            if self.vision_model:
                self.as_chat()
        except ValidationError as error:
            message = ChatSettings.explain(error)
            raise ValueError(re.sub("PROVISO_CHAT_(MODEL|URL|API_KEY)", r"PROVISO_VISION_\1", message)) from None
        return self


_VARIABLES = tuple(map(ImageSettings.variable, ImageSettings.model_fields))


def image_settings() -> ImageSettings:
    """Validated once for each state of the environment, since a scan asks for every file."""
    return _validated(*map(os.environ.get, _VARIABLES))


@lru_cache(maxsize=1)
def _validated(*values: str | None) -> ImageSettings:
    return ImageSettings.from_environment()


def unread_notice(count: int) -> str:
    """What to tell the owner of the documents."""
    unread = "1 image went unread" if count == 1 else f"{count} images went unread"
    if image_settings().reads_images:
        return f"{unread}: missing, on the web, closed to some of the page's readers, damaged, or a vector drawing."
    remedy = "install the `ocr` extra" if image_settings().ocr else "switch PROVISO_OCR on"
    return f"{unread}: {remedy} or set a vision model."


def read_image_file(data: bytes) -> Outline:
    _open(data)
    return Outline("", (Block("text", "", pictures=(Picture(data),)),))


def read_images(outline: Outline, resolve: ImageResolver) -> tuple[Outline, int]:
    """The outline with its images' words, and the number of images that went unread."""
    settings = image_settings()
    within(len(set(outline.pictures)), MAX_IMAGES, "images")
    read: dict[Picture, list[str]] = {}
    if outline.pictures and settings.reads_images:
        with _reader(outline, settings) as words_of:
            for picture in dict.fromkeys(outline.pictures):
                if image := _load(picture, resolve):
                    is_icon = max(image.size) <= _ICON_PIXELS or min(image.size) < _LOWEST_TEXT_PIXELS
                    read[picture] = [] if is_icon else words_of(image)
    words = " ".join(text for texts in read.values() for text in texts)
    language = detect_language(outline.text or words) if words else "en"
    label = (_DESCRIPTION_LABELS if settings.vision_model else _LABELS)[language]
    blank = Block("text", "", label=label, read_by="model" if settings.vision_model else "ocr")
    unread = sum(picture not in read for picture in outline.pictures)
    return replace(outline, blocks=tuple(_with_words(outline.blocks, read, blank))), unread


def _reader(outline: Outline, settings: ImageSettings) -> AbstractContextManager[Callable[[Image.Image], list[str]]]:
    if not settings.vision_model:
        return nullcontext(ocr.read_screenshot)
    # Imported late: the providers' libraries take seconds to load.
    from agent.documents.readers.vision import describing

    return describing(settings.as_chat(), detect_language(outline.text))


def _open(data: bytes) -> Image.Image:
    """Its size is checked before any pixel is unpacked."""
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
    except Image.DecompressionBombError:
        raise BadFile(f"it has more than the limit of {MAX_PIXELS:,} pixels") from None
    except Exception:  # Each decoder has errors of its own.
        raise BadFile("it is damaged, or not a PNG or JPEG image") from None
    return image


def _load(picture: Picture, resolve: ImageResolver) -> Image.Image | None:
    """As the document shows it. None if it cannot be had, or nothing of it is shown."""
    data = resolve(picture.reference) if picture.is_linked else picture.data
    try:
        if picture.reference.startswith("data:"):
            data = base64.b64decode(picture.reference.partition(",")[2])
        image = _open(data or b"")
    except (BadFile, ValueError):
        return None
    left, top, right, bottom = (min(max(share, 0), 1) for share in picture.crop)
    if left + right >= 1 or top + bottom >= 1:
        return None
    width, height = image.size
    image = image.crop((left * width, top * height, (1 - right) * width, (1 - bottom) * height))
    if image.mode.startswith("I;16"):
        image = image.point(lambda level: level / 256)
    # What is transparent shows the paper.
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")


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
        kind: BlockKind = "item" if is_in_step else "text"
        placed = replace(blank, kind=kind, page=block.page, slide=block.slide, sheet=block.sheet)
        for picture in block.pictures:
            for at, text in enumerate(read.get(picture, ())):
                label = blank.label if at == 0 or blank.read_by == "model" else ""
                yield replace(placed, text=text, bound=at == 0 and (is_in_step or not is_after_table), label=label)
