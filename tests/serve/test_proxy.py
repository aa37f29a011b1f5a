"""The server behind nginx and TLS, set up as the guide to hosting says."""

import re
import socket
import subprocess
from pathlib import Path

import pytest

from support import needs
from support.browsing import go, submit
from support.project import SUM
from support.waiting import eventually

pytestmark = pytest.mark.slow

GUIDE = Path(__file__).parents[2] / "docs" / "hosting.md"
BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def write_configuration(folder, port, upstream_port):
    """Only the guide's addresses and paths are changed. All that nginx writes stays in `folder`."""
    block = re.search(r"```nginx\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1]
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000;": f"127.0.0.1:{upstream_port};",
        "/etc/ssl/contest": str(folder),
    }.items():
        assert theirs in block
        block = block.replace(theirs, ours)
    buffers = "".join(f"{name}_temp_path {folder}/{name};\n" for name in BUFFERS)
    (path := folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; error_log stderr;\n"
        f"events {{}}\nhttp {{\naccess_log off;\n{buffers}{block}}}\n"
    )
    return path


def make_certificate(folder):
    command = [needs.command("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes"]
    command += ["-subj", "/CN=127.0.0.1", "-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def public_url(server, tmp_path):
    """Starts the server, and nginx in front of it."""
    nginx = needs.command("nginx", "/usr/sbin/nginx")
    make_certificate(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as reserved:
        port = reserved.getsockname()[1]
        server.start("--url", url := f"https://127.0.0.1:{port}")
    configuration = write_configuration(tmp_path, port, server.port)
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", configuration]) as proxy:
        try:
            eventually(lambda: proxy.poll() is not None or is_listening(port))
            assert proxy.poll() is None
            yield url
        finally:
            proxy.terminate()


def test_a_contestant_signs_in_and_submits_over_tls(server, public_url, sign_in):
    (ann,) = server.add_people("Ann")
    page = sign_in("ann", ann.password, url=public_url, ignore_https_errors=True)
    go(page, "Two Numbers")
    submit(page, f"# {'long ' * 20_000}\n{SUM}", ["AC 100"])
    assert page.url == f"{public_url}/problems/sum"
    assert [cookie["secure"] for cookie in page.context.cookies()] == [True, True]
