"""JupyterHub for a class on one Linux server. docs/hub.md is the manual.

Copy this file to a folder that only root can read, and put roster.txt beside it.
"""

import re
import sys
from pathlib import Path

from bs4 import UnicodeDammit
from jupyterhub.auth import PAMAuthenticator
from traitlets import Bunch, validate

c = get_config()  # type: ignore[name-defined]  # noqa: F821

HERE = Path(__file__).absolute().parent
STATE = HERE / "state"
CERTIFICATE = HERE / "fullchain.pem"
KEY = HERE / "privkey.pem"

# The spawner runs this as the learner; a pre_spawn_hook would write in their home as root.
# The server starts whatever becomes of the update, so that nobody is locked out of their work.
START = """\
umask 077
timeout 60 log-odds ~/log-odds --no-solutions --no-launch 2>&1 | tee ~/log-odds-update.txt
exec jupyterhub-singleuser "$@"
"""


class AccountAuthenticator(PAMAuthenticator):
    """The hub lower-cases log-ins and its other lists of names, but not `blocked_users`."""

    @validate("blocked_users")
    def _block_whatever_the_case(self, proposal: Bunch) -> set[str]:
        return {self.normalize_username(name) for name in proposal.value}


def read_roster(path: Path) -> set[str]:
    """The account names in `path`, in lower case, which is how the hub compares them."""
    try:
        saved = path.read_bytes()
    except OSError as error:
        sys.exit(f"Cannot read the roster {path}: {error.strerror}. List one account a line in it.")
    text = UnicodeDammit(saved, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    names = set()
    for number, line in enumerate(text.splitlines(), start=1):
        if not (name := line.partition("#")[0].strip().lower()):
            continue
        if name == "root" or not re.fullmatch(r"\w[\w.@-]*", name):
            sys.exit(f"Line {number} of the roster {path} is not a learner's account: {line!r}")
        names.add(name)
    if not names:
        sys.exit(f"The roster {path} names nobody. List one account a line in it.")
    return names


roster = read_roster(HERE / "roster.txt")
c.JupyterHub.authenticator_class = AccountAuthenticator
c.Authenticator.allowed_users = roster
c.Authenticator.allow_all = False
# By default, everybody who was ever on the roster stays allowed.
c.Authenticator.allow_existing_users = False
# The allow-list is checked only at log-in. Forgetting the others ends their cookies and tokens.
c.Authenticator.username_pattern = f"({'|'.join(map(re.escape, sorted(roster)))})$"
c.Authenticator.delete_invalid_users = True

# Passwords must not cross a network in the clear, so without a certificate the hub stays local.
if CERTIFICATE.exists() and KEY.exists():
    c.JupyterHub.bind_url = "https://:443"
    c.JupyterHub.ssl_cert = str(CERTIFICATE)
    c.JupyterHub.ssl_key = str(KEY)
elif CERTIFICATE.exists() or KEY.exists():
    sys.exit(f"HTTPS needs both {CERTIFICATE} and {KEY}, and one is missing.")
else:
    c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# By default these land wherever the hub was started, and any account can read the database.
STATE.mkdir(mode=0o700, exist_ok=True)
c.JupyterHub.db_url = f"sqlite:///{STATE / 'jupyterhub.sqlite'}"
c.JupyterHub.cookie_secret_file = str(STATE / "cookie_secret")
c.ConfigurableHTTPProxy.pid_file = str(STATE / "proxy.pid")

c.Spawner.cmd = ["/bin/sh", "-c", START, "start"]
c.Spawner.environment = {"PATH": f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin"}
c.Spawner.default_url = "/lab/tree/log-odds/notebooks/00_start_here.ipynb"
c.Spawner.http_timeout = 180  # A whole class logs in at once.
c.Spawner.args = [
    # Learners leave kernels behind, often in open tabs. Ninety minutes outlasts a lunch break.
    "--MappingKernelManager.cull_idle_timeout=5400",
    "--MappingKernelManager.cull_connected=True",
    # A server that stops overnight has the corrections in the morning.
    "--ServerApp.shutdown_no_activity_timeout=3600",
    # Otherwise any account on the machine can listen to a kernel's code and output.
    "--MappingKernelManager.transport_encryption=auto",
]
