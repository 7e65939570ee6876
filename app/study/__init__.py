"""The use cases. Each owns its transactions; the command line, the worker and the web all call these."""
