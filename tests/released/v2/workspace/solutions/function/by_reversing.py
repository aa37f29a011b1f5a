def is_palindrome(word: str) -> bool:
    return word.lower() == word.lower()[::-1]
