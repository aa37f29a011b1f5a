function is_palindrome(word) {
  const letters = word.toLowerCase();
  return letters === [...letters].reverse().join("");
}
