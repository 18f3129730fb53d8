"""Find the problem that a user means, where the site knows none by that very name."""

import difflib
import re

from terminal.exits import Mistake
from terminal.site import Refused, Site

MOST_PAGES = 10  # of 200 problems


def slug_for(site: Site, name: str) -> str:
    """Letter case and separators may differ. Anything less alike is only suggested, as a wrong try can cost points."""
    dashed = re.sub(r"[\W_]+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", name).strip("-").lower()
    for slug in dict.fromkeys([name, dashed]):
        if _exists(site, slug):
            return slug
    titles = _titles(site)
    if len(same := [slug for slug in titles if _folded(slug) == _folded(name)]) == 1:
        return same[0]
    near = "".join(f"\n  --problem {slug}  ({titles[slug]})" for slug in near_matches(name, titles))
    advice = f"Did you mean one of these?{near}" if near else "Give its slug or its page's address with --problem."
    raise Mistake(f"{site.url} shows you no problem named {name}. {advice}")


def near_matches(name: str, titles: dict[str, str]) -> list[str]:
    def likeness(slug: str) -> float:
        return max(
            0.8 if len(wanted) > 3 and wanted in known else difflib.SequenceMatcher(None, wanted, known).ratio()
            for known in (_folded(slug), _folded(titles[slug]))
        )

    wanted = _folded(name)
    scores = {slug: likeness(slug) for slug in titles}
    return sorted((slug for slug in scores if scores[slug] >= 0.65), key=lambda slug: -scores[slug])[:5]


def _folded(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def _exists(site: Site, slug: str) -> bool:
    try:
        return bool(re.fullmatch(r"[-\w]+", slug, re.ASCII) and site.get(f"problems/{slug}/"))
    except Refused:
        return False


def _titles(site: Site) -> dict[str, str]:
    titles: dict[str, str] = {}
    for number in range(1, MOST_PAGES + 1):
        page = site.get("problems/", page=number, page_size=200)
        titles |= {problem["slug"]: problem["title"] for problem in page["results"]}
        if not page["next"]:
            break
    return titles
