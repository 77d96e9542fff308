"""The course as one HTML file, which runs cardlab's own Python in the browser."""
