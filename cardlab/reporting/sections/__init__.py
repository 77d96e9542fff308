"""The parts that report pages are made of. Each is HTML or a chart, so it shows in a notebook as it does on the page."""
