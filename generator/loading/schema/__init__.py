"""The keys of cards.yaml, and the reader that holds nodes to them."""
