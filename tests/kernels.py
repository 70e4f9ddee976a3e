"""Run code in a kernel that is already going."""

from nbformat.v4 import output_from_msg

OUTPUTS = ("stream", "display_data", "execute_result")


class CellError(Exception):
    pass


def run_cell(kernel, source):
    """The cell's number and its outputs."""
    outputs = []

    def keep(message):
        if message["msg_type"] in OUTPUTS:
            outputs.append(output_from_msg(message))

    reply = kernel.execute_interactive(source, output_hook=keep, timeout=300)["content"]
    if reply["status"] != "ok":
        error = CellError(f"{reply.get('ename')}: {reply.get('evalue')}")
        error.add_note(source)
        raise error
    return reply["execution_count"], outputs
