n, m = map(int, input().split())
cells = [input() for _ in range(n)]
floor = {(row, column) for row in range(n) for column in range(m) if cells[row][column] == "."}
rooms = 0
while floor:
    rooms += 1
    room = [floor.pop()]
    for row, column in room:
        near = {(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)}
        room += near & floor
        floor -= near
print(rooms)
