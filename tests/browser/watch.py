"""What no page may do: throw, break the content security policy, or reach for another site."""

from urllib.parse import urlsplit

THIS_COMPUTER = {"127.0.0.1", "localhost", "school.test"}
# Chromium words its own messages differently from one version to the next.
REPORT_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) => {
  const where = `${event.sourceFile || event.documentURI}:${event.lineNumber}`;
  console.debug(`Policy violation: ${event.effectiveDirective} ${event.blockedURI} at ${where}`);
});
"""


def watch(context, problems):
    """Adds a line to `problems` for each one in any of the browser context's pages."""

    def on_console(message):
        if message.text.startswith("Policy violation: "):
            problems.append(message.text)

    def on_request(request):
        asked = urlsplit(request.url)
        if asked.scheme in ("blob", "data"):
            return
        if request.is_navigation_request():
            ours = asked.hostname in THIS_COMPUTER
        else:
            page = urlsplit(request.frame.url)
            ours = asked.netloc == page.netloc or (
                page.scheme == "about" and asked.hostname in THIS_COMPUTER
            )
        if not ours:
            problems.append(f"Request to another site: {request.url}")

    context.add_init_script(REPORT_VIOLATIONS)
    context.on("console", on_console)
    context.on("request", on_request)
    context.on("weberror", lambda web: problems.append(web.error.stack or web.error.message))
