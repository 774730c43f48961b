"""The heads of BERT and GPT-2, measured against the book's claims. All of it runs on recordings."""

from dataclasses import dataclass, field

import numpy as np

from attnbook import attention, softmax
from attnbook.ops._checks import as_positive
from attnbook.ops._types import Array
from attnbook.pretrained import Trace
from attnbook.pretrained._measures import allowed_keys, gaussian_weights, total_variation
from attnbook.pretrained._recordings import read

__all__ = [
    "Closing",
    "Induction",
    "Lookup",
    "Profile",
    "TopKey",
    "closing_gap",
    "gaussian_gap",
    "induction",
    "lookup",
    "profile",
]


def gaussian_gap(trace: Trace, *, key_term: float = 0.0, stretch: float = 1.0) -> Array:
    """(layers, heads): the total variation between each head's weights and a Gaussian kernel's, with h² = √d.

    It is the mean over all queries but the first.

    Args:
        trace: The text, with its queries and keys.
        key_term: How much of the factor exp(|k|² / 2h²) the Gaussian is given, from 0 to 1.
        stretch: Multiplies the queries and divides the keys, which leaves every dot product as it was.
    """
    stretch = as_positive("stretch", stretch)
    queries, keys = trace.queries.astype(np.float64) * stretch, trace.keys.astype(np.float64) / stretch
    weights = attention(queries, keys, keys, causal=trace.causal).weights
    allowed = allowed_keys(len(trace.tokens), trace.causal)
    gaps = np.empty(weights.shape[:2])
    for head in np.ndindex(gaps.shape):
        gaussian = gaussian_weights(queries[head], keys[head], allowed, key_term)
        gaps[head] = total_variation(weights[head], gaussian)[1:].mean()
    return gaps


@dataclass(frozen=True)
class Lookup:
    """One query in every head. Each array is (layers, heads, n), over the n ``tokens`` that it may see.

    ``weights`` are the head's own and ``gaussian`` the kernel's. ``distances`` holds |q - k|² / 2h²,
    and ``lengths`` |k|² / 2h².
    """

    query: str
    tokens: list[str]
    weights: Array = field(repr=False)
    gaussian: Array = field(repr=False)
    distances: Array = field(repr=False)
    lengths: Array = field(repr=False)


def lookup(trace: Trace, position: int) -> Lookup:
    """Set the weights of the query at ``position`` beside a Gaussian kernel's, with h² = √d."""
    seen = np.flatnonzero(allowed_keys(len(trace.tokens), trace.causal)[position])
    query, keys = trace.queries[:, :, [position]], trace.keys[:, :, seen]
    distances, lengths = (
        np.square(x).sum(axis=-1) / (2 * keys.shape[-1] ** 0.5) for x in (query - keys, keys)
    )
    weights, tokens = trace.weights[:, :, position][..., seen], [trace.tokens[index] for index in seen]
    return Lookup(trace.tokens[position], tokens, weights, softmax(-distances), distances, lengths)


@dataclass(frozen=True)
class Closing:
    """``gaps``, shaped (steps, layers, heads), at each of the ``key_terms``."""

    key_terms: Array
    gaps: Array = field(repr=False)


def closing_gap(trace: Trace) -> Closing:
    """Follow ``gaussian_gap`` as the key-norm term goes from none to all."""
    key_terms = np.linspace(0, 1, 11)
    return Closing(key_terms, np.array([gaussian_gap(trace, key_term=share) for share in key_terms]))


@dataclass(frozen=True)
class TopKey:
    """How often the key with most weight is the ``longest``, ``shortest`` or ``nearest`` of those in view.

    Each is a share of all heads' queries. A key picked at random would score ``chance``.
    """

    longest: float
    shortest: float
    nearest: float
    chance: float


