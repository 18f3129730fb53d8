"""What code looks like, in all of the site's languages, and what prose looks like."""

import itertools
import re

_KEYWORD_TEXT = """
    and as assert async auto await bool boolean break byte case catch char class const constexpr continue def default
    defer del delete do double elif else enum except extends extern final finally float fn for from func function global
    go goto if impl implements import in inline instanceof int interface is lambda let long loop match mod mut namespace
    new nonlocal not of operator or package pass private protected pub public raise range return short signed sizeof
    static string struct switch template throw throws trait try type typedef typename typeof unsigned use using var void
    while with yield"""
_KEYWORDS = frozenset(_KEYWORD_TEXT.split())
_STRING = re.compile(r"""\b[frb]?(?=["'])(?:"[^"]*"|(?<=\b[frb])'[^']*')|"[^"]*"|(?<!\w)'[^']*'(?!\w)""")
_COMMENT = re.compile(
    r"\s#\s.*|\s\s#.*|(?<=[;{}),])\s*//\s*[^\W\d]+(?:\s+\w.*|$)|(?<=[;{}])\s*//.*|\s\s//.*|/\*.*?(?:\*/|$)"
)
_MATHS = re.compile(
    r"\$\$?[^$]+\$\$?|\\\(.*?\\\)|\b[OΘΩ]\((?:[^()]|\([^()]*\))*\)|!?\[[^\[\]]*\]\([^()\s]*[/.#][^()\s]*\)"
)
_WORDS = re.compile(r"(?<![\w.'’-])[^\W\d_]+(?:['’-][^\W\d_]+)*(?: +[^\W\d_]+(?:['’-][^\W\d_]+)*)+(?![\w(\[])")
_UNSPACED_SCRIPT = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]{2}|[令设则当即]")  # or "let", "then", "when"

# Never prose or mathematics, wherever it stands.
_CODE = re.compile(
    r"""
      \b(?:print|printf|println!?|print!|puts|putchar|scanf|input|range|map|int|float|len|sorted|require|parseInt
        |enumerate|zip|list|str|make|append|strlen|sizeof|malloc)\((?!s\))[^)]
    | \b[A-Za-z_]\w*\.[A-Za-z_]\w*\([^)] | [)\]]\.\w+\([^)] | \(\)\.\w+\( | \w::<?\w+>?\([^)] | \bvec!\[
    | \bcin\s*>> | \bcout\s*<< | \#\s*(?:include\s*[<"]|define\s) | \busing\s+namespace\b
    | \bpublic\s+(?:static|class)\b | \b(?:def|fn|func|void|int)\s+\w+\( | \bfunction\s+\w+\([^)]*\)\s*\{
    | \blambda\b[\w, ]{0,80}: | \blet\s+mut\b | \b(?:int|long|double|auto|var|const)\s+\w+(?:\[\w*\])*\s*=
    | \bfor\s*\([^()]{0,200}[;:] | \b(?:while|if)\s*\(.{0,200}\)\s*(?:\{|return\b|break;)
    | \bfor\s+\w+(?:,\s*\w+){0,9}\s+in\s+[\w.]+(?:[(\[\]]|:\s*(?:$|\w+\s*[-+*]?[=(])|\s*\{)
    | [\w\]]\s*(?:[-+*/%|^&]=|:=|<<=|>>=) | \)\s*=> | [\w\]](?:\+\+|--)\s*[;)](?<!C\+\+.)
    | [\w\]]\s*=\s*(?:\[\s*\]|\{\s*\}|new\s+\w+|\[[^\[\]]{1,40}\]\s*\*|\w+(?:\.\w+)*\(\)|(?:True|False|None)\b)
    | \b(?:if|elif|while)\s[^:.]{0,80}(?:[=!<>]=|\s[<>%]\s)[^:.]{0,80}:\s*(?:return\b|break\b|continue\b|[\w\[\]]+\s*=)
    """,
    re.VERBOSE,
)
# The same, outside maths. Between backticks some of these are mere names.
_DICTATED = re.compile(
    r"""
      \b(?:if|elif|while)\s(?:[^:.,]{0,80}(?:[=!<>]=|\s[<>]\s|\w[(\[])[^:.,]{0,80}|not\ \w+):(?:\s|$)
    | [\w)\]"'>]\s?\{(?:\s|$) | ;\s*\} | \}\s*else\b | (?:\w\(\)|\)\)|\+\+(?<!C\+\+)|--); | \buse\s+\w+::
    | \b(?:int|long|double|float|char|bool|boolean|string|String|\w+<[\w<>, ]{1,40}>)\s+\*?\w+(?:\[\w*\])*
        (?:\s*,\s*\w+(?:\[\w*\])*)*(?:;|\s*=(?!=))
    | (?<![Ww]e\ )\blet\s+\w+\s*(?::\s*[\w<>&]+\s*)?=(?!=) | \b(?:if|while|switch)\(
    | (?:\breturn\b|(?<![=!<>])=)\s*(?:[^\s;]+(?:\s[-+*/%<>=!&|?:]{1,2}\s[^\s;]+){0,20});
        (?!\ (?:the|so|it|this|that|otherwise|and|but|we|each)\b)
    | \b(?:if|while)\ \([^()]{1,60}[<>=][^()]{1,60}\) | \bwhile\ True: | \bfor\ \((?:const|let|var|auto|int)\b
    | \bfor\ \w+(?:,\ \w+){0,9}\ in\ (?:\w+:|\[) | \bif\ \S+\ (?:not\ )?in\ \w+:
    | \bfrom\s+[\w.]+\s+import\b | \bimport\s+\w+\.[\w.*]+; | \s(?:&&|\|\|)\s
    """,
    re.VERBOSE,
)
_DOUBTFUL = re.compile(r"=|\b(?:return|import)\s+(?!the\b|an?\s)\S|\w[(\[]|\w;")
# Code when it is all of a line or of a backtick span.
_STATEMENT = re.compile(
    r"""
      [A-Za-z_][\w.\[\]+-]*(?:\s*,\s*[\w.\[\]]+)*\s*=(?!=).*(?<![.,])
    | (?:int|long|double|float|char|bool|auto|var|let|const|string|String)\b[\w <>\[\],*]*[=;].*
    | (?:if|elif|else|for|while|try|except|class|with)\b.*[:{]
    | (?:import|package|use)\s+[\w.:*"]+(?:\s+as\s+\w+|(?:,\s*\w+)*);? | from\s+[\w.]+\s+import\b.*
    | return\s+(?!the\b|an?\b).*(?<![.]) | .*\{ | \}.* | .*[)\]+];
    """,
    re.VERBOSE,
)
_LONE_WORD = re.compile(r"[\w.]+\(\);?|break;?|continue;?|pass|return;?|[{}()\[\];]+")
# These two count only where there are hardly any words.
_ACTS = re.compile(
    r"""(?<![=!<>])=(?![=>]) | ;$ | [{(\[]$ | ^[})\]] | (?:\+\+|--)$(?<!C\+\+) | =>
    | ^(?:return|yield|assert|raise|throw|del|global|nonlocal|import|if|elif|else|while|case|defer|var|let|const)\b.""",
    re.VERBOSE,
)
_COMPUTES = re.compile(
    r"""\w[(\[] | && | \|\| | [=!]= | \w::\w | ^[.@]\w | ^\#[\[!a-z] | ^(?:else|do|try|default):?$ | ^[(\[{].*[,\]}],$
    | ^(?:and|or|not|for)\b.*\b(?:in|is)\b | \w\s*(?:<<|>>|//|\*\*|%)\s*[\w(] | \s[-+*/&|?]$""",
    re.VERBOSE,
)


