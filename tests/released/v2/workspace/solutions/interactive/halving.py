low, high = 1, int(input())
reply = ""
while reply != "right":
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    if reply == "higher":
        low = guess + 1
    else:
        high = guess - 1
