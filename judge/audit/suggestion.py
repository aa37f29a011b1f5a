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
    if obstacle := _find_obstacle(measurements):
        return obstacle
    by_language: dict[str, list[Measurement]] = defaultdict(list)
    for measurement in measurements:
        language = measurement.language
        has_own_time = language.id in present.language_times_ms
        by_language[language.id if has_own_time else language.base_id].append(measurement)
    for own in by_language.values():
        if _min_ms(own) > _max_ms(own):
            return _describe_overlap(own, "make the largest tests larger, or the right ones faster")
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
        if id in present.language_times_ms:
            if not all(measurement.has_margin for measurement in own):
                language_times_ms[id] = choose_limit(_min_ms(own), _max_ms(own))
        elif _min_ms(own) > max_ms:
            language_times_ms[id] = choose_limit(_min_ms(own), _max_ms(own))
        else:
            sharing += own
    if any(measurement.role == TimeRole.RIGHT for measurement in sharing):
        return TimeLimits(choose_limit(_min_ms(sharing), max_ms), language_times_ms)
    return _suggest_without_evidence(without_own_time, present.time_ms, language_times_ms)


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


def _find_obstacle(measurements: Sequence[Measurement]) -> NoLimit | None:
    if not any(measurement.role == TimeRole.RIGHT for measurement in measurements):
        return NoLimit("no right solution was measured", "list one that runs here under solutions:")
    for measurement in measurements:
        if measurement.was_stopped and measurement.role != TimeRole.TOO_SLOW:
            return NoLimit(str(measurement), "fix that solution, or expect TLE of it")
    return None


def _suggest_without_evidence(
    measurements: Sequence[Measurement], time_ms: int, language_times_ms: dict[str, int]
) -> TimeLimits | NoLimit:
    """No right solution runs under the common limit, so that moves only as far as it must."""
    min_ms, max_ms = _min_ms(measurements), _max_ms(measurements)
    if min_ms > max_ms:
        language = min(_too_slow(measurements), key=_bound_ms).language.name
        fix = f"make the largest tests larger, or add a right solution in {language}"
        return _describe_overlap(measurements, f"{fix} to allow times for single languages")
    if not min_ms <= time_ms <= max_ms:
        time_ms = choose_limit(min_ms, max_ms)
    return TimeLimits(time_ms, language_times_ms)


def _describe_overlap(measurements: Sequence[Measurement], fix: str) -> NoLimit:
    slowest = max(_in_time(measurements), key=_bound_ms)
    fastest = min(_too_slow(measurements), key=_bound_ms)
    how = " with enough margin" if slowest.ms < fastest.ms else ""
    return NoLimit(f"no limit parts them{how}", fix, (slowest, fastest))


def _min_ms(measurements: Sequence[Measurement]) -> float:
    return max(map(_bound_ms, _in_time(measurements)), default=0)


def _max_ms(measurements: Sequence[Measurement]) -> float:
    return min(map(_bound_ms, _too_slow(measurements)), default=math.inf)


def _in_time(measurements: Sequence[Measurement]) -> list[Measurement]:
    return [measurement for measurement in measurements if measurement.role != TimeRole.TOO_SLOW]


def _too_slow(measurements: Sequence[Measurement]) -> list[Measurement]:
    return [measurement for measurement in measurements if measurement.role == TimeRole.TOO_SLOW]


def _bound_ms(measurement: Measurement) -> float:
    return measurement.bound_ms
