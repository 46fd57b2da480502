"""A fleet policy whose files are written as text, so that tests can break, move and edit them."""

from tests.support.folders import ACCESS

CARS, COVER, EXCEPTION_FILE = "docs/cars.md", "docs/insurance.md", "facts/exceptions.yaml"
MAY_DRIVE, MAY_PARK = "May I drive a company car?", "May I park in the yard?"
DRIVING, BARRED = "Employees may drive a company car.", "The motor policy gives no cover to interns."

_FILES = {
    "access.yaml": ACCESS,
    "people.csv": """email,roles,groups,language
ann@example.org,role.employee,,en
ivo@example.org,role.intern,,en
bea@example.org,role.intern,board,en
""",
    CARS: f"# Fleet policy\n\n## Driving\n\n{DRIVING}\n\n## Fuel\n\nHand in fuel receipts within 30 days.\n",
    COVER: f"# Insurance terms\n\n## Cover\n\n{BARRED}\n",
    "docs/yard.md": "# Yard\n\nEmployees may park in the yard.\n",
    "docs/board/bonus.md": "# Bonus pool\n\nThe bonus pool is 84000 euros.\n",
    "facts/cars.yaml": f"""entities:
  - {{key: role.employee, type: Role, name: Employee}}
  - {{key: role.intern, type: Role, name: Intern}}
  - {{key: act.car, type: Action, name: Drive a company car}}
  - {{key: act.park, type: Action, name: Park in the yard}}
  - {{key: rule.car, type: Rule, name: Company cars, effect: permit, source: {CARS}, quote: {DRIVING}}}
  - {{key: rule.yard, type: Rule, name: Parking, effect: permit, source: docs/yard.md}}
relations:
  - {{from: role.intern, type: INHERITS, to: role.employee, source: {CARS}}}
  - {{from: rule.car, type: GOVERNS, to: act.car, source: {CARS}}}
  - {{from: rule.car, type: APPLIES_TO, to: role.employee, source: {CARS}}}
  - {{from: rule.yard, type: GOVERNS, to: act.park, source: docs/yard.md}}
  - {{from: rule.yard, type: APPLIES_TO, to: role.employee, source: docs/yard.md}}
""",
    EXCEPTION_FILE: f"""entities:
  - {{key: exc.intern, type: Exception, name: Not for interns, effect: forbid, source: {COVER}, quote: {BARRED}}}
relations:
  - {{from: exc.intern, type: OVERRIDES, to: rule.car, source: {COVER}}}
  - {{from: exc.intern, type: APPLIES_TO, to: role.intern, source: {COVER}}}
""",
}


class Fleet(dict):
    """Employees may drive and park, but interns may not drive. Each method gives a changed copy."""

    def __init__(self, files=_FILES):
        super().__init__(files)

    def put(self, path, text):
        return Fleet({**self, path: text})

    def edit(self, path, old, new):
        assert old in self[path]
        return self.put(path, self[path].replace(old, new))

    def without(self, *paths):
        return Fleet({path: text for path, text in self.items() if path not in paths})

    def move(self, old, new):
        """A file or a folder."""
        return Fleet({new + path.removeprefix(old) if path.startswith(old) else path: t for path, t in self.items()})

    def write(self, root):
        for name, content in self.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(content)
        return root


def result(site, person, question=MAY_DRIVE):
    answer = site.ask(question, person)
    return answer.verdict or answer.reason


def results(site):
    """May the employee drive, may the intern, and may the intern park?"""
    return result(site, "ann"), result(site, "ivo"), result(site, "ivo", MAY_PARK)
