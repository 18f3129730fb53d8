def test_an_editorial_is_written_kept_and_removed(editor, draft):
    page = editor(draft)
    assert page.press(editorial="Add\r\nthem.")
    assert page.press(title="Renamed")
    assert page.problem.editorial == "Add\nthem."
    assert not page.press(editorial="a" * 100_001)
    assert page.press(editorial=" \r\n")
    assert page.problem.editorial == ""
