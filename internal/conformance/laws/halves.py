"""Cases of the 16-bit floats, whose spacing always shows."""
from math import ceil, floor

from mpmath import mpf, ncdf

from common import SCORES, case
from floats import BF16, F16


def uniform(form, low, high, ends):
    """Equally likely multiples of the widest gap between floats in the interval."""
    step = max(form.step(low, 1) - low, high - form.step(high, -1))
    first = ceil(low / step) if ends == "closed-open" else floor(low / step) + 1
    count = ceil(high / step) - first
    # The first and last values have bins of their own.
    starts = [1, count - 1] + [count * i // 47 for i in range(47)]
    return case(f"uniform low={low} high={high} ends={ends}", [form.name], first * step, (first + count - 1) * step,
                [(first + k) * step for k in starts], lambda x: (mpf(x) / step - first) / count)


def normal(form, mean, sd):
    least, most = form.step(mean - 9.16 * sd, -1), form.step(mean + 9.16 * sd, 1)
    return case(f"normal mean={mean} sd={sd}", [form.name], least, most, [form.nearest(mean + z * sd) for z in SCORES],
                lambda x: ncdf(form.midpoint_below(x), mean, sd))


def cases():
    for form in F16, BF16:
        yield uniform(form, 0, 1, "closed-open")
        yield uniform(form, 0, 1, "open")
        yield uniform(form, -3, 12.5, "closed-open")
        yield normal(form, 0, 1)
        yield normal(form, -40, 2.5)
    yield normal(F16, 0, 2**-20)  # subnormal values
