import io

import pytest
from django.core.management import CommandError, call_command

from aiassist.knowledge.importing.folder import MAX_FILE_BYTES, CopyError
from aiassist.knowledge.importing.reading import read_copy
from aiassist.models import Document
from problems.statements import render_statement

MKDOCS = """site_url: https://oi-wiki.org
nav:
  - 简介:
    - 首页: index.md
  - 数据结构:
    - 并查集: ds/dsu.md
    - 某种树: ds/odd.md
slugify: !!python/name:some.function
"""
PAGE = """author: first, second

![](images/a.svg) 见 [别处](./odd.md#用法)，$a[i](j)$ 与 `b[i](j)`[^1]

???+ note "实现"
    === "C++"
        ```cpp
        --8<-- "docs/ds/a.cpp:core"
        ```

$$
x

y
$$
"""
CONVERTED = """[图](https://oi-wiki.org/ds/images/a.svg) 见 [别处](https://oi-wiki.org/ds/odd/#%E7%94%A8%E6%B3%95)，\
$a[i](j)$ 与 `b[i](j)`<sup>(1)</sup>


> **实现**
>
>
> **C++**
>
> ```cpp
> int find();
> ```

$$
x
y
$$"""


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return root


@pytest.fixture
def wiki(tmp_path):
    code = "int a;\n// --8<-- [start:core]\nint find();\n// --8<-- [end:core]\n"
    pages = {"index.md": "Hello", "ds/dsu.md": PAGE, "ds/odd.md": "内容", "ds/a.cpp": code}
    return write(tmp_path / "wiki", {"mkdocs.yml": MKDOCS} | {f"docs/{name}": it for name, it in pages.items()})


def run(*arguments):
    call_command("import_knowledge", *arguments, stdout=(said := io.StringIO()), stderr=said)
    return said.getvalue()


@pytest.mark.parametrize("saved", [PAGE, "\ufeff" + PAGE.replace("\n", "\r\n"), "\n" + PAGE.replace("    ", "\t")])
def test_a_page_of_oi_wiki_is_converted_and_keeps_its_credit(wiki, saved):
    documents = read_copy(write(wiki, {"docs/ds/dsu.md": saved}) / "docs").documents
    page = documents["ds/dsu"]
    assert (page.title, page.category, page.topics, page.body) == ("并查集", "数据结构", ["union find"], CONVERTED)
    assert (page.source_url, page.credit) == ("https://oi-wiki.org/ds/dsu/", "OI Wiki Team: first, second")
    assert list(documents) == ["ds/dsu", "ds/odd"]
    assert documents["ds/odd"].topics == ["data structures"]
    assert '<div class="math block">' in render_statement(page.body)


def test_a_page_of_cp_algorithms_is_converted(tmp_path):
    page = """---\ntags:\n  - Original\n---\n# Sparse Table\n\n## Size $k$ { data-toc-label="Size k" }
<center>\n    <img src="t.png" alt="Rows">\n</center>\n\n```{.cpp file=table}\n{%raw%}{{0}}{%endraw%}\n```"""
    navigation = "- Home\n    - [Main](index.md)\n- Structures\n    - Basic\n        - [Table](ds/t.md)\n"
    files = {"mkdocs.yml": "site_url: https://cp-algorithms.com", "src/navigation.md": navigation, "src/ds/t.md": page}
    (made,) = read_copy(write(tmp_path, files)).documents.values()
    assert (made.title, made.category, made.licence) == ("Sparse Table", "Structures / Basic", "CC BY-SA 4.0")
    assert made.source_url == "https://cp-algorithms.com/ds/t.html"
    assert made.body == "## Size $k$\n\n[Figure: Rows](https://cp-algorithms.com/ds/t.png)\n\n\n```cpp\n{{0}}\n```"


def test_nothing_outside_the_copy_is_included(wiki, tmp_path):
    secret = write(tmp_path, {"outside.md": "SECRET"}) / "outside.md"
    (wiki / "docs/link.cpp").symlink_to(secret)
    (wiki / "docs/ds/odd.md").unlink()
    (wiki / "docs/ds/odd.md").symlink_to(secret)
    names = [secret, "../../outside.md", "docs/../../outside.md", "docs/link.cpp"]
    copy = read_copy(write(wiki, {"docs/ds/dsu.md": "\n".join(f'--8<-- "{name}"' for name in names)}))
    assert len(copy.notes) == 5
    assert not any("SECRET" in it.body for it in copy.documents.values())


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"docs/ds/odd.md": "内容".encode("gbk")}, "odd.md is not UTF-8"),
        ({"docs/ds/odd.md": "a" * (MAX_FILE_BYTES + 1)}, "larger than 1 MiB"),
        ({"docs/ds/odd.md": "".join("    " * n + "!!! note\n" for n in range(20))}, "odd.md: Its boxes are nested"),
        ({"mkdocs.yml": "site_url: https://example.org"}, "not a copy of"),
        ({"mkdocs.yml": "site_url: https://oi-wiki.org\nnav: ["}, "not YAML"),
        ({"mkdocs.yml": "site_url: https://oi-wiki.org\nnav: &a [*a]"}, "not YAML"),
        ({"mkdocs.yml": "site_url: https://oi-wiki.org"}, "names no page"),
    ],
)
def test_a_bad_copy_is_refused_with_its_cause(wiki, files, message):
    with pytest.raises(CopyError, match=message):
        read_copy(write(wiki, files))


def test_importing_again_updates_in_place_and_drops_what_is_gone(db, wiki):
    assert run(wiki) == "oi-wiki: 2 added\n"
    kept = Document.objects.get(origin="ds/dsu")
    (wiki / "docs/ds/odd.md").unlink()
    assert "1 updated, 1 removed" in run(write(wiki, {"docs/ds/dsu.md": "新的"}))
    with pytest.raises(CommandError, match="1 of 1"):
        run(write(wiki, {"docs/ds/dsu.md": "更新的", "docs/ds/odd.md": b"\xff"}))
    assert list(Document.objects.values_list("pk", "body")) == [(kept.pk, "新的")]
    assert run("--remove", "oi-wiki") == "oi-wiki: 1 removed\n"
    assert not Document.objects.exists()
