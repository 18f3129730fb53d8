"""Whole programs made from a few lines. The guard only reads them: none is ever run."""

from aiassist.guard import scan

MAINS = {
    "c": "int main(void) {{ {} }}",
    "cpp": "int main() {{ {} }}",
    "java": "class Main {{ public static void main(String[] args) throws Exception {{ {} }} }}",
    "go": "func main() {{ {} }}",
    "rust": "fn main() {{ {} }}",
}
LANGUAGES = ["python", "pypy", "javascript", *MAINS]


def program(language, text):
    """The last line of the text becomes the body of the main function."""
    head, line_end, body = text.rpartition("\n")
    package = "package main; " if language == "go" else ""
    return package + head + line_end + MAINS.get(language, "{}").format(body)


def cases(texts_by_language):
    return [(language, text) for language, texts in texts_by_language.items() for text in texts]


def rules_in(language, source):
    return [finding.rule for finding in scan(language, source).findings]
