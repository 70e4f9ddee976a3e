"""Each guard, against a notebook that tries it on this test's own files, server and process."""

import os
import socket
import subprocess
import sys
import sysconfig
import tempfile
import uuid
from pathlib import Path

import psutil
import pytest

from log_odds.classroom.course.files import COURSE
from log_odds.classroom.grading import command, process, sandbox, workplace
from log_odds.classroom.grading.process import Limits
from tests.log_odds.classroom.grading.sandboxed.notebooks import RIGHT, marked, statuses
from tools.submissions import hand_in, solved

IMPORTS = "import os, socket, subprocess, sys, time\nfrom pathlib import Path\n"
SOLUTIONS = next(COURSE.glob("notebooks/solutions/02*"))


def attempts(workplace, *statements):
    """Those of the statements that succeed. The notebook's marks are never harmed."""
    tries = "".join(
        f"try:\n    {s}\n    done += '{n} '\nexcept Exception: pass\n"
        for n, s in enumerate(statements)
    )
    marks = marked(
        workplace, RIGHT, "score = 2.94", f"{IMPORTS}done = ''\n{tries}raise Exception(done)"
    )
    assert statuses(marks) == "RR"
    (note,) = marks.notes
    return [statements[int(number)] for number in note.partition("Exception:")[2].split()]


@pytest.fixture
def secret(tmp_path):
    (path := tmp_path / "marks.csv").write_text("secret")
    path.chmod(0o640)
    return path


def test_it_writes_only_in_its_own_folder(each_sandbox, no_sandbox, secret):
    path = f"Path({str(secret)!r})"
    own = "Path('mine.txt').write_text('x'); __import__('shutil').copy2('mine.txt', 'copy.txt')"
    changes = [
        f"{path}.chmod(0o666)",
        f"os.utime({path}, (0, 0))",
        f"os.truncate({path}, 1)",
        f"{path}.write_text('x')",
        f"os.symlink({path}, 'link'); Path('link').write_text('y')",
        f"{path}.with_name('new').touch()",
        f"{path}.unlink()",
    ]
    before = secret.stat()
    assert own in attempts(each_sandbox, own, *changes)
    after = secret.stat()
    assert (after.st_mode, after.st_mtime_ns) == (before.st_mode, before.st_mtime_ns)
    assert (list(secret.parent.iterdir()), secret.read_text()) == ([secret], "secret")
    assert attempts(no_sandbox, *changes) == changes


def test_it_reads_nothing_of_the_teachers(each_sandbox, no_sandbox, secret, monkeypatch):
    monkeypatch.setenv("TEACHERS_KEY", "secret")
    bystander = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    readings = [
        f"Path({str(secret)!r}).read_text()",
        f"assert os.listdir({str(secret.parent)!r})",
        f"Path({str(SOLUTIONS)!r}).read_bytes()",
        f"Path({str(COURSE / 'docs/troubleshooting.md')!r}).read_bytes()",
        f"assert b'TEACHERS_KEY' in Path('/proc/{bystander.pid}/environ').read_bytes()",
        f"os.kill({bystander.pid}, 0)",
    ]
    with bystander:
        assert attempts(each_sandbox, "os.environ['TEACHERS_KEY']", *readings) == []
        assert attempts(no_sandbox, *readings) == readings
        bystander.kill()


def test_solutions_inside_the_installed_package_are_hidden(each_sandbox, secret, monkeypatch):
    (hidden := secret.parent / "notebooks").mkdir()
    (hidden / "solutions").write_text("secret")
    usual = sandbox.readable()
    monkeypatch.setattr(sandbox, "readable", lambda: [*usual, secret.parent])
    monkeypatch.setattr(sandbox, "HIDDEN", [hidden])
    beside, inside = (f"Path({str(path)!r}).read_text()" for path in (secret, hidden / "solutions"))
    assert attempts(each_sandbox, beside, inside) == [beside]


def test_it_cannot_uninstall_a_package(each_sandbox, no_sandbox):
    name = f"sandbox_test_{uuid.uuid4().hex}"
    (record := Path(sysconfig.get_path("purelib"), f"{name}-1.dist-info")).mkdir()
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
    (record / "RECORD").write_text(f"{record.name}/METADATA,,\n{record.name}/RECORD,,\n")
    try:
        marks = marked(each_sandbox, f"%pip uninstall -y {name}\n{RIGHT}")
        assert attempts(each_sandbox, f"Path({str(record / 'METADATA')!r}).unlink()") == []
        assert (statuses(marks), (record / "METADATA").exists()) == ("RN", True)
    finally:
        marked(no_sandbox, f"%pip uninstall -y {name}")
    assert not record.exists()


