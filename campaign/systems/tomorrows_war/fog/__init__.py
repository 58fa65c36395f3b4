"""The Fog of War deck. The effects are the book's, and the titles and wording are Sitrep's own."""
