"""Links, pictures, footnotes, macros and HTML in prose. Code and formulas pass through as they are."""

import posixpath
import re
from urllib.parse import quote

from aiassist.knowledge.importing.sites import Site

TARGET = r"""\( \ *+ <? (?P<{}> (?: [^()\s<>] | \([^()\s]*+\) )*+ ) >? (?: \ +"[^"\n]*+" )? \ * \)"""
PIECE = re.compile(
    rf"""
      (?P<code> (?<!`) `++ [^`\n]++ `+ )
    | (?P<formula> \$\$ (?: [^$] | \$(?!\$) )++ \$\$ )
    | (?P<maths> \\\$ | \$ [^$\n]++ \$ )
    | !\[ (?P<alt> [^][\n]*+ ) \] {TARGET.format("picture")} (?: \{{ [^{{}}\n]*+ \}} )?
    | \] {TARGET.format("link")}
    | (?P<label> ^\ *\[ [^][^\n]++ \]:\ + ) (?P<defined> \S+ )
    | \[\^ (?P<footnote> [^][\s]++ ) \] :?
    | <img\s (?P<image> [^<>]*+ ) >
    | <a\s [^<>]*? href=" (?P<href> [^"<>]++ ) " [^<>]*+ >
    | <script\ type="math/tex"> (?P<tex> [^<]*+ ) </script>
    | (?P<dropped> ^\ * (?=<img\s) | <!-- (?: (?!<!--|-->) [\s\S] )*+ -->
        | \{{% [^%\n]*+ %\}} | <a\s [^<>]*+ > \s*+ </a> )
    | (?P<wrapper> </? (?: p | div | center | figure | figcaption ) (?: \s [^<>]*+ )? > \ *+ )
    """,
    re.VERBOSE | re.MULTILINE,
)


def convert_inline(site: Site, file: str, prose: str) -> str:
    def address(target: str) -> str:
        if re.match(r"[a-zA-Z][\w+.-]*:|//", target):
            return target
        path, mark, fragment = target.partition("#")
        page = posixpath.normpath(posixpath.join("/", posixpath.dirname(file), path)) if path else file
        return quote(site.url_of(page.lstrip("/")) + mark + fragment, safe=":/#%?=&")

    def picture(target: str, words: str) -> str:
        # The site loads no picture from elsewhere, so that reading a page tells nobody of it.
        label = ("图" if site.language == "zh" else "Figure") + (f": {words}" if words.strip() else "")
        return f"[{label}]({address(target)})"

    def converted(found: re.Match[str]) -> str:
        match found.lastgroup:
            case "formula":
                return "\n".join(filter(str.strip, found[0].split("\n")))  # an empty line would end it
            case "picture":
                return picture(found["picture"], found["alt"])
            case "image":
                attributes = dict(re.findall(r"""\b(src|alt)=["']([^"']*)""", found["image"]))
                return picture(attributes.get("src", ""), attributes.get("alt", ""))
            case "link":
                return f"]({address(found['link'])})"
            case "defined":
                return found["label"] + address(found["defined"])
            case "href":
                return f'<a href="{address(found["href"])}">'
            case "footnote":
                return f"<sup>({found['footnote']})</sup>"
            case "tex":
                return f"${found['tex']}$"
            case "dropped" | "wrapper":  # Markdown inside a block of HTML would not be rendered
                return ""
        return found[0]

    return PIECE.sub(converted, prose)
