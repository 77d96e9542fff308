"""The parts that report pages are made of. Each is HTML or a chart, so a notebook shows it as the page does."""
