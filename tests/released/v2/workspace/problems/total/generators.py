from judge.generators import between, generator, size


@generator
def values(rng, n=size(1, 20), top=between(10, 1000)):
    yield n
    yield rng.ints(n, 0, top)