@dataclass(frozen=True)
class Profile:
    """Recorded measures of every head, each (paragraphs, layers, heads), over all queries but the first.

    Attributes:
        lengths: The number of tokens in each paragraph.
        visible: The mean number of keys that a query may see.
        even_share: The mean weight that the first token would get if all weights were equal.
        gap: As ``gaussian_gap``.
        gap_centred: The same, once the mean key is taken from every key.
        gap_with_term: The same, with the whole key-norm term.
        key_spread: The standard deviation of the keys' lengths, over their mean.
        neighbours: The effective number of neighbours, exp(entropy).
        variance: Var(q·k) / d, over all permitted pairs.
        row_variance: The same within a row, which is all that the softmax feels.
        first: The weight on the first token.
        last: The weight on the last token, from the others.
        previous: The weight on the token before the query.
        first_value: The length of the first token's value, over the mean length of the others.
        last_value: The same for the last token.
        gap_shifted: ``gap``, once the keys are shifted by the vector that best evens out their lengths on
            the other paragraphs.
        neighbours_without_sinks: ``neighbours``, with GPT-2's first token or BERT's [CLS] and [SEP] left
            out of each row, and the other weights scaled up to sum to 1.
        row_variance_without_sinks: ``row_variance``, with those tokens left out.
        top_key: Which key gets most weight.
        top_key_without_sinks: The same, with those tokens left out.
    """

    lengths: list[int]
    visible: float
    even_share: float
    gap: Array
    gap_centred: Array
    gap_with_term: Array
    key_spread: Array
    neighbours: Array
    variance: Array
    row_variance: Array
    first: Array
    last: Array
    previous: Array
    first_value: Array
    # These have empty defaults, so that a Profile can still be made without them.
    last_value: Array = field(default_factory=lambda: np.empty(0))
    gap_shifted: Array = field(default_factory=lambda: np.empty(0))
    neighbours_without_sinks: Array = field(default_factory=lambda: np.empty(0))
    row_variance_without_sinks: Array = field(default_factory=lambda: np.empty(0))
    top_key: TopKey = field(default_factory=lambda: TopKey(*[np.nan] * 4))
    top_key_without_sinks: TopKey = field(default_factory=lambda: TopKey(*[np.nan] * 4))


def profile(model: str) -> Profile:
    """The recorded measures of "bert" or "gpt2" on four paragraphs of ordinary English."""
    if model not in ("bert", "gpt2"):
        raise ValueError(f"model must be bert or gpt2, got {model!r}")
    stamp, arrays = read(f"profile-{model}")
    visible = [allowed_keys(n, stamp["causal"])[1:].sum(axis=1) for n in stamp["lengths"]]
    means = np.mean([(counts.mean(), (1 / counts).mean()) for counts in visible], axis=0)
    arrays["top_key"], arrays["top_key_without_sinks"] = (TopKey(*row) for row in arrays["top_key"].tolist())
    return Profile(stamp["lengths"], float(means[0]), float(means[1]), **arrays)


@dataclass(frozen=True)
class Induction:
    """GPT-2 on random tokens said twice. Heads are found on some sequences, and switched off on others.

    A head that is off gives its mean output on three paragraphs of prose, at every token but the first.

    Attributes:
        periods: The tokens in one copy: of a sequence for finding, and of one for testing.
        scores: (sequences, layers, heads), the weight from a repeated token to what followed it before.
        feeder: The head with most weight on the previous token.
        scores_without_feeder: ``scores`` again, with that head switched off.
        ranked: The heads with the highest scores, best first.
        counts: How many heads are switched off, from 0 up.
        losses: (orders, counts, sequences, tokens), in nats. Order 0 switches off ``ranked``; each other
            order switches off heads drawn at random from the rest.
        prose: (orders, counts), the mean loss on the start of a fourth paragraph.
        replaced: The mean losses on that prose and on the second copy, when the five best heads are changed
            in another way: "zero"; "zero after the first token"; "zero, with the weaker heads off", where
            the rest of ``ranked`` give their means; "mean removed", which is subtracted from their own
            outputs; and "mean on repeats", taken on the sequences for finding.
    """

    periods: tuple[int, int]
    scores: Array
    feeder: tuple[int, int]
    scores_without_feeder: Array
    ranked: list[tuple[int, int]]
    counts: list[int]
    losses: Array
    prose: Array
    replaced: dict[str, tuple[float, float]] = field(default_factory=dict)

    @property
    def first_copy(self) -> Array:
        """(orders, counts, sequences): the mean loss before anything repeats."""
        loss: Array = self.losses[..., : self.periods[1] - 1].mean(axis=-1)
        return loss

    @property
    def second_copy(self) -> Array:
        """(orders, counts, sequences): the mean loss on the repeat, whose first token nothing foretells."""
        loss: Array = self.losses[..., self.periods[1] :].mean(axis=-1)
        return loss


def induction() -> Induction:
    """The recorded search for induction heads, and the losses without them."""
    stamp, arrays = read("induction")
    # The last text of each run is the prose. With no head off, every order is the intact model.
    losses = np.insert(arrays["ablated"], 0, arrays["intact"], axis=1)
    periods = len(stamp["finding"][0]) // 2, len(stamp["testing"][0]) // 2
    return Induction(
        periods=periods,
        scores=arrays["scores"],
        feeder=divmod(int(arrays["previous"].argmax()), arrays["previous"].shape[1]),
        scores_without_feeder=arrays["scores_without_feeder"],
        ranked=[(layer, head) for layer, head in stamp["orders"][0]],
        counts=[0, *stamp["counts"]],
        losses=losses[:, :, :-1],
        prose=losses[:, :, -1].mean(axis=-1),
        replaced={
            name: (float(texts[-1].mean()), float(texts[:-1, periods[1] :].mean()))
            for name, texts in zip(stamp["replacements"], arrays["replaced"], strict=True)
        },
    )
