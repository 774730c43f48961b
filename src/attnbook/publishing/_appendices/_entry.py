"""One belief, shown in full on its page or briefly inside a chapter."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from attnbook.language import gettext
from attnbook.publishing._appendices._addresses import linked_address
from attnbook.publishing._appendices._data import Misconception, misconceptions
from attnbook.publishing._appendices._links import link, section_link
from attnbook.publishing._appendices._locators import linked_locators, linked_quote
from attnbook.publishing._appendices._nodes import definition, no_such, paragraph
from attnbook.publishing._appendices._prose import render
from attnbook.publishing._report import report

VERDICTS = {
    "absent": "Not in the paper",
    "contradicted": "Contradicted",
    "hedged": "Hedged",
    "simplified": "Oversimplified",
    "true": "True",
}
MEANINGS = {
    "absent": "The paper does not say it. That does not make it false.",
    "contradicted": "The paper says or measures something else.",
    "hedged": "The paper treats the point with caution, and does not establish it.",
    "simplified": "The paper has something like it, but also an exception.",
    "true": "The paper does say so.",
}
TOPICS = {
    "heads": "Heads",
    "scores": "Scores and scaling",
    "interpretation": "Reading attention",
    "architecture": "Architecture",
    "positions": "Positions",
    "cost": "Cost and generation",
    "results": "Results",
    "history": "History and names",
}


def label_of(entry: Misconception) -> str:
    return f"misconceptions-{entry.id}"


def badge(verdict: str) -> nodes.strong:
    return nodes.strong(text=gettext(VERDICTS[verdict]), classes=["verdict", f"is-{verdict}"])


def full_entry(entry: Misconception, directive: SphinxDirective) -> nodes.section:
    """The belief as a heading, and below it all that the quiz hides until the reader has guessed."""
    facts = nodes.definition_list(classes=["simple"])  # else a fact of two lines loosens the whole list
    for name, prose in (
        (gettext("Beyond the paper"), entry.later),
        (gettext("Possible origin"), entry.origin),
    ):
        if prose:
            facts += definition(name, paragraph(render(prose, directive)))
    pointers = {
        gettext("Where to check"): [paragraph(linked_locators(entry.locators, entry.quotes))],
        gettext("Words to search for"): [paragraph(linked_quote(quote)) for quote in entry.quotes],
        gettext("Seen in public"): [paragraph(linked_address(address)) for address in entry.seen],
        gettext("Other sources"): [paragraph(linked_address(address)) for address in entry.sources],
    }
    facts += [definition(name, *lines) for name, lines in pointers.items() if lines]
    if entry.section:
        shown = section_link(entry.section, origin=f"misconceptions.toml: misconception {entry.id!r}")
        facts += definition(gettext("See it in this book"), paragraph(shown))
    topic = nodes.inline(text=gettext(TOPICS[entry.topic]), classes=["remark"])
    answer = [paragraph(badge(entry.verdict), " ", topic), paragraph(render(entry.paper, directive)), facts]
    return nodes.section(
        "",
        nodes.title("", "", *render(entry.belief, directive)),
        nodes.container("", *answer, classes=["belief-answer"]),
        ids=[entry.id],
        classes=["belief", f"verdict-{entry.verdict}", f"topic-{entry.topic}"],
    )


class _InChapter(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True

    def _brief(self, entry: Misconception) -> list[nodes.paragraph]:
        belief = nodes.strong("", "", *render(entry.belief, self))
        brief = [
            paragraph(gettext("The belief: "), belief, " ", badge(entry.verdict), classes=["belief-brief"])
        ]
        brief.append(paragraph(render(entry.paper, self)))
        if entry.verdict == "absent" and entry.later:  # without it, "not in the paper" would read as "false"
            brief.append(paragraph(render(entry.later, self)))
        more = nodes.inline("", " · ", link(label_of(entry), gettext("Full entry")), classes=["only-as-link"])
        places = linked_locators(entry.locators, entry.quotes)
        return [*brief, paragraph(gettext("In the paper: "), places, more, classes=["remark"])]

    def run(self) -> list[nodes.Node]:
        known = misconceptions(self.env)
        box = nodes.admonition("", nodes.title(text=gettext("Does the paper say so?")), classes=["beliefs"])
        self.set_source_info(box)
        for name in self.arguments[0].split():
            if name in known:
                box += self._brief(known[name])
            else:
                report(self.env, no_such(name, list(known), "misconceptions.toml"), self.lineno, name)
        return [box]


def setup(app: Sphinx) -> None:
    app.add_directive("misconception", _InChapter)