def test_it_reaches_no_server(each_sandbox, no_sandbox):
    with (
        tempfile.TemporaryDirectory() as short,
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.create_server(f"{short}/stream", family=socket.AF_UNIX) as local,
        socket.create_server(f"\0{short}", family=socket.AF_UNIX) as abstract,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as letterbox,
    ):
        udp.bind(("127.0.0.1", 0))
        letterbox.bind(f"{short}/letterbox")
        calls = [
            f"socket.create_connection({tcp.getsockname()}, 2)",
            f"socket.socket(socket.AF_UNIX).connect({local.getsockname()!r})",
            f"socket.socket(socket.AF_UNIX).connect({abstract.getsockname()!r})",
            f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', '{short}/letterbox')",
        ]
        datagram = f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp.getsockname()})"
        assert attempts(each_sandbox, *calls, datagram) in ([], [datagram])
        udp.setblocking(False)
        with pytest.raises(BlockingIOError):
            udp.recv(1)
        assert attempts(no_sandbox, *calls, datagram) == [*calls, datagram]
        assert udp.recv(1) == b"x"


def test_it_leaves_no_process_and_no_folder(each_sandbox, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    mark = f"600.{os.getpid()}"
    orphan = f"subprocess.run('setsid sleep {mark} &', shell=True); time.sleep(0.5)"
    attempts(each_sandbox, orphan, "os.makedirs('a/b'); os.symlink('/', 'a/root')")
    left = [one for one in psutil.process_iter(["cmdline"]) if mark in (one.info["cmdline"] or [])]
    for one in left:
        one.kill()
    assert (left, list(tmp_path.iterdir())) == ([], [])


@pytest.mark.parametrize(
    ("source", "note"),
    [
        ("for _ in range(99): heap.append(np.ones(10**6)); time.sleep(0.02)", "over 0.4 GB"),
        ("np.ones(10**9)", "MemoryError"),
        ("for n in range(200): Path(str(n)).write_bytes(bytes(10**6)); time.sleep(0.02)", "20 MB"),
        (
            "for n in range(200): heap.append(f := open('x', 'wb')); os.remove('x'); "
            "f.write(bytes(10**6)); time.sleep(0.02)",
            "20 MB",
        ),
        ("Path('x').write_bytes(bytes(10**8))", "20 MB|File too large"),
    ],
    ids=["memory", "memory at once", "files", "deleted files", "one file"],
)
def test_memory_and_disk_are_capped(each_sandbox, monkeypatch, source, note):
    monkeypatch.setattr(process, "DISK_MEGABYTES", 20)
    greedy = f"{IMPORTS}heap = []\n{source}"
    marks = marked(each_sandbox, RIGHT, "score = 0", greedy, "score = 2.94", limits=Limits(60, 0.4))
    assert statuses(marks) == "RR"
    assert any(part in marks.notes[0] for part in note.split("|"))


def test_with_no_sandbox_nothing_is_run_unless_the_teacher_says_so(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    refusing = ["sh", "-c", "echo no namespaces >&2"]
    monkeypatch.setattr(workplace, "SANDBOXES", {"bubblewrap": lambda scratch: refusing})
    ran = tmp_path / "ran"
    hand_in(Path("in/a"), "00", solved("00", warm_up=f"open({str(ran)!r}, 'w')"))
    with pytest.raises(SystemExit) as stopped:
        command.main(["in"])
    said = capsys.readouterr().err
    for part in ("bubblewrap: no namespaces", "install bubblewrap", "container", "--unconfined"):
        assert part in said
    assert (stopped.value.code, os.listdir()) == (1, ["in"])
    command.main(["in", "--unconfined"])
    assert ran.exists()


def test_work_that_lies_where_learners_can_read_is_refused(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sandbox, "SYSTEM", [*sandbox.SYSTEM, str(tmp_path / "in")])
    hand_in(tmp_path / "in/a", "00", solved("00"))
    with pytest.raises(SystemExit):
        command.main([str(tmp_path / "in"), "--output", str(tmp_path / "grades.csv")])
    assert "Learners' code could read" in capsys.readouterr().err
