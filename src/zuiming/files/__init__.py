"""Files and research data sets -> cases; records -> files."""
