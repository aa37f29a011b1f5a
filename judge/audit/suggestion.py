"""Chooses time limits from measurements. These functions run nothing."""

import math
from collections import defaultdict
from collections.abc import Sequence

from judge.audit.measurements import Measurement, NoLimit, TimeRole
from judge.model.timings import TimeLimits

_SECOND_MS = 1000
_FINER_STEPS_MS = (500, 100, 10)
# The next measurement will differ a little, and the limit should fit that one too.
_SPARE_ABOVE_MIN = 1.2
_SPARE_BELOW_MAX = 1.1


def suggest_limits(
    measurements: Sequence[Measurement], present: TimeLimits
) -> TimeLimits | NoLimit:
    """A language keeps a time of its own that fits. It gets one only if it cannot share."""
    if not any(measurement.role == TimeRole.RIGHT for measurement in measurements):
        return NoLimit("no right solution was measured", "list one that runs here under solutions:")
    by_language: dict[str, list[Measurement]] = defaultdict(list)
    for measurement in measurements:
        if measurement.was_stopped and not measurement.is_too_slow:
            return NoLimit(str(measurement), "fix that solution, or expect TLE of it")
        language = measurement.language
        has_own_time = language.id in present.language_times_ms
        by_language[language.id if has_own_time else language.base_id].append(measurement)
    without_own_time = [
        measurement
        for id, own in by_language.items()
        if id not in present.language_times_ms
        for measurement in own
    ]
    max_ms = _max_ms(without_own_time)
    language_times_ms = dict(present.language_times_ms)
    sharing: list[Measurement] = []
    for id, own in by_language.items():
        if _min_ms(own) > _max_ms(own):
            return _describe_overlap(own)
        if id in present.language_times_ms:
            if not all(measurement.has_margin for measurement in own):
                language_times_ms[id] = choose_limit(_min_ms(own), _max_ms(own))
        elif _min_ms(own) > max_ms:
            language_times_ms[id] = choose_limit(_min_ms(own), _max_ms(own))
        else:
            sharing += own
    if any(measurement.role == TimeRole.RIGHT for measurement in sharing):
        return TimeLimits(choose_limit(_min_ms(sharing), max_ms), language_times_ms)
    # No right solution runs under the common limit, so that moves only as far as it must.
    min_ms, time_ms = _min_ms(without_own_time), present.time_ms
    if min_ms > max_ms:
        return _describe_overlap(without_own_time)
    if not min_ms <= time_ms <= max_ms:
        time_ms = choose_limit(min_ms, max_ms)
    return TimeLimits(time_ms, language_times_ms)


def choose_limit(min_ms: float, max_ms: float = math.inf) -> int:
    """Returns the fewest whole seconds that fit, or else the roundest time near the middle."""
    with_spare = (min_ms * _SPARE_ABOVE_MIN, max_ms / _SPARE_BELOW_MAX)
    for low, high in (with_spare, (min_ms, max_ms)):
        candidates = [max(1, math.ceil(low / _SECOND_MS)) * _SECOND_MS]
        if high < math.inf:
            middle = math.sqrt(low * high) or high
            for step in _FINER_STEPS_MS:
                candidates += [math.ceil(middle / step) * step, math.floor(middle / step) * step]
        for limit in candidates:
            if limit and low <= limit <= high:
                return limit
    return max(1, math.ceil(min_ms))


def _describe_overlap(measurements: Sequence[Measurement]) -> NoLimit:
    by_bound = sorted(measurements, key=lambda measurement: measurement.bound_ms)
    slowest = next(one for one in reversed(by_bound) if not one.is_too_slow)
    fastest = next(one for one in by_bound if one.is_too_slow)
    how = " with enough margin" if slowest.ms < fastest.ms else ""
    other_way = "the right ones faster"
    if slowest.language.base_id != fastest.language.base_id:
        name = fastest.language.name
        other_way = f"add a right solution in {name} to allow times for single languages"
    fix = f"make the largest tests larger, or {other_way}"
    return NoLimit(f"no limit parts them{how}", fix, (slowest, fastest))


def _min_ms(measurements: Sequence[Measurement]) -> float:
    return max((one.bound_ms for one in measurements if not one.is_too_slow), default=0)


def _max_ms(measurements: Sequence[Measurement]) -> float:
    return min((one.bound_ms for one in measurements if one.is_too_slow), default=math.inf)
