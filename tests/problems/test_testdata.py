from io import BytesIO
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from problems import store
from problems.packages import text
from problems.testdata import Preview, preview, store_test_text


@pytest.mark.parametrize(
    ("saved", "stored"),
    [
        (b"\xef\xbb\xbf3\r\n", b"3\n"),
        (b"a\rb", b"a\nb\n"),
        ("é\r\n".encode("utf-16"), "é\n".encode()),
        (b"", b""),
        (b"\xef\xbb\xbf", b""),
        (b" a \n\n", b" a \n\n"),
        (b"\xe9\x85\x00\n", b"\xe9\x85\x00\n"),
    ],
)
def test_only_the_encoding_and_the_line_ends_are_changed(saved, stored):
    assert store.path(store_test_text(BytesIO(saved))).read_bytes() == stored


@given(
    st.lists(st.text("a é😀", min_size=1), min_size=1),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.booleans(),
    st.integers(4, 9),
)
def test_every_way_of_saving_gives_the_same_bytes_wherever_chunks_end(lines, end, encoding, ended, chunk_bytes):
    saved = (end.join(lines) + end * ended).encode(encoding)
    with patch.object(text, "CHUNK_BYTES", chunk_bytes):
        assert b"".join(text.normalised(BytesIO(saved))) == "\n".join([*lines, ""]).encode()


def test_a_preview_says_whether_it_is_all_and_holds_no_nul():
    content_hash = store.put([b"a\0\xffb"])
    assert preview(content_hash, 4) == Preview("a\ufffd\ufffdb", truncated=False)
    assert preview(content_hash, 1) == Preview("a", truncated=True)


def test_storing_a_file_again_repairs_it():
    path = store.path(store.put([b"soon damaged\n"]))
    path.write_bytes(b"soon d\0maged\n")
    assert store.path(store.put([b"soon damaged\n"])).read_bytes() == b"soon damaged\n"
