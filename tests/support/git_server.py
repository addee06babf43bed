"""git's smart protocol, which a shallow fetch needs, served by git itself."""

import subprocess
from urllib.parse import urlsplit


def smart_git(directory):
    """A behaviour for `serving`."""

    def behaviour(request):
        url = urlsplit(request.path)
        if not url.path.endswith(("/info/refs", "/git-upload-pack")):
            return False
        variables = {"GIT_PROJECT_ROOT": str(directory), "GIT_HTTP_EXPORT_ALL": "1", "PATH_INFO": url.path}
        variables |= {"REQUEST_METHOD": request.command, "QUERY_STRING": url.query}
        variables["CONTENT_TYPE"] = request.headers["Content-Type"] or ""
        body = request.rfile.read(int(request.headers["Content-Length"] or 0))
        output = subprocess.run(["git", "http-backend"], input=body, env=variables, capture_output=True).stdout
        head, _, content = output.partition(b"\r\n\r\n")
        return request.reply(200, content, dict(line.split(": ") for line in head.decode().splitlines()))

    return behaviour
