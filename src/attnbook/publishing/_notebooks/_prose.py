"""Turn a finished page's HTML, where every number and link is resolved, into plain Markdown."""

import html
import re
from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString
from markdownify import MarkdownConverter
from sphinx.util.images import guess_mimetype

_CLUTTER = "a.headerlink, script, style, .how-to-run, .moved, .site-only, span.linenos, rp"
# Markdown has no sign for most of these, and its asterisks do not work beside Japanese brackets.
_STAYS_HTML = "abbr, b, cite, del, em, i, ins, mark, q, s, small, strong, sub, sup, u, var"
_TOO_RICH_FOR_MARKDOWN = "table:has([rowspan], [colspan], li, dl, pre, div.math, p:nth-of-type(2))"
_ATTRIBUTES = ("alt", "src", "width", "height", "title", "rowspan", "colspan")
_MARKS = re.compile(r"[\\*_$`~#]|!\Z")  # before a link, "!" would make an image
_BLOCK_STARTS = re.compile(r"^(?=>|[-+=]+(\s|$))|^\d+(?=[.)](\s|$))", re.MULTILINE)  # quotation, list, rule
_LINKS_AND_TABLES = r"\](?=\()|^\[(?=[^]]*\]:)|\|(?= ?:?-)"  # not for a backslash, since \[ opens a formula
_FENCE_OR_GAP = re.compile(r"^((`{3,}).*?^\2$)|\n{3,}", re.MULTILINE | re.DOTALL)


class Prose(MarkdownConverter):
    """``address`` is the page's public URL. Without one, links within the book become plain text.

    ``images`` gives the file behind each image's address, so that the notebook can carry it.
    """

    def __init__(self, address: str, images: Mapping[str, Path]) -> None:
        super().__init__(heading_style="atx", bullets="-")
        self._address, self._images = address, images

    def markdown(self, blocks: str) -> str:
        """Convert a run of blocks."""
        page = BeautifulSoup(blocks, "html.parser")
        for clutter in page.select(_CLUTTER):
            clutter.decompose()
        if not self._address:
            for pointer in page.select(".only-as-link"):  # "Full entry" says nothing alone
                pointer.decompose()
            for download in page.select("a[download$='.py']"):  # the listing follows
                download.string = str(download["download"])
        for aside in page.select("details.aside"):  # it holds cells, so a notebook cannot fold it
            aside.append(page.new_tag("hr"))
        for title in page.select("p.admonition-title, p.rubric, summary"):
            title.name = "h4"
        for badge in page.select("strong + strong"):
            if isinstance(badge.previous_sibling, Tag):  # it touches a title
                badge.insert_before(" · ")
        for table in page.select(_TOO_RICH_FOR_MARKDOWN):
            for part in [table, *table.select("caption, tr, th, td")]:
                part["data-name"], part.name = part.name, "html-block"
        for element in page.select(_STAYS_HTML):
            element["data-name"], element.name = element.name, "html-inline"
        for wrapper in page.select("span:not([data-tex], .eqno), a"):
            if not self._target(wrapper):
                wrapper.unwrap()
        page.smooth()  # so that `escape` sees "3. Next" whole, also where the 3 was computed
        return _FENCE_OR_GAP.sub(lambda found: found[1] or "\n\n", self.convert_soup(page)).strip()

    def _target(self, link: Tag) -> str:
        target = urljoin(self._address, str(link["href"])) if link.has_attr("href") else ""
        return target if urlsplit(target).scheme else ""

    def process_text(self, el: NavigableString, parent_tags: set[str]) -> str:
        text: str = super().process_text(el, parent_tags)  # type: ignore[misc]
        if "$" not in text or "_noformat" in parent_tags:
            return text
        # Jupyter sets what lies between two dollars as a formula, escaped or not, unless a tag parts them.
        paired = len(re.findall(r"\$|data-tex", str(el.parent))) > 1
        return text.replace(r"\$", r"<span>\$</span>") if paired else text

    def escape(self, text: str, parent_tags: set[str]) -> str:
        text = _MARKS.sub(r"\\\g<0>", text).replace("&", "&amp;").replace("<", "&lt;")
        if "_inline" not in parent_tags:
            text = _BLOCK_STARTS.sub(r"\g<0>\\", text)
        return _as_entities(r"[][]" if "a" in parent_tags else _LINKS_AND_TABLES, text)

    def convert_html_inline(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        name = str(el["data-name"])
        return text if "_noformat" in parent_tags else f"{_start_tag(name, el)}{text}</{name}>"

    def convert_html_block(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        name = str(el["data-name"])
        outside = "\n\n" if name == "table" else "\n"
        inside = "\n" if name in ("table", "tr") else "\n\n"  # after a blank line, Markdown is read again
        return f"{outside}{_start_tag(name, el)}{inside}{text.strip()}{inside}</{name}>{outside}"

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        target = re.sub(r"[ ()<>$]", lambda found: f"%{ord(found[0]):X}", self._target(el))
        return text if "_noformat" in parent_tags else f"[{text}]({target})"

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Colab shows no attachments, so the file goes into the address."""
        el["src"] = urljoin(self._address, source := str(el.get("src", "")))
        if file := self._images.get(unquote(source)):
            el["src"] = f"data:{guess_mimetype(file)};base64,{b64encode(file.read_bytes()).decode()}"
        for side, size in re.findall(r"\b(width|height): ([\d.]+(?:%|(?=px)))", str(el.get("style", ""))):
            el[side] = size
        return _start_tag("img", el)

    def convert_p(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # Below a tag that is alone on the first line, Markdown would take the paragraph for HTML.
        text = re.sub(r"\A(<[^>]*>) *\n", r"\1 ", text.strip(" \n"))
        return f" {text} " if "_inline" in parent_tags else f"\n\n{text}\n\n"

    def convert_rt(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"（{text}）"  # Jupyter drops ruby's tags, and the reading would run into the word

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"<br>{text}"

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
        return f"\n\n{fenced(el.get_text(), language)}\n\n"

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return " " + text.strip().replace("\n", " ").replace("|", r"\|") + " |"

    convert_th = convert_td

    def convert_dt(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n<strong>{text.strip()}</strong>\n\n"  # Markdown has no definition lists

    def convert_dd(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text.strip()}\n\n"


def fenced(code: str, language: str = "") -> str:
    fence = "`" + max(["``", *re.findall("`+", code)], key=len)
    return f"{fence}{language}\n{code.rstrip()}\n{fence}"


def _start_tag(name: str, element: Tag) -> str:
    values = {key: html.escape(str(element[key])) for key in _ATTRIBUTES if element.has_attr(key)}
    return _as_entities(r"[$\n]", f"<{name}" + "".join(f' {key}="{values[key]}"' for key in values) + ">")


def _as_entities(characters: str, text: str) -> str:
    return re.sub(characters, lambda found: f"&#{ord(found[0])};", text)
