import time
from statistics import median


async def milliseconds(work, repeats=21):
    """The median time of `work`, which is given the number of the repeat."""
    times = []
    for number in range(repeats):
        began = time.perf_counter()
        await work(number)
        times.append((time.perf_counter() - began) * 1000)
    return median(times)
