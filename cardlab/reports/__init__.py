"""Reports: a notebook is run with papermill and exported as one offline page."""
