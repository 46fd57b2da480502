"""inventory.csv: which application uses which version of a product, and whose it is."""

from collections.abc import Sequence

from pydantic import BaseModel

from agent.documents.csv_files import Row, read_csv
from agent.documents.listing import INVENTORY_FILE
from agent.documents.report import BadFile, IngestReport
from agent.language.words import words
from agent.vulnerabilities.products import product_key

COLUMNS = ("application", "criticality", "team", "product", "version")
_MAX_CELL = 200


class Use(BaseModel):
    application: str
    criticality: str
    team: str
    product: str
    version: str


def read_inventory(text: str, previous: Sequence[Use], report: IngestReport) -> list[Use]:
    """A bad row keeps what it may have been in `previous`, since a missing row reads as "not affected"."""
    rows = read_csv(text, COLUMNS)
    if not rows:
        raise BadFile("it has no rows; to drop the inventory, delete the file")
    uses: dict[int, Use] = {}
    damaged: set[str] = set()
    for row in rows:
        try:
            uses[row.line] = _read_row(row)
        except ValueError as error:
            damaged.add(name := row.cells.get("application", "").casefold())
            stays = any(name in ("", use.application.casefold()) for use in previous)
            report.error(INVENTORY_FILE, f"{error}" + " (earlier rows stay)" * stays, f"line {row.line}")
    listed = {(use.application.casefold(), use.product) for use in uses.values()}
    retained = [
        use
        for use in previous
        if damaged & {"", use.application.casefold()} and (use.application.casefold(), use.product) not in listed
    ]
    return _harmonised([*uses.items(), *((None, use) for use in retained)], report)


def _read_row(row: Row) -> Use:
    if row.fault:
        raise ValueError(row.fault)
    cells = {column: row.cells.get(column, "") for column in COLUMNS}
    for column, cell in cells.items():
        if not cell and column in ("application", "product"):
            raise ValueError(f"`{column}` is empty")
        if len(cell) > _MAX_CELL:
            raise ValueError(f"`{column}` is longer than {_MAX_CELL} characters")
    return Use(**cells | {"product": product_key(cells["product"])})


def _harmonised(uses: Sequence[tuple[int | None, Use]], report: IngestReport) -> list[Use]:
    """One spelling for each name, and one criticality for each application. A retained row has no line."""
    spellings: dict[tuple[str, str], str] = {}
    criticalities: dict[str, str] = {}
    for line, use in uses:
        use.application = spellings.setdefault(("application", use.application.casefold()), use.application)
        use.team = spellings.setdefault(("team", use.team.casefold()), use.team)
        if use.criticality:
            own = spellings.setdefault(("criticality", "".join(words(use.criticality))), use.criticality)
            if (first := criticalities.setdefault(use.application, own)) != own and line:
                reason = f"{use.application} is {own} here but {first} above, which counts; keep one"
                report.error(INVENTORY_FILE, reason, f"line {line}")
    return [use.model_copy(update={"criticality": criticalities.get(use.application, "")}) for _, use in uses]
