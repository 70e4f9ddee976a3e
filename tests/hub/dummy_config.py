"""The shipped configuration, less what needs root or accounts. Any password gets in."""

import json
from pathlib import Path

c = get_config()  # noqa: F821
here = Path(__file__).parent
load_subconfig(str(here / "jupyterhub_config.py"))  # noqa: F821

c.JupyterHub.authenticator_class = "dummy"

c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = str(here / "homes/{username}")
c.Spawner.args = [*c.Spawner.args, "--allow-root"]  # Servers run as whoever runs the tests.

public, hub, proxy = json.loads((here / "ports.json").read_text())
scheme = c.JupyterHub.bind_url.partition(":")[0]
c.JupyterHub.bind_url = f"{scheme}://127.0.0.1:{public}"
c.JupyterHub.hub_bind_url = f"http://127.0.0.1:{hub}"
c.ConfigurableHTTPProxy.api_url = f"http://127.0.0.1:{proxy}"
