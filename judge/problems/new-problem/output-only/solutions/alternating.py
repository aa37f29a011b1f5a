print(*(1 + crate % 2 for crate in range(int(input()))))
