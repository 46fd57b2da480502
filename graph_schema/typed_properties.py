"""Reads and checks the values, bounds and units of the `service-desk` pack."""

import re
from collections.abc import Mapping
from itertools import pairwise

from graph_schema import service_desk as desk
from graph_schema.facts import Value
from graph_schema.figures import read_figure
from graph_schema.ontology import Ontology

# ISO 4217. A mere pattern would take "day" and "pcs" for currencies.
_CURRENCIES = """
    AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF CLP
    CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD HNL HTG HUF IDR
    ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD MMK MNT
    MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF SAR SBD
    SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX USD UYU UZS VED VES
    VND VUV WST XAF XCD XCG XOF XPF YER ZAR ZMW ZWG"""
_UNITS = {unit.casefold(): unit for unit in (*desk.UNITS, *_CURRENCIES.split())}


def read_unit(written: object) -> str | None:
    return _UNITS.get(str(written).strip().casefold())


def column_name(written: str) -> str:
    """As a CSV file's header is read."""
    return re.sub("[ -]", "_", written.strip().casefold())


def with_plain_values(record: Mapping[str, object], kind: str, ontology: Ontology) -> dict[str, object]:
    """The record with its figures as numbers, and its unit and column in one spelling. Raises ValueError."""
    typed, plain = desk.typed_properties(kind, ontology), dict(record)
    for (field, raw), (following, its_value) in pairwise([*record.items(), ("", "")]):
        if (name := field.casefold()) not in typed or not isinstance(raw, str) or not raw:
            continue
        if name in desk.FIGURES:
            # Between braces, YAML reads `at_most: 5,000` as 5 and a field `000`.
            if its_value is None and following[:1].isdigit():
                raise ValueError(f"{name} is cut off at the comma in {raw},{following}; write it without one")
            try:
                plain[field] = read_figure(raw)
            except ValueError as error:
                raise ValueError(f"{name} {error}") from None
        elif name == "unit":
            if not (unit := read_unit(raw)):
                raise ValueError(f"unit must be a currency code such as EUR, or {', '.join(desk.UNITS)}, not {raw!r}")
            plain[field] = unit
        elif name == "profile":
            plain[field] = column_name(raw)
    return plain


def check_values(properties: Mapping[str, Value], kind: str, ontology: Ontology) -> None:
    """Raises ValueError if they do not go together."""
    typed = desk.typed_properties(kind, ontology)
    if kind in desk.RULE_CLASSES:
        effect, value = properties["effect"], properties.get("value")
        if effect == "set" and (isinstance(value, bool) or not isinstance(value, int | float)):
            raise ValueError("the effect `set` needs a number as `value`")
        if effect != "set" and value is not None and "value" in typed:
            raise ValueError(f"only the effect `set` has a `value`; a limit on `{effect}` is a Condition with a bound")
    lower, upper = ([name for name in side if name in properties and name in typed] for side in desk.BOUNDS_BY_SIDE)
    for given in (lower, upper):
        if len(given) > 1:
            raise ValueError(f"it has both {' and '.join(given)}; keep one")
    if lower and upper:
        low, high = float(properties[lower[0]]), float(properties[upper[0]])
        if low > high or (low == high and (lower, upper) != (["at_least"], ["at_most"])):
            raise ValueError(f"no number meets both {lower[0]} and {upper[0]}")
