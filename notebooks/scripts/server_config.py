"""Jupyter Server's settings for the lab. They mend three faults of the Deno kernel.

It shows nothing for a syntax error, carries on with Run All after an error, and cannot be stopped
safely. So its cells queue here, and go to it one at a time. Other kernels are left alone.
"""

import asyncio
import json
import os
import re
import subprocess
from collections import defaultdict, deque
from contextlib import suppress
from pathlib import Path

from jupyter_client.jsonutil import json_default
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.websocket import WebSocketClosedError

POLL_SECONDS = 0.02
# How long an interrupt has to strike, before another press of stop sends another.
REPEAT_SECONDS = 0.5
# The cells of a Run All may still be arriving when the first of them fails.
QUIET_SECONDS = 0.25
# All that the kernel says of a cell that it could not parse, or that was stopped.
UNEXPLAINED = "Execution failed"
INTERRUPTED = "Your variables are kept, but this cell may have set only some of its own."

LEADING_COMMENTS = re.compile(r"(\s|//.*\n|/\*[\s\S]*?\*/)*")
OBJECT_START = re.compile(r"""\{\s*(\.\.\.|([\w$]+|".*?"|'.*?'|\[.*?\])\s*[:,}])""")


def stoppable(code):
    """Puts a cell in the care of stoppable.ts. Comments stay first, as they may hold pragmas."""
    start = LEADING_COMMENTS.match(code).end()
    comments, body = code[:start], code[start:]
    # The kernel reads {a: 1} as an object only where nothing comes before it.
    if OBJECT_START.match(body) and body.rstrip().endswith("}"):
        body = f"({body})"
    return f"{comments}await globalThis.beginStoppableCell?.(); {body}"


def find_syntax_error(deno, code, folder):
    """Deno's message and the lines that point to the place. The code is compiled, but never run."""
    report = subprocess.run(
        [deno, "run", "--cached-only", "--no-lock", "--ext=ts", "-"],
        input=f'import "data:text/javascript,Deno.exit()";\n{code}',
        capture_output=True,
        cwd=folder,
        encoding="utf-8",
        env={**os.environ, "NO_COLOR": "1"},
    ).stderr
    found = re.search(r"SyntaxError: (.*)[\s\S]*?\$deno\$stdin\.\w+:(\d+):(\d+)", report)
    if not found:
        return None, []
    line, column = int(found[2]) - 1, int(found[3])
    text = (code + "\n").split("\n")[line - 1]
    place = f"at line {line}, column {column} of this cell:"
    return found[1], [place, text, re.sub(r"\S", " ", text[: column - 1]) + "^"]


def error_of(name, message, place=()):
    return {"ename": name, "evalue": message, "traceback": [f"{name}: {message}", *place]}


