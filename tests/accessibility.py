"""Hold a page, as it stands in the browser, to every rule that axe runs by default."""

from axe_playwright_python.base import AXE_SCRIPT

THEMES = "light", "dark"
GRAVE = "serious", "critical"

# The site and the admin both take their theme from this attribute. A colour in mid-transition belongs to neither theme.
# No default rule needs style sheets preloaded, and axe would copy them inline, against the page's policy.
AUDIT = """async (themes) => {
  const root = document.documentElement, before = root.dataset.theme, found = [];
  for (const theme of themes) {
    root.dataset.theme = theme;
    for (const change of document.getAnimations()) if (change instanceof CSSTransition) change.finish();
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: { assets: ["media"] } });
    found.push(...violations.map((violation) => ({ ...violation, theme })));
  }
  if (before === undefined) delete root.dataset.theme;
  else root.dataset.theme = before;
  return found;
}"""


def violations(page):
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(AXE_SCRIPT)  # not a script tag, which the page's policy would refuse
    return page.evaluate(AUDIT, THEMES)


def describe(violation):
    elements = (
        f"  {node['html'][:200]}\n    {' '.join(node['failureSummary'].split())}" for node in violation["nodes"]
    )
    return "\n".join(["{id} ({impact}, {theme} theme): {help}".format_map(violation), *elements])


def expect_accessible(page):
    """Fail on any serious or critical violation, in the light theme or the dark."""
    page.wait_for_load_state()
    grave = [describe(violation) for violation in violations(page) if violation["impact"] in GRAVE]
    assert not grave, "\n".join([f"axe on {page.url}", *grave])
