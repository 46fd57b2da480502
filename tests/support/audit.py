"""An audit record as `proviso audit show` prints it, but without a record of the reading."""

from agent.audit.records import load_records
from agent.stores.audit import chain
from agent.stores.audit.search import Auditor, AuditorView


def read_record(connection, trace_id):
    view = AuditorView(connection, Auditor.operator())
    (record,) = load_records(view, list(view.summaries([chain.by_trace_id(connection, trace_id).sequence])))
    return record.as_json()
