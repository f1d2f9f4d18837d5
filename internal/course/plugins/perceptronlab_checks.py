"""Runs a merged notebook for nbgrader, so that each exercise stands or falls alone."""

import contextlib
import os
import signal
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, from_dict
from nbgrader.preprocessors import Execute

VERDICTS = Path(os.environ["PERCEPTRONLAB_VERDICTS"])  # exercise.Check adds a line for each call
STARTED = "perceptronlab: the program started"
KEPT = 100  # outputs at either end of a cell that floods


class RunChecks(Execute):
    """Follows the instructions that merge.go leaves in each code cell.

    nbgrader gives a check its points unless it has an error or wrote to standard error.
    This makes that so for exactly those whose verdict is "Correct".
    """

    def preprocess(self, nb: NotebookNode, resources: dict[str, Any]) -> tuple[NotebookNode, dict[str, Any]]:
        self.declared: list[str] = []  # what a new kernel must run to catch up
        self.solutions = ""  # those among them, squeezed
        self.interrupt_on_timeout = False  # a student's program need not heed an interrupt
        self.raise_on_iopub_timeout = False
        self.shutdown_kernel = "immediate"
        signal.signal(signal.SIGTERM, self.terminate)
        nb, resources = super().preprocess(nb, resources)
        return nb, resources

    def preprocess_cell(
        self, cell: NotebookNode, resources: dict[str, Any], index: int
    ) -> tuple[NotebookNode, dict[str, Any]]:
        how = cell.metadata.pop("perceptronlab", None)
        self.index = index
        if how is None:
            return cell, resources
        if "model" in how:
            cell.outputs = self.check(how.code, how.model)
        elif "student" in how:
            cell.outputs = self.admit(how.code, how.get("stub", ""))
        else:
            self.declare(how.code)
        self.nb.cells[index] = cell
        return cell, resources

    def declare(self, code: str) -> None:
        """Runs the instructor's declarations."""
        if code and self.run(code)[1]:
            self.declared.append(code)

    def admit(self, code: str, stub: str) -> list[NotebookNode]:
        """Runs a student's declarations, or else undoes them and returns what went wrong.

        The kernel keeps whatever compiles, and initialises it again for every cell. So one
        variable whose value panics, exits or never comes would fail all the checks after it.
        """
        self.declare(stub)
        outputs, ended = self.run(f'{code}\n%%\nprintln("{STARTED}")')
        if ended and STARTED in printed(outputs, "stderr"):
            self.declared.append(code)
            return []
        if ended:
            self.restart()
        self.declare(stub.replace('panic("TODO")', 'panic("its cell, above, did not compile or did not run")'))
        return outputs

    def check(self, code: str, model: str) -> list[NotebookNode]:
        """Runs a check, and returns its outputs in the form that nbgrader scores."""
        VERDICTS.write_text("")
        outputs, ended = self.run(code)
        verdicts = VERDICTS.read_text(errors="replace").splitlines()
        if not verdicts and "exercise.Check(" not in code:
            verdicts = [printed(outputs, "stdout")]
        correct = ended and verdicts and all(verdict.startswith("Correct") for verdict in verdicts)
        if correct and all(output.output_type != "error" for output in outputs):
            for output in outputs:
                if output.output_type == "stream":
                    output.name = "stdout"
            return outputs
        self.declare(model)
        self.solutions += squeezed(model)
        return [*outputs, error("No point for this exercise.")]

    def run(self, code: str) -> tuple[list[NotebookNode], bool]:
        """Returns the code's outputs and whether it ended. If not, the kernel is as it was before."""
        cell = node(cell_type="code", source=code, metadata={}, outputs=[])
        # nbclient's own timeout waits for a pause in the output, which may never come.
        watchdog = threading.Timer(self.timeout or threading.TIMEOUT_MAX, self.kill)
        watchdog.start()
        try:
            self.execute_cell(cell, self.index)
            return self.without_solutions(cell.outputs, code), True
        except (CellTimeoutError, DeadKernelError):
            stopped = error(f"This cell was stopped: it took more than {self.timeout} seconds, or too much memory.")
        finally:
            watchdog.cancel()
        self.restart()
        return [*cell.outputs, stopped], False

    def without_solutions(self, outputs: list[NotebookNode], code: str) -> list[NotebookNode]:
        """GoNB quotes the lines around a compile error, and they may be a solution's."""

        def shown(line: str) -> bool:
            return squeezed(line) in squeezed(code) or squeezed(line) not in self.solutions

        for output in outputs:
            if output.output_type == "error":
                lines = "\n".join(output.traceback).splitlines()
                output.evalue, output.traceback = "", list(filter(shown, lines))
        return outputs

    def restart(self) -> None:
        self.kill()
        self._cleanup_kernel()
        self.km = self.create_kernel_manager()
        self.start_new_kernel()
        self.start_new_kernel_client()
        for code in self.declared:
            self.execute_cell(node(cell_type="code", source=code, metadata={}, outputs=[]), self.index)

    def kill(self) -> None:
        """Ends the kernel and the program that it is running."""
        if group := getattr(getattr(self.km, "provisioner", None), "pgid", None):
            with contextlib.suppress(OSError):  # it has ended already
                os.killpg(group, signal.SIGKILL)

    def terminate(self, *_: object) -> None:
        self.kill()
        os._exit(1)

    def output(
        self, outs: list[NotebookNode], msg: dict[str, Any], display_id: str | None, cell_index: int
    ) -> NotebookNode | None:
        del outs[KEPT:-KEPT]
        added: NotebookNode | None = super().output(outs, msg, display_id, cell_index)
        return added


def squeezed(code: str) -> str:
    return "".join(code.split())


def printed(outputs: list[NotebookNode], stream: str) -> str:
    return "".join(output.text for output in outputs if output.get("name") == stream)


def error(message: str) -> NotebookNode:
    return node(output_type="error", ename="", evalue=message, traceback=[message])


def node(**fields: object) -> NotebookNode:
    convert: Callable[[object], NotebookNode] = from_dict
    return convert(fields)
