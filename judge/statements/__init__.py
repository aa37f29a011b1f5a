"""Turns statements into one HTML page or a PDF. `feature.py` is the way in.

A statement passes through these folders, each of which imports only from those before it:

1. `reading` finds its text in a problem's folder. Only this step works without the extra.
2. `parsing` has pandoc turn the text into a tree, and cleans that, as it is a stranger's.
3. `chapters` adds what the problem's spec says.
4. `writing` makes the page or the PDF.

The other modules here serve several steps. The contest server's pages use prose.css too.
"""
