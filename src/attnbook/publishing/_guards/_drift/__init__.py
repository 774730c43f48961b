"""The languages cannot drift: each section is compared with the pair of texts last confirmed to agree."""

from attnbook.publishing._guards._drift._confirm import confirm
from attnbook.publishing._guards._drift._notices import REMEDY, drift_notices, warn_of_drift

__all__ = ["REMEDY", "confirm", "drift_notices", "warn_of_drift"]
