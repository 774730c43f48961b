from docutils import nodes

from attnbook.publishing._syntax._ranges import keep_ranges_whole


def test_a_cell_that_is_only_a_range_is_kept_on_one_line():
    texts = ["15–25", "0.1〜0.5", "15–25 minutes of talk", "15"]
    row = nodes.row("", *(nodes.entry("", nodes.paragraph(text=text)) for text in texts))
    keep_ranges_whole(None, row)
    assert [cell["classes"] for cell in row] == [["unbroken"], ["unbroken"], [], []]
