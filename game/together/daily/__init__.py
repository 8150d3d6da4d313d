"""The daily deal: one seed a day for each edition, and a ranking of first attempts."""