class CellQueue:
    """The cells that wait for one kernel process. It outlives the pages that sent them."""

    def __init__(self, kernel):
        self.kernel = kernel
        self.process = kernel.provisioner.process
        self.session = kernel.session.clone()
        self.flags = {
            name: Path(f"{kernel.connection_file}.{self.process.pid}.{name}").absolute()
            for name in ("stop", "stretch", "claimed")
        }
        self.waiting = deque()
        self.task = None
        self.is_installed = False
        self.is_stopping = False
        self.is_pressed = False

    def is_current(self):
        """False once the kernel has been restarted or shut down."""
        return self.kernel.has_kernel and self.kernel.provisioner.process is self.process

    def is_running(self):
        return self.task is not None and not self.task.done()

    def add(self, page, request):
        self.waiting.append((page, request))
        if not self.is_running():
            self.task = asyncio.ensure_future(self.run_all())

    def stop(self):
        if self.is_running():
            self.is_stopping = self.is_pressed = True
            self.flags["stop"].touch()

    async def run_all(self):
        shell = self.kernel.connect_shell()
        try:
            if not self.is_installed:
                await self.install(shell)
            while self.waiting:
                await self.run_next(shell)
        except ProcessLookupError:
            for flag in self.flags.values():
                flag.unlink(missing_ok=True)
        finally:
            shell.close(linger=0)
            self.is_stopping = False
            self.flags["stop"].unlink(missing_ok=True)

    async def install(self, shell):
        module = json.dumps(self.kernel.kernel_spec.metadata["stoppable"])
        code = f"(await import({module})).install({json.dumps(self.flags, default=str)});"
        request = self.session.msg("execute_request", {"code": code, "silent": True})
        outcome = (await self.execute(shell, request))["content"]
        if outcome["status"] != "ok":
            self.kernel.log.error("The stop button cannot end cells: %s", outcome["evalue"])
        self.is_installed = True

    async def run_next(self, shell):
        if self.is_stopping:
            return await self.abort_waiting()
        page, request = self.waiting.popleft()
        code = request["content"]["code"]
        request["content"]["code"] = stoppable(code)
        reply = await self.execute(shell, request)
        outcome = reply["content"]
        has_failed = outcome["status"] == "error"
        if has_failed and (error := await self.error_left_out(outcome, code)):
            outcome.update(error)
            page.send("iopub", self.session.msg("error", error, request))
        if self.is_stopping or has_failed and request["content"].get("stop_on_error", True):
            await self.abort_waiting()
        page.send("shell", reply)

    async def error_left_out(self, outcome, code):
        """What the kernel should have shown, beyond what it has."""
        is_unexplained = outcome["evalue"] == UNEXPLAINED and not outcome["traceback"]
        if is_unexplained and self.is_stopping:
            return error_of("Interrupted", INTERRUPTED)
        is_unplaced = outcome["ename"] == "SyntaxError" and len(outcome["traceback"]) == 1
        if not (is_unexplained or is_unplaced):
            return None
        deno, folder = self.kernel.kernel_spec.argv[0], self.kernel.parent.root_dir
        loop = asyncio.get_running_loop()
        message, place = await loop.run_in_executor(None, find_syntax_error, deno, code, folder)
        if is_unplaced:
            return place and {"ename": "SyntaxError", "evalue": outcome["evalue"], "traceback": place}
        if message:
            return error_of("SyntaxError", message, place)
        return error_of("Error", "The kernel could not run this cell, and gave no reason.")

    async def execute(self, shell, request):
        reply = asyncio.get_running_loop().create_future()
        shell.on_recv(reply.set_result)
        self.session.send(shell, request)
        while not reply.done():
            if not self.is_current():
                raise ProcessLookupError
            if self.is_stopping and self.claim_stretch():
                await self.kernel.interrupt_kernel()
                await asyncio.wait([reply], timeout=REPEAT_SECONDS)
                self.is_pressed = False
            await asyncio.wait([reply], timeout=POLL_SECONDS)
        self.flags["stop"].unlink(missing_ok=True)
        return self.session.deserialize(self.session.feed_identities(reply.result())[1])

    def claim_stretch(self):
        """Whether the kernel is at work on a cell, and will stay there to be interrupted."""
        with suppress(OSError):
            self.flags["stretch"].rename(self.flags["claimed"])
            return True
        return self.is_pressed and self.flags["claimed"].exists()

    async def abort_waiting(self):
        count = None
        while count != len(self.waiting):
            count = len(self.waiting)
            await asyncio.sleep(QUIET_SECONDS)
        while self.waiting:
            page, request = self.waiting.popleft()
            page.send("shell", self.session.msg("execute_reply", {"status": "aborted"}, request))
            page.send("iopub", self.session.msg("status", {"execution_state": "idle"}, request))


class Page:
    """A browser page. What it misses while its connection is down is kept until it is back."""

    def __init__(self):
        self.connection = None
        self.unsent = deque()

    def send(self, channel, message):
        self.unsent.append(json.dumps({**message, "channel": channel}, default=json_default))
        self.flush()

    def flush(self):
        with suppress(WebSocketClosedError):
            while self.unsent:
                self.connection.write_message(self.unsent[0])
                self.unsent.popleft()


pages = defaultdict(Page)


def queue_of(kernel):
    """None for any kernel but the lab's own."""
    if not kernel.has_kernel or "stoppable" not in kernel.kernel_spec.metadata:
        return None
    if not (hasattr(kernel, "cell_queue") and kernel.cell_queue.is_current()):
        kernel.cell_queue = CellQueue(kernel)
    return kernel.cell_queue


class Connection(ZMQChannelsWebsocketConnection):
    def connect(self):
        self.page = pages[self.kernel_id, self.session.session]
        self.page.connection = self
        self.page.flush()
        return super().connect()

    def handle_incoming_message(self, incoming_msg):
        queue = queue_of(self.kernel_manager)
        message = json.loads(incoming_msg) if queue and isinstance(incoming_msg, str) else None
        if message and message["header"]["msg_type"] == "execute_request":
            queue.add(self.page, message)
        else:
            super().handle_incoming_message(incoming_msg)


class Kernels(AsyncMappingKernelManager):
    async def interrupt_kernel(self, kernel_id):
        kernel = self.get_kernel(kernel_id)
        if queue := queue_of(kernel):
            queue.stop()
        else:
            await kernel.interrupt_kernel()


c = get_config()
c.ServerApp.kernel_manager_class = Kernels
c.ServerApp.kernel_websocket_connection_class = Connection
# Plain JSON, where the default protocol packs each message into bytes.
c.BaseKernelWebsocketConnection.kernel_ws_protocol = ""
