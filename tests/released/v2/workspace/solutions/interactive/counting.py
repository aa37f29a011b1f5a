# Wrong: it needs too many guesses.
for guess in range(1, int(input()) + 1):
    print(guess, flush=True)
    if input() == "right":
        break
