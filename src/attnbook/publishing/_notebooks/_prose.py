"""Turn a finished page's HTML, where every number and link is resolved, into plain Markdown."""

from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter


class Prose(MarkdownConverter):
    """``address`` is the page's public URL. Without one, links within the book become plain text."""

    def __init__(self, address: str) -> None:
        super().__init__(heading_style="atx", bullets="-", table_infer_header=True)
        self._address = address

    def markdown(self, html: str) -> str:
        """Convert a run of blocks."""
        page = BeautifulSoup(html, "html.parser")
        for clutter in page.select("a.headerlink, script, style, .how-to-run"):
            clutter.decompose()
        for title in page.select("p.admonition-title, p.rubric, summary"):
            title.name = "h4"
        return str(self.convert_soup(page)).strip()

    def escape(self, text: str, parent_tags: set[str]) -> str:
        for special in "\\*_$":
            text = text.replace(special, f"\\{special}")
        return text.replace("&", "&amp;").replace("<", "&lt;")

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        target = urljoin(self._address, str(el.get("href", "")))
        return f"[{text}]({target})" if urlsplit(target).scheme and "pre" not in parent_tags else text

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return str(el.get("alt", ""))

    def convert_strong(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        gap = " · " if getattr(el.previous_sibling, "name", "") == "strong" else ""  # a badge after a title
        return f"{gap}<strong>{text}</strong>"  # asterisks do not work beside Japanese brackets

    def convert_em(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"<em>{text}</em>"

    def convert_span(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if not el.has_attr("data-tex"):
            return text
        tex = " ".join(str(el["data-tex"]).split())
        if parent_tags & {"td", "th"}:  # a bar would end the table's cell
            tex = tex.replace(r"\|", r"\Vert ").replace("|", r"\vert ").strip()
        return f"${tex}$"

    def convert_div(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if el.has_attr("data-tex"):
            number = el.select_one(".eqno")
            tag = rf" \tag{{{number.get_text().strip('()')}}}" if number else ""
            text = f"$$\n{el['data-tex']}{tag}\n$$"
        return text if "_inline" in parent_tags else f"\n\n{text.strip()}\n\n"

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        language = "python" if el.find_parent(class_="highlight-python") else ""
        return f"\n\n```{language}\n{el.get_text().rstrip()}\n```\n\n"

    def convert_dt(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n<strong>{text.strip()}</strong>\n\n"  # Markdown has no definition lists

    def convert_dd(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text.strip()}\n\n"