def is_code(line: str) -> bool:
    """Whether a whole line looks like a statement of a program."""
    line = re.split(r"\s(?:#|//)\s", line.strip(), maxsplit=1)[0].strip()
    return bool(_STATEMENT.fullmatch(line) or _LONE_WORD.fullmatch(line))


def holds_code(sentence: str) -> bool:
    return bool(_CODE.search(sentence))


def dictates_code(sentence: str) -> bool:
    # Code can be set as maths too, but there := only defines.
    plain = _MATHS.sub(lambda maths: maths[0].replace(":=", "="), sentence)
    return holds_code(plain) or bool(_DICTATED.search(_MATHS.sub("M", sentence)))


def may_hold_code(sentence: str) -> bool:
    """Whether it has something that is a formula in one text and a statement in another, such as x = y + 1."""
    return bool(_DOUBTFUL.search(_MATHS.sub("M", sentence)))


def is_statement(span: str) -> bool:
    """Of what stands between backticks, where a name or an expression is at home."""
    bare = _bare(span)
    return holds_code(span) or bool(_STATEMENT.fullmatch(span) or (" " in bare and _ACTS.search(bare)))


def is_line_of_code(line: str) -> bool:
    bare = _bare(line)
    if has_words(bare):
        return bool(re.search(r"[)\]];$|\)\s*[{:]$", bare) and re.search(r"\w\(", bare) and is_code(bare))
    if re.match(r"[A-Z][a-z]+(?: [A-Za-z]+)?\*{0,2}:\*{0,2}\s", bare):  # a label, such as "Time: O(n)"
        return bool(_ACTS.search(bare.partition(":")[2].strip()) and re.search(r"\w[(\[]|;$", bare))
    sentence = bare[:1].isupper() and bare.endswith((".", "?", "!", ":")) and " " in bare
    return not sentence and bool(is_code(bare) or _ACTS.search(bare) or _COMPUTES.search(bare))


def has_words(text: str) -> bool:
    """Three words in a row, of which two are no keywords: in a program, even two names seldom touch."""
    runs = (run.split() for run in _WORDS.findall(text))
    return bool(_UNSPACED_SCRIPT.search(text)) or any(len(run) > 2 and _reads_well(run) for run in runs)


def _reads_well(run: list[str]) -> bool:
    plain = [word not in _KEYWORDS for word in run]
    touching = any(first and second for first, second in itertools.pairwise(plain))
    return (touching and run[0] not in ("public", "private", "static", "const")) or (
        run[0].istitle() and sum(plain) > 1
    )


def _bare(line: str) -> str:
    """Without what may hold words in a program, or signs in prose."""
    return _COMMENT.sub("", _MATHS.sub("M", _STRING.sub('""', line))).strip()
